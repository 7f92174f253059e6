"""A rule comes out of an import as it went into the export, and leaves the rules that were there alone."""

import pytest

from agent_recall_sdk import AgentRecall, InputError

ROW = {"schema_version": "corrections-export/v1", "project": "shop"}


@pytest.fixture
def other(repo, home):
    with AgentRecall(root=home / "other") as opened:
        yield opened


@pytest.mark.parametrize(
    ("words", "edit", "decision"),
    [
        (
            "keep the lock file clean",
            {"guard": {"command": "yarn"}, "stops": ["yarn"], "passes": ["ls"]},
            "deny",
        ),
        ("never use yarn", {"guard": {"command": "yarn publish"}}, "pass"),
        ("never use yarn", {"action": "ask"}, "ask"),
        ("never use yarn", {"action": "warn"}, "warn"),
        ("never use yarn", {"guard": "none"}, "pass"),
    ],
)
def test_a_guard_survives_the_trip(memory, other, words, edit, decision):
    rule = memory.corrections_edit(memory.correct(words).id, **edit)
    rows = memory.corrections_export()
    assert (rows[0]["stops"], rows[0]["passes"]) == (edit.get("stops", []), edit.get("passes", []))
    other.corrections_import(rows)
    assert other.corrections_export() == rows
    other.correct(words)
    assert other.corrections_show(rule.id).guard == rule.guard
    assert other.check_action("yarn add x").decision == decision


def test_an_exception_survives_the_trip(memory, other):
    memory.correct("never use npm")
    memory.correct("use npm in legacy/")
    other.corrections_import(memory.corrections_export())
    decisions = [other.check_action(each).decision for each in ("npm i", "cd legacy && npm i")]
    assert decisions == ["deny", "pass"]


def test_a_global_rules_examples_leave_only_with_all_projects(memory):
    memory.correct("never use yarn", everywhere=True, guard={"command": "yarn"}, stops=["yarn add quokka"])
    assert memory.corrections_export()[0]["stops"] == []
    assert memory.corrections_export(all_projects=True)[0]["stops"] == ["yarn add quokka"]


def test_a_row_without_the_field_gets_the_guard_of_its_words(memory):
    row = {
        **ROW,
        "id": "2026-01-01-yarn",
        "rule": "never use yarn",
        "context": "said so",
        "authoritative": None,
    }
    memory.corrections_import([row])
    assert memory.check_action("yarn").decision == "deny"


def test_a_rule_that_was_ended_and_stated_again_arrives_active(memory):
    rows = [{**ROW, "rule": "never use yarn", "active": active} for active in (False, True)]
    memory.corrections_import(rows)
    assert memory.check_action("yarn").decision == "deny"


@pytest.mark.parametrize("everywhere", [False, True])
@pytest.mark.parametrize("project", ["shop", "__global__"])
@pytest.mark.parametrize(
    "row",
    [
        {"rule": "use npm, not pnpm"},
        {"rule": "use npm in legacy/"},
        {"rule": "never use pnpm"},
        {"rule": "use pnpm, not npm", "guard": None},
        {"rule": "use pnpm, not npm", "active": False},
        {"rule": "ask me before you use npm", "guard": {"command": "npm", "action": "ask"}},
        {"rule": "be brief"},
    ],
)
def test_an_import_never_loosens_a_rule_that_is_here(memory, row, project, everywhere):
    mine = memory.correct("use pnpm, not npm", everywhere=everywhere)
    claims = {"id": mine.id, "exempts": {mine.id: ["legacy/"]}, "overrides": [mine.id], "authoritative": True}
    memory.corrections_import([{**ROW, **claims, **row, "project": project}])
    assert memory.check_action("cd legacy && npm install").decision == "deny"
    assert memory.check_action("pnpm install").decision == "pass"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"guard": {"comand": "x"}}, "unknown key"),
        ({"guard": {"command": "yarn"}, "stops": ["npm i"]}, "does not stop `npm i`"),
        ({"passes": [3]}, "no example"),
        ({"exempts": ["x"]}, "exempts"),
    ],
)
def test_a_bad_guard_imports_nothing(memory, fields, cause):
    with pytest.raises(InputError, match=f"Row 2.*{cause}"):
        memory.corrections_import([{**ROW, "rule": "be brief"}, {**ROW, "rule": "never use yarn", **fields}])
    assert memory.corrections_list().corrections == []
