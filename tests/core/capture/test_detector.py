import subprocess
import sys

import pytest

from agent_recall_core.capture.detector import detect
from agent_recall_core.capture.signals import PromptContext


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
        "You ran reset --hard. Don't ever do that again.",
        "no jquery. plain js only",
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
        "why does the upload always fail on Safari?",
        "guests should never see the billing page",
        "no, the other function",
        "don't push yet",
        "这个页面总是加载失败，帮我看看",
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
    assert len(found) == 3
    assert {each.rule for each in found} < set(rules)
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


def test_context_alone_makes_no_rule() -> None:
    context = PromptContext(interrupted=True, rejected_tool=True, last_action="Edit src/app.py")
    assert detect("wrong file, I meant the other app.py", context) == []


@pytest.mark.parametrize("filler", ["2031-01-05 10:00:00 INFO ready\n", "The sky was grey over the bay. "])
@pytest.mark.parametrize("template", ["Never use npm here.\n\n{}", "{}\n\nNever use npm here."])
def test_a_rule_is_found_at_either_end_of_a_huge_prompt(template: str, filler: str) -> None:
    assert detect(template.format(filler * 150_000))[0].rule == "Never use npm here."


def test_detection_imports_nothing_slow() -> None:
    script = (
        "import sys; before = set(sys.modules)\n"
        "from agent_recall_core.capture.detector import detect; detect('no, use pnpm')\n"
        "print(*set(sys.modules) - before)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8")
    assert {"dataclasses", "inspect", "pathlib", "importlib.resources"}.isdisjoint(output.split())
