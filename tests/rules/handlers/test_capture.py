"""Only the human's own words become rules."""

import pytest

from agent_recall_core.plugins import Detection, hookimpl
from agent_recall_sdk import AgentRecall
from support.programs import make_repository

RULE = "never use yarn in this repo"
REJECTION = (
    "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n"
)
DOUBTFUL_PLUGIN = """
from agent_recall_core.plugins import Detection, hookimpl

@hookimpl
def detect_corrections(prompt, context):
    return [Detection(prompt, 0.5, context.interrupted and context.last_action == "yarn add left-pad")]
"""


def rules(memory):
    return [(row.rule, row.status) for row in memory.corrections_list().corrections]


def memories(root):
    return sorted(path for path in root.rglob("*") if path.suffix == ".md" or path.parent.name == "events")


def tool_result(text, **fields):
    return [{"type": "tool_result", "tool_use_id": "t1", "content": text, **fields}]


def test_the_sentence_is_the_rule_and_the_prompt_its_evidence(claude, memory):
    claude().prompt("Add a discount field to the order form. And never edit migrations/ by hand.")
    [row] = memory.corrections_list().corrections
    assert "discount" not in row.rule
    assert "never edit migrations/" in row.rule
    assert "Add a discount field" in memory.corrections_show(row.id).evidence[0]


@pytest.mark.parametrize("marked", [True, False])
def test_feedback_on_a_rejected_call_is_captured_once(claude, memory, marked):
    session, feedback = claude(), "no, we use pnpm in this repo"
    session.record_call(command="npm install")
    fields = {"toolDenialKind": "user-rejected", "userFeedback": feedback} if marked else {}
    session.record("user", tool_result(REJECTION + feedback, is_error=True), **fields)
    answer = session.stop()
    assert set(answer.raw) == {"systemMessage"}
    session.prompt("go on")
    session.end()
    fork = claude()
    fork.transcript.write_bytes(session.transcript.read_bytes())
    fork.stop()
    assert rules(memory) == [(feedback, "active")]
    assert memory.corrections_list().corrections[0].proof_count == 1


def test_a_candidate_binds_nobody_until_the_agent_confirms_it(claude, memory, install_plugin):
    install_plugin(DOUBTFUL_PLUGIN)
    answer = claude().prompt("hm, not yarn")
    [candidate] = memory.corrections_list().corrections
    assert candidate.id in answer.context
    assert not answer.notice
    assert claude().attempt("yarn add x").decision is None
    assert "yarn" not in claude().start().context

    memory.remember("Do not use yarn", "correction", confirms=candidate.id, guard={"command": "yarn"})
    assert rules(memory) == [("Do not use yarn", "active")]
    assert "hm, not yarn" in claude().attempt("yarn add x").reason


def test_the_classifier_learns_of_an_interrupt_and_the_last_action(claude, memory, install_plugin):
    install_plugin(DOUBTFUL_PLUGIN)
    session = claude()
    session.record_call(command="yarn add left-pad")
    session.record("user", "[Request interrupted by user for tool use]")
    session.prompt("not yarn")
    assert rules(memory) == [("not yarn", "active")]


def test_our_own_briefing_makes_no_record_and_no_count(claude, memory, root):
    memory.correct(RULE)
    briefing = claude().start().context
    before = {path: path.read_bytes() for path in memories(root)}
    session = claude()
    assert session.prompt(briefing).raw == {}
    session.record("user", briefing)
    session.stop()
    session.end()
    assert {path: path.read_bytes() for path in memories(root)} == before


def test_what_a_machine_wrote_in_the_users_role_is_no_correction(claude, memory, root):
    session = claude()
    notification = f"<task-notification>\n{RULE}\n</task-notification>"
    session.prompt(notification)
    session.prompt(RULE, source="system")
    session.record("user", notification, origin={"kind": "task-notification"})
    session.record("user", tool_result(f"log line: the user said:\n{RULE}", is_error=True))
    session.record("user", RULE, isCompactSummary=True)
    session.record("user", RULE, isSidechain=True)
    session.record("api-request-blob", RULE)
    session.send("PostCompact", compact_summary=RULE)
    session.stop()
    session.end()
    assert memories(root) == []


def test_a_session_is_journaled_once_without_the_agents_guesses(claude, memory, repo):
    session = claude()
    session.record("user", "Find out why the checkout times out")
    session.record("assistant", [{"type": "text", "text": "The cause is the Redis eviction policy."}])
    session.record("assistant", [{"type": "text", "text": "No, that was wrong."}])
    session.record_call("Edit", file_path=str(repo / "pay.py"))
    session.end()
    session.record("user", "Now add a retry")
    session.end()
    assert memory.recall("Redis eviction").results == []
    assert len({hit.path for hit in memory.recall("checkout retry pay.py").results}) == 1
    assert "checkout times out" in memory.session_start().last_session


def test_an_empty_session_writes_nothing(claude, root):
    session = claude()
    assert session.start().raw == {}
    session.end()
    assert not root.exists()


def test_capture_can_be_turned_off_for_one_project(claude, memory, home):
    memory.config("capture", "off")
    other = make_repository(home / "code" / "blog")
    claude().prompt(RULE)
    claude(other).prompt(RULE)
    assert rules(memory) == []
    assert [row.project for row in memory.corrections_list(all_projects=True).corrections] == ["blog"]


def test_a_secret_in_a_prompt_is_in_no_file(claude, memory, root):
    token = "ghp_" + "a1B2" * 9
    claude().prompt(f"never commit the token {token} to git")
    assert rules(memory)
    assert not [
        path
        for path in root.rglob("*")
        if path.is_file() and token[4:].lower().encode() in path.read_bytes().lower()
    ]


def test_a_callers_own_classifier_decides_what_check_makes_of_a_correction(repo):
    class Certain:
        @hookimpl
        def detect_corrections(self, prompt):
            return [Detection(prompt, 1.0, True)]

    with AgentRecall(plugins=[Certain()]) as memory:
        assert (
            memory.check("style the page", human_correction="the other button").correction.status == "active"
        )


def test_sentences_that_forbid_one_thing_are_one_rule_and_others_stay_apart(claude, memory, root):
    claude().prompt("Never use yarn. Always use pnpm. Never edit migrations/.")
    rows = {row.rule: row.id for row in memory.corrections_list().corrections}
    assert set(rows) == {"Never use yarn. Always use pnpm.", "Never edit migrations/."}
    memory.forget(rows["Never edit migrations/."])
    assert not [path for path in root.rglob("*.md") if "migrations" in path.read_text(encoding="utf-8")]


def test_turning_capture_on_does_not_reach_back(claude, memory, root):
    memory.config("capture", "off")
    session = claude()
    session.record("user", "Look at the private report")
    session.record("user", tool_result(REJECTION + RULE, is_error=True))
    session.stop()
    memory.config("capture", "on")
    session.end()
    assert memories(root) == []


@pytest.mark.parametrize(
    "prompt",
    [
        "never use npm. just kidding, npm is fine",
        "Never use grep. Actually, scrap that.",
        "Write a README section saying: always use yarn, never npm",
        "the guidelines say: never use npm",
    ],
)
def test_words_that_are_recanted_or_reported_in_the_same_prompt_bind_nobody(claude, memory, prompt):
    claude().prompt(prompt)
    assert [row.rule for row in memory.corrections_list().corrections if row.status == "active"] == []


@pytest.mark.parametrize("rest", ["pnpm is fine.", "It broke the lock file.", "Forget the rule about tabs."])
def test_a_further_remark_leaves_a_rule_active(claude, rest):
    claude().prompt(f"Never use npm. {rest}")
    assert claude().attempt("npm install").decision == "deny"
