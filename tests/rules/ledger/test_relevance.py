"""Which rules are shown beside a prompt or a call, and how the user's words answer them."""

import random

import pytest

from agent_recall_core.records import Record
from agent_recall_rules import reactions
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.ledger import call_relevance, relevance, rulefile


def rule(name, text, guard=None, created="2026-01-01"):
    meta = {"id": name, "status": "active", "guard": guard, "created": created}
    return rulefile.parse(Record(f"projects/shop/corrections/{name}.md", text, meta))


RULES = [
    rule("pnpm", "use pnpm, not npm", {"command": "npm", "instead": "pnpm"}),
    rule("grep", "never use grep", {"command": "grep"}),
    rule("comments", "don't add comments"),
    rule("main", "never push to main", {"command": "git push", "branch": "main"}),
    rule("force", "never force push", {"command": "git push --force"}),
    rule("tests", "run the tests before committing", {"command": "git commit", "without_running": "pytest"}),
    rule("changeset", "add a changeset to every pull request"),
    rule("vendor", "leave vendor/ alone", {"paths": "vendor/"}),
    rule("dates", "use date-fns, we dropped moment"),
    rule("python", "always use Python 3.11"),
    rule("colours", "no hardcoded hex colors", created="2026-02-01"),
]
ASK_TO_PUSH = rule("push", "ask me before you push", {"command": "git push", "action": "ask"})


def ids(rules):
    return [found.id for found in rules]


def bash(command):
    return ToolCall("Bash", {"command": command}, "/work/shop", "/work/shop")


def write(path, text=""):
    return ToolCall("Write", {"file_path": path, "content": text}, "/work/shop", "/work/shop")


@pytest.mark.parametrize(
    ("prompt", "shown"),
    [
        ("install the dependencies", "pnpm"),
        ("make the badge orange", "colours"),
        ("show how long ago it was sent", "dates"),
        ("get this ready for review", "changeset"),
        ("帮我安装一下", "pnpm"),
    ],
)
def test_a_rule_is_shown_beside_a_prompt_that_leads_to_it(prompt, shown):
    assert ids(relevance.for_prompt(RULES, prompt))[:1] == [shown]


@pytest.mark.parametrize(
    "prompt", ["wait a moment", "the vendor sent an invoice", "force a redraw", "what is the main idea?", ""]
)
def test_one_shared_word_is_no_match(prompt):
    assert relevance.for_prompt(RULES, prompt) == []


@pytest.mark.parametrize(
    ("text", "call", "is_shown"),
    [
        ("use pnpm, not npm", bash("cd web && yarn add zod"), True),
        ("use pnpm, not npm", bash("echo pnpm is not npm"), False),
        ("write commit messages in the imperative", bash("git commit -m 'Add it'"), True),
        ("write commit messages in the imperative", bash("git log"), False),
        ("after a change to the schema, run `make proto`", bash("make proto"), True),
        ("after a change to the schema, run `make proto`", bash("make docs"), False),
        ("use shipctl for releases", bash("shipctl status"), True),
        ("keep src/billing/ free of floats", write("src/billing/tax.py"), True),
        ("keep src/billing/ free of floats", write("src/cart.py"), False),
        ("TypeScript functions get a return type", write("a.ts"), True),
        ("TypeScript functions get a return type", bash("cat a.ts"), False),
        ("use uv for Python packages", write("a.py"), False),
        ("use date-fns", write("a.js", "import dayjs from 'dayjs'"), True),
        ("we dropped moment for date-fns", write("a.js", "alert('One moment')"), False),
        ("no console.log", write("a.js", "console.log(1)"), True),
        ("never delete the build folder", write("build/a.txt"), True),
        ("stay in the current folder and/or ask", write("and/or/a.txt"), False),
    ],
)
def test_a_call_is_on_the_subject_of_a_rule_with_no_guard(text, call, is_shown):
    assert bool(call_relevance.for_call([rule("r", text)], call)) is is_shown


def test_a_guard_names_the_subject_and_the_closest_rule_comes_first():
    kind = rule("kind", "be careful there", {"paths": "*.sql", "action": "remind"})
    place = rule(
        "place", "mind the reports", {"at": "stop", "changed": "reports/", "without_running": "dbt test"}
    )
    assert ids(call_relevance.for_call([kind, place], write("reports/a.sql"))) == ["place", "kind"]
    assert ids(call_relevance.for_call([kind, place], bash("dbt test"))) == ["place"]


@pytest.mark.parametrize(
    ("words", "opened"),
    [
        ("actually grep is fine", "grep"),
        ("I know I said no grep, but it's fine now", "grep"),
        ("forget the rule about comments", "comments"),
        ("can you drop the comments rule?", "comments"),
        ("we moved to bun", "pnpm"),
        ("可以用 npm 了", "pnpm"),
        ("you can push to main now", "main"),
        ("no need to run the tests before committing anymore", "tests"),
        ("changesets aren't required now", "changeset"),
        ("vendor/ is no longer off limits", "vendor"),
        ("we're on Python 3.12 now", "python"),
        ("that last rule was wrong, undo it", "colours"),
    ],
)
def test_a_rule_is_taken_back_by_its_subject(words, opened):
    assert ids(reactions.may_take_back(RULES, words, [])) == [opened]
    assert opened not in ids(reactions.may_repeat(RULES, words, []))


@pytest.mark.parametrize(
    "words", ["forget that rule", "scrap that", "那条规则不要了", "that no longer applies"]
)
def test_that_means_the_rule_last_seen(words):
    assert ids(reactions.may_take_back(RULES, words, ["gone", "vendor", "grep"])) == ["vendor"]
    assert reactions.may_take_back(RULES, words, []) == []


@pytest.mark.parametrize(
    "words",
    [
        "I said never use grep",
        "why did you use npm again?",
        "don't forget the rule about comments",
        "never ignore that rule",
        "scrap that, never use grep",
        "from now on never use grep",
        "from now on never commit without running the tests",
        "npm is not ok",
        "use npm this once",
        "the comment form is fine now",
        "you can push now",
        "should we move to bun?",
        "disable the eslint rule for comments",
        "forget the sidebar, fix the login",
        "remove that button",
    ],
)
def test_other_words_open_no_rule(words):
    assert reactions.may_take_back(RULES, words, ["grep"]) == []


@pytest.mark.parametrize(
    ("words", "repeated", "is_sure"),
    [
        ("you forgot the changeset again", "changeset", True),
        ("why did you use npm again?", "pnpm", True),
        ("又用 npm 了", "pnpm", True),
        ("I said never use grep", "grep", True),
        ("I told you about the comments", "comments", True),
        ("why are you using yarn", "pnpm", False),
        ("where's the changeset?", "changeset", False),
        ("you did it again", "vendor", False),
    ],
)
def test_a_complaint_names_the_rule_that_it_repeats(words, repeated, is_sure):
    found = reactions.may_repeat(RULES, words, ["vendor"])
    assert ids(found) == [repeated]
    assert reactions.surely_repeats(found[0], words) is is_sure


@pytest.mark.parametrize(
    "words",
    ["run the tests again", "try again", "pnpm fails again", "npm is ok again", "I forgot my password"],
)
def test_not_every_again_is_a_repeat(words):
    assert reactions.may_repeat(RULES, words, ["vendor"]) == []
    assert not any(reactions.surely_repeats(each, words) for each in RULES)


@pytest.mark.parametrize(
    "words", ["yes go ahead", "y", "ok do it", "Sure!", "好的", "可以", "yes, no problem"]
)
@pytest.mark.parametrize(
    "question",
    [
        "The commit is made. Shall I push?",
        "Do you want me to push the branch to origin, or wait?",
        "I'd like to run:\n```\ngit push origin topic\n```\nOK to proceed?",
        "Ready to push. Let me know if I should go ahead.",
        "Are you OK with me pushing? Also, should I update the changelog?",
        "要我推送吗？",
    ],
)
def test_a_yes_lifts_what_the_agent_asked_about(words, question):
    assert reactions.consented([*RULES, ASK_TO_PUSH], words, question, []) == [ASK_TO_PUSH]


@pytest.mark.parametrize(
    ("words", "question"),
    [
        ("no", "Shall I push?"),
        ("not yet", "Shall I push?"),
        ("yes but don't push", "Shall I push?"),
        ("ok wait", "Shall I push?"),
        ("ok, what would that change?", "Shall I push?"),
        ("yes, after I have looked at it", "Shall I push?"),
        ("ok, now fix the header", "Shall I push?"),
        ("continue with the docs", "Shall I push?"),
        ("好像不行", "Shall I push?"),
        ("yes", "I haven't pushed. Shall I update the docs?"),
        ("yes", "Shall I wait, or push?"),
        ("yes", "Did you push?"),
        ("yes", "I can push when you want."),
        ("yes", ""),
    ],
)
def test_anything_less_lifts_nothing(words, question):
    assert reactions.consented([ASK_TO_PUSH], words, question, ["push"]) == []


@pytest.mark.parametrize(
    ("question", "stopped", "lifted"),
    [
        ("Commit without the tests?", [], ["tests"]),
        ("Shall I commit?", ["tests"], []),
        ("Shall I run the tests and commit?", ["tests"], []),
        ("The tests cannot run here. Shall I commit anyway?", ["tests"], ["tests"]),
        ("A rule stopped npm. Shall I go ahead anyway?", ["pnpm"], ["pnpm"]),
        ("A rule stopped npm. Shall I use pnpm instead?", ["pnpm"], []),
        ("That was stopped. I can use pnpm instead. Shall I go ahead?", ["pnpm"], []),
        ("That was stopped. Shall I do a normal push?", ["force"], []),
        ("May I patch the vendor library?", ["vendor"], ["vendor"]),
        ("That was stopped. Should I leave it?", ["force"], []),
        ("That was stopped. Should I stop here?", ["force"], []),
        ("Shall I copy the vendor library instead?", ["vendor"], []),
        ("Shall I go ahead?", [], []),
    ],
)
def test_a_yes_after_a_stop_lifts_only_what_was_offered(question, stopped, lifted):
    assert ids(reactions.consented(RULES, "yes", question, stopped)) == lifted


def test_any_text_is_read_without_error():
    chance = random.Random(1)
    pieces = ["yes", "not", "no", "rule", "that", "npm", "you", "can", "without", "3.11", "规则", "不", "又"]
    pieces += ["``", "--", *",.?`-/*'é_١\n\0"]
    for _ in range(500):
        text = "".join(
            piece + chance.choice(["", " "]) for piece in chance.choices(pieces, k=chance.randrange(9))
        )
        rules = [*RULES, rule("odd", text)]
        opened = reactions.may_take_back(rules, text, ["odd"])
        assert len(opened) <= 3
        assert not set(ids(opened)) & set(ids(reactions.may_repeat(rules, text, ["odd"])))
        reactions.consented(rules, "yes", f"{text}?", ["odd"])
        relevance.for_prompt(rules, text)
        call_relevance.for_call(rules, bash(text))
        call_relevance.for_call(rules, write("a.py", text))
