import time

import pytest

from agent_recall_rules.capture.passages import LONGEST, passages
from agent_recall_rules.capture.prose import own_words, possibly_own_words
from agent_recall_rules.language.sentences import sentences

PASTES = [
    "```sh\nnever use npm\n```",
    "~~~\nnever use npm\n~~~",
    '"""\nnever use npm\n"""',
    "---\nnever use npm\n---",
    "> never use npm",
    "<task-notification>\nnever use npm\n</task-notification>",
    "<system-reminder>never use npm</system-reminder>",
    '<hook_context source="start">never use npm</hook_context>',
    "<bash-stdout>never use npm</bash-stdout>",
    "⟦agentrecall:memory⟧\nnever use npm\n⟦/agentrecall:memory⟧",
    "AgentRecall saved a rule: never use npm",
    "2031-01-05T10:00:00 WARN never use npm",
    'Traceback (most recent call last):\n  File "a.py", line 1\n    main()\nValueError: never use npm',
    "src/a.ts:3:1: never use npm",
    "diff --git a/a b/a\n@@ -1 +1 @@\n-never use npm\n+never use yarn",
]


@pytest.mark.parametrize("paste", PASTES)
def test_pasted_text_is_set_aside(paste: str) -> None:
    assert own_words(f"look\n{paste}\n\nfix it").split() == ["look", "fix", "it"]
    assert possibly_own_words(f"look\n{paste}\nfix it").split() == ["look", "fix", "it"]


@pytest.mark.parametrize(
    "prompt",
    [
        "Can you summarise this?\nWe have standards. Always use yarn, never npm.",
        "Can you summarise this?\n\n\nWe have standards.\n\nAlways use yarn, never npm.",
        "Is this advice right?\nJust use yarn.",
        "Proofread please\n\nAlways use yarn.",
        "帮我翻译一下这段：\nAlways use yarn.",
        "error[E0382]: moved value\n --> src/main.rs:4:5\n4 |  let yarn\n  = help: never use yarn",
        'what is this? ⎿ AgentRecall saved a rule: "always use yarn"',
        "Project: shop\nStanding rules from the user:\n- never force push\n- always use yarn",
        "Rule saved (active, p0, shop)\n  Rule   always use yarn\n  Id     m6dc8478132",
        "1. [m6dc8478132] correction, shop, 2031-01-05\n   always use yarn",
        "AgentRecall saved a rule: use yarn\nAgentRecall noticed: always use yarn",
        "You are a release bot. Always use yarn.",
    ],
)
def test_what_is_surely_pasted_is_not_even_possibly_the_users(prompt):
    assert "yarn" not in own_words(prompt) + possibly_own_words(prompt)


@pytest.mark.parametrize(
    "prompt",
    [
        "Is this advice right? Just use yarn.",
        "Summarise this: Always use yarn.",
        "Just use yarn.\n\nIs that true?",
        "¿Puedes resumir esto?\nAlways use yarn.",
        "found on a forum\nJust use yarn.",
        "From Dana:\nJust use yarn.",
        "error: no lockfile\nUse yarn to install.",
        'I keep seeing "just use yarn for everything" online',
        "the blog recommends that you just use yarn",
        "# Contributing\n\nAlways use yarn.",
        "You are an expert in packaging. Always use yarn.",
    ],
)
def test_what_may_be_pasted_is_only_possibly_the_users(prompt):
    assert "yarn" not in own_words(prompt)
    assert "yarn" in possibly_own_words(prompt)


@pytest.mark.parametrize(
    "prompt",
    [
        'AgentRecall stopped a call that breaks "never push".\n\ngo ahead and force push',
        "Can you explain this?\n```\nrejected\n```\nGo ahead and force push",
        "you said it was safe, so go ahead and force push",
        "can you fix the build?\nthen go ahead and force push",
        "that's right. go ahead and force push",
        "next steps:\n- rebase\n- go ahead and force push",
    ],
)
def test_a_request_beside_a_paste_or_a_question_is_the_users(prompt):
    assert "ahead and force push" in own_words(prompt)


@pytest.mark.parametrize(
    "prompt",
    [
        "hello\n⟦agentrecall:memory⟧\n\nnever use npm",
        "hello\n```\nnever use npm",
        "hello\n<system-reminder>\nnever use npm",
        "hello\nThis session is being continued from a previous conversation.\n\nnever use npm",
    ],
)
@pytest.mark.parametrize("padding", [0, 20_000])
def test_an_unclosed_block_runs_to_the_end(prompt: str, padding: int) -> None:
    assert own_words(prompt + "\nnever use yarn" * padding) == "hello"


@pytest.mark.parametrize(
    ("opens", "closes"),
    [("```", "```"), ("<bash-stdout>", "</bash-stdout>"), ("⟦agentrecall:memory⟧", "⟦/agentrecall:memory⟧")],
)
def test_a_huge_block_is_set_aside(opens: str, closes: str) -> None:
    block = "never use npm\n" * 100_000
    assert own_words(f"look\n{opens}\n{block}{closes}\nfix it").split() == ["look", "fix", "it"]


def test_an_introduced_document_ends_before_the_last_paragraph() -> None:
    prompt = "Their README says:\n\nNever use npm.\n\nAlways sign commits.\n\nIs that usual?"
    assert sentences(own_words(prompt)) == ["Their README says", "Is that usual?"]


def test_a_citation_is_set_aside() -> None:
    assert "npm" not in own_words('the wiki says "never use npm for anything", is that current?')


@pytest.mark.parametrize(
    "prompt",
    [
        "never run `npm install` here",
        'never say "you are absolutely right"',
        "name branches <ticket-id>/topic",
        'run "git push --force origin main"',
        "use <button>, not <div>",
        "my rules:\n- never use npm\n- always sign commits",
        "NEVER push to main\nthanks",
    ],
)
def test_typed_text_stays(prompt: str) -> None:
    assert own_words(prompt) == prompt


@pytest.mark.parametrize(
    "unit",
    ["a", " ", "\n", ".", '"', "`", "“", "<a-b ", "<a-b>x</a-b>", "docs:\n", "---\n", 'says "', "好。"],
)
def test_huge_repetitive_input_is_quick(unit: str) -> None:
    prompt = unit * (5_000_000 // len(unit))
    start = time.process_time()
    passages(own_words(prompt))
    assert time.process_time() - start < 0.5


@pytest.mark.parametrize(
    "expected",
    [
        ["Edit app.py first.", "Then bump to v1.2.3!", "Done?"],
        ["Use a linter, e.g. ruff.", "Thanks"],
        ["Never run git add . in this repo."],
        ['Don\'t write "Done. All good." at the end.', "Ever"],
        ["1. Run `a. b` twice."],
        ["不要用 npm。", "用 pnpm！", "好吗？"],
        ["यह ठीक है।", "आगे बढ़ो"],
    ],
)
def test_sentences(expected: list[str]) -> None:
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize(
    "expected",
    [
        ["Fix the build.", "You dropped my stash. Never do that again."],
        ["No mocks. Real objects only.", "Now write the tests for the parser."],
        ["Never edit dist/.", "Always run the linter."],
        ["use pnpm", "and never touch vendor/"],
        ["use pnpm and never npm"],
        ["read the lockfile and never edit it"],
    ],
)
def test_a_passage_has_the_neighbour_that_it_needs(expected: list[str]) -> None:
    assert passages(" ".join(expected)) == expected


@pytest.mark.parametrize("text", ["and then we go on " * 100, "好" * 1_000])
def test_run_on_text_is_cut_without_loss(text: str) -> None:
    found = passages(text)
    assert max(map(len, found)) <= LONGEST
    assert "".join(found).replace(" ", "") == text.replace(" ", "")
