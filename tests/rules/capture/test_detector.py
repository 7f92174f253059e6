import subprocess
import sys

import pytest

from agent_recall_core.types.detection import PromptContext
from agent_recall_rules.capture.detector import could_state_a_rule, detect


@pytest.mark.parametrize(
    "prompt",
    [
        "no, use pnpm, not npm",
        "No, use pnpm",
        "no, use hatch",
        "never edit migrations/",
        "no, we use pnpm in this repo",
        "edit staging/, never prod/",
        "and never touch vendor/",
        "always ask me before pushing",
        "don't use --no-verify",
        "Never force push to main.",
        "from now on, write commit messages in English",
        "nevr commit to master",
        "never force push",
        "from now on answer in Chinese",
        "always use Python 3.11",
        "don't read .env",
        "never copy data from prod to staging",
        "In legacy/, use yarn, not npm",
        "for @shop/api, never use axios",
        "whenever you add a route, add a test",
        "can you always run the tests before you commit?",
        "commit messages must always be in English",
        "remember to keep CHANGELOG.md up to date",
        "永远不要 force push",
        "sempre responda em português",
        "nunca hagas push a main",
        "when you write tests, use real objects",
        "stop adding comments",
        "always use pnpm, it is what the team has",
        "不要用 npm，用 pnpm",
        "以后不要直接改 migrations 目录",
    ],
)
def test_a_plain_rule_is_clear_and_verbatim(prompt: str) -> None:
    assert [(found.rule, found.clear) for found in detect(prompt)] == [(prompt, True)]


@pytest.mark.parametrize(
    "prompt",
    [
        "nunca hagas push a main sin preguntarme",
        "Bitte benutze ab jetzt immer pnpm statt npm",
        "никогда не коммить без моего разрешения",
        "今後は npm を使わないでください",
    ],
)
def test_a_rule_in_another_language_is_caught(prompt: str) -> None:
    assert detect(prompt)


@pytest.mark.parametrize(
    "prompt",
    [
        "",
        " \n\t",
        "?!",
        "hello \ud800\x00",
        "add a dark mode toggle to the settings page",
        "never mind, it works now",
        "why does the upload fail on Safari?",
        "no, the other function",
        "commit and push",
        "这个页面加载失败，帮我看看",
        "<task-notification>never use npm</task-notification>",
        "⟦agentrecall:memory⟧\n- never use npm\n⟦/agentrecall:memory⟧",
    ],
)
def test_other_prompts_hold_no_rule(prompt: str) -> None:
    assert detect(prompt) == []


@pytest.mark.parametrize(
    ("prompt", "rule"),
    [
        (
            "Add a logout button. Never commit without asking me. Make it red.",
            "Never commit without asking me.",
        ),
        ("```\nnpm ERR! code ERESOLVE\n```\nwe use pnpm here, never npm", "we use pnpm here, never npm"),
        ("fix the failing import, and never edit dist/ by hand", "and never edit dist/ by hand"),
    ],
)
def test_an_aside_is_picked_out(prompt: str, rule: str) -> None:
    assert [found.rule for found in detect(prompt)] == [rule]


def test_separate_rules_are_separate_detections_best_first() -> None:
    rules = [
        "Never edit vendor/.",
        "Always use pnpm.",
        "Never push to main.",
        "Always ask me before merging.",
    ]
    found = detect(" ".join(rules))
    assert {each.rule for each in found} == set(rules)
    assert found == sorted(found, key=lambda each: -each.confidence)


def test_each_item_of_a_list_is_a_rule_without_its_bullet() -> None:
    found = detect("My conventions:\n- always use pnpm\n- never touch dist/\n\nNow build the login page")
    assert {each.rule for each in found if each.clear} == {"always use pnpm", "never touch dist/"}


@pytest.mark.parametrize(
    "prompt", ["never use npm for now", "use pnpm, not npm, this time", "暂时不要用 npm"]
)
def test_a_time_limit_keeps_a_rule_from_being_clear(prompt: str) -> None:
    assert not any(found.clear for found in detect(prompt, PromptContext(rejected_tool=True)))


def test_a_repeated_sentence_is_one_rule() -> None:
    assert len(detect("Never use npm. Never use npm.")) == 1


@pytest.mark.parametrize(
    "context",
    [
        PromptContext(interrupted=True),
        PromptContext(rejected_tool=True),
        PromptContext(last_action="yarn add left-pad"),
    ],
)
def test_context_raises_confidence(context: PromptContext) -> None:
    prompt = "pnpm, not yarn"
    assert detect(prompt, context)[0].confidence > detect(prompt)[0].confidence


def test_an_unrelated_action_changes_nothing() -> None:
    assert detect("pnpm, not yarn", PromptContext(last_action="Edit app.py")) == detect("pnpm, not yarn")


@pytest.mark.parametrize(
    "feedback", ["wrong file, I meant the other app.py", "dont ever do that", "too risky"]
)
def test_feedback_on_a_rejected_call_is_noticed(feedback):
    found = detect(feedback, PromptContext(rejected_tool=True, last_action="Edit src/app.py"))
    assert [(each.rule, each.clear) for each in found] == [(feedback, False)]


def test_a_bare_no_is_not_feedback():
    assert detect("no", PromptContext(rejected_tool=True)) == []


@pytest.mark.parametrize(
    "prompt",
    [
        "You ran reset --hard. Don't ever do that again.",
        "never do it again",
        "no jquery. plain js only",
        "just answer, don't edit anything",
        "don't edit the tests, fix the code",
        "you forgot the changeset again",
        "again, the changeset is missing",
        "you always use npm",
        "你怎么又忘了写测试",
        "Write a script to parse the logs. Don't use pandas.",
        "For this task only. Never touch tests/.",
        "Is this advice right? Always use yarn, never npm.",
        "You are a senior engineer. Never modify src/.",
    ],
)
def test_a_doubtful_rule_is_noticed_and_not_clear(prompt):
    found = detect(prompt)
    assert found
    assert not any(each.clear for each in found)
    assert could_state_a_rule(prompt)


SPECIFICATION = "Build an importer for bank statements. " + " ".join(
    f"Column {number} holds the amount that was booked in month {number}." for number in range(12)
)


@pytest.mark.parametrize(
    "prompt",
    [
        "never mind, leave it",
        "don't run the tests",
        "whenever you are ready, run the tests",
        "guests should never see the billing page",
        "never delete expired sessions",
        "always use the cached value when the API fails",
        "from now on the button should be blue",
        "Write a retry helper. Always use exponential backoff.",
        "in the future we should add support for postgres",
        "every time I run the tests they fail",
        "should I always use pnpm?",
        "my colleague says never use npm",
        "actually grep is fine",
        "forget that rule",
        "we moved to bun",
        "from now on you can use npm",
        "the importer should skip blank rows and never abort the whole file",
        "sempre que eu clico dá erro",
        "nunca faça isso",
        "登录以后不要删除缓存",
        f"{SPECIFICATION} Never use pandas.",
    ],
)
def test_what_only_sounds_like_a_rule_is_never_clear(prompt):
    assert not any(found.clear for found in detect(prompt, PromptContext(rejected_tool=True)))


def test_every_item_under_a_heading_of_rules_is_noticed():
    items = [
        "use pnpm",
        "no emojis",
        "don't edit dist/",
        "tests go in tests/",
        "ask before pushing",
        "British spelling",
    ]
    found = detect("ground rules:\n" + "\n".join(f"- {item}" for item in items))
    assert {each.rule for each in found} == set(items)


@pytest.mark.parametrize(
    ("prompt", "rule", "clear"),
    [
        ("From now on, do NOT:\n- use yarn", "do NOT use yarn", True),
        ("Never do any of the following:\n\n1. use yarn", "Never use yarn", True),
        ("Never:\n* don't use yarn", "don't use yarn", True),
        ("from now on:\nanswer in Chinese", "answer in Chinese", True),
        ("Rules for legacy/:\n- never use npm", "for legacy/, never use npm", True),
        ("Before committing:\n- always run\n  pytest", "Before committing, always run pytest", True),
        ("## Never\n- use yarn", "Never use yarn", False),
        ("Things I never want you to do:\n- use yarn", "Things I never want you to do: use yarn", False),
        ("For this task, don't:\n- use yarn", "For this task, don't use yarn", False),
        ("Build a parser. Rules:\n- don't edit the tests", "don't edit the tests", False),
        ("Requirements:\n- never use cookies", "never use cookies", False),
    ],
)
def test_an_item_keeps_the_sense_of_its_lead_in(prompt, rule, clear):
    assert [(found.rule, found.clear) for found in detect(prompt)] == [(rule, clear)]


@pytest.mark.parametrize(
    ("prompt", "rule", "everywhere"),
    [
        ("in all my projects: never force push", "never force push", True),
        ("never force push in any repo", "never force push in any repo", True),
        ("In all my projects, never:\n- use yarn", "never use yarn", True),
        ("Everywhere:\n- use uv, not pip", "use uv, not pip", True),
        ("所有项目都永远不要用 npm", "永远不要用 npm", True),
        ("never install packages globally", "never install packages globally", False),
    ],
)
def test_a_rule_for_every_project_says_so(prompt, rule, everywhere):
    assert [(found.rule, found.clear, found.everywhere) for found in detect(prompt)] == [
        (rule, True, everywhere)
    ]


@pytest.mark.parametrize(
    "prompt",
    [
        "<private>Never call Zed.</private> Never use npm.",
        "Never use npm. <PRIVATE>\nNever call Zed.",
        "Never use npm. <private>a <private>b</private> Never call Zed.</private>",
        "Never use npm. Never mention <private>Zed</private> in commits.",
        "Never use npm.\n<private>" + "Never call Zed.\n" * 2_000 + "</private>",
    ],
)
def test_private_text_is_in_no_detection(prompt):
    found = detect(prompt)
    assert [each.rule for each in found if each.clear] == ["Never use npm."]
    assert "Zed" not in str(found)


@pytest.mark.parametrize("filler", ["2031-01-05 10:00:00 INFO ready\n", "The sky was grey over the bay. "])
@pytest.mark.parametrize("template", ["Never use npm here.\n\n{}", "{}\n\nNever use npm here."])
def test_a_rule_is_found_at_either_end_of_a_huge_prompt(template: str, filler: str) -> None:
    assert detect(template.format(filler * 150_000))[0].rule == "Never use npm here."


def test_detection_imports_nothing_slow() -> None:
    script = (
        "import sys; before = set(sys.modules)\n"
        "from agent_recall_rules.capture.detector import detect; detect('no, use pnpm')\n"
        "print(*set(sys.modules) - before)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8")
    assert {"dataclasses", "inspect", "pathlib", "importlib.resources"}.isdisjoint(output.split())
