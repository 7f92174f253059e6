"""Fifty sessions in five projects, in English and Chinese: does the memory compound?"""

from collections import defaultdict

import pytest

import story
import tokens
from agent_recall_core.layer.briefing import BRIEFING_BUDGET
from agent_recall_core.text.tokens import estimate_tokens
from agent_recall_sdk import AgentRecall

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("story")


@pytest.fixture(scope="module")
def played(scratch):
    with pytest.MonkeyPatch.context() as patch:  # The usual scratch home lasts for only one test.
        patch.setenv("HOME", str(scratch))
        patch.setenv("USERPROFILE", str(scratch))
        patch.delenv("AGENT_RECALL_PROJECT", raising=False)
        return story.play(scratch)


@pytest.fixture
def shop(scratch, played):
    with AgentRecall("shop", scratch / "store") as memory:
        yield memory


def session(played, prompt):
    return next(each for each in played if prompt in each.script["prompt"])


def test_each_session_starts_where_its_project_left_off(played, shop):
    assert (len(played), len(shop.status().projects)) == (50, 5)
    last = {}
    for each in played:
        if previous := last.get(each.script["project"]):
            assert previous["next"] in each.briefing
        last[each.script["project"]] = each.script


def test_retold_lessons_merge_and_no_others_do(played, shop):
    tellings = defaultdict(list)
    for each in played:
        if "key" in each.script:
            tellings[each.script["key"]].append(each.saved.insights[0].id)
    assert {key for key, ids in tellings.items() if len(set(ids)) > 1} == set()
    assert len({ids[0] for ids in tellings.values()}) == len(tellings) == 29
    assert tellings["mock_yes"] != tellings["mock_no"]

    strongest = shop.read_awareness_state().top_insights[:3]
    assert {each.id for each in strongest} == {tellings[key][0] for key in ("retry", "utc", "幂等")}
    assert all(each.confirmations == 3 and len(each.projects) > 1 for each in strongest)


def test_awareness_keeps_its_cap_by_archiving_the_weakest(scratch, shop):
    assert len((scratch / "store" / "awareness.md").read_text("utf-8").splitlines()) <= 200
    state = shop.read_awareness_state()
    assert (len(state.top_insights), len(state.archived_insights)) == (20, 9)
    assert {each.confirmations for each in state.archived_insights} == {1}


@pytest.mark.parametrize(
    ("prompt", "lesson"),
    [
        ("Invoice emails hit the provider's rate limit", "Retries need exponential backoff with jitter"),
        ("导出满意度报表", "导出表格文件要带上字节顺序标记"),
    ],
)
def test_a_lesson_from_one_project_surfaces_unasked_in_another(played, prompt, lesson):
    taught = next(each for each in played if each.script.get("lesson", {}).get("title") == lesson)
    helped = session(played, prompt)
    assert taught.script["project"] != helped.script["project"]
    assert lesson in helped.briefing + helped.beside_prompt


@pytest.mark.parametrize("rule", ["use pnpm, not npm", "不要直接修改 config/prod.yaml"])
def test_a_correction_reaches_every_later_session_of_its_project_only(played, rule):
    said = session(played, rule)
    for each in played[played.index(said) + 1 :]:
        assert (rule in each.briefing) == (each.script["project"] == said.script["project"])


def test_the_briefing_stays_within_its_budget_while_the_notes_grow(played):
    assert max(len(each.briefing) for each in played) <= BRIEFING_BUDGET
    middle, end = played[20:25], played[45:]
    assert all(len(each.own_notes) > 2 * BRIEFING_BUDGET for each in end)
    assert sum(len(each.briefing) for each in end) < 1.25 * sum(len(each.briefing) for each in middle)


def test_the_token_benchmark_counts_what_was_played(played, scratch, root):
    rows = tokens.story_rows(played, tokens.tool_list(scratch / "store"), estimate_tokens)
    assert rows["Briefing at session start"][-1] == estimate_tokens(played[-1].briefing) > 0
    stored, found, whole = tokens.digest_rows(root, estimate_tokens).values()
    assert 0 < found < stored < whole
