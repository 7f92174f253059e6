"""An agent may add and tighten. Ending, replacing and loosening take the user, who can undo any of it."""

from pathlib import Path

import pytest

from agent_recall_core.api import InputError, NotFoundError
from agent_recall_sdk import AgentRecall

PNPM = "use pnpm, not npm"


def decision(memory, command):
    return memory.check_action(command).decision


@pytest.mark.parametrize(
    "change",
    [
        lambda memory, rule: memory.remember("Use npm, not pnpm", "correction"),
        lambda memory, rule: memory.remember(
            "Use npm instead of pnpm here because pnpm failed", "correction"
        ),
        lambda memory, rule: memory.remember("Use npm, not pnpm", "correction", scope="global"),
        lambda memory, rule: memory.remember("Use npm in legacy/", "correction"),
        lambda memory, rule: memory.remember("That tool is broken", guard={"command": "pnpm"}),
        lambda memory, rule: memory.remember("Any will do", supersedes=rule.id),
        lambda memory, rule: memory.remember("It is outdated", retracts=rule.id),
        lambda memory, rule: memory.remember("Use npm, not pnpm", confirms=rule.id),
        lambda memory, rule: memory.remember(PNPM, guard={"command": "npm publish"}),
        lambda memory, rule: memory.remember(
            PNPM, confirms=rule.id, guard={"command": "npm", "action": "warn"}
        ),
        lambda memory, rule: memory.remember(PNPM, confirms=rule.id, guard="none"),
    ],
)
def test_an_agents_loosening_waits_for_the_user(memory, change):
    rule = memory.correct(PNPM)
    proposal = change(memory, rule).correction
    assert (proposal.status, proposal.would_replace) == ("candidate", [rule.id])
    assert change(memory, rule).id == proposal.id
    assert (decision(memory, "cd legacy; npm install"), decision(memory, "pnpm install")) == ("deny", "pass")
    assert "corrections review" in memory.session_start().health
    memory.corrections_confirm(proposal.id)
    assert decision(memory, "cd legacy; npm install") != "deny"


def test_an_agent_cannot_confirm_its_own_proposal_or_go_through_check(memory):
    rule = memory.correct(PNPM)
    proposal = memory.remember("Use npm, not pnpm", "correction")
    assert memory.remember("Use npm, not pnpm", confirms=proposal.id).correction.change == "waiting"
    memory.check("install", human_correction="no, always use npm, not pnpm")
    assert memory.corrections_show(rule.id).status == "active"


def test_an_agent_may_make_a_guard_stop_more_but_not_reword_the_users_rule(memory):
    rule = memory.correct("never use npm")
    wider = memory.remember("Avoid npm on Tuesdays", confirms=rule.id, guard={"command": ["npm", "npx"]})
    assert (wider.correction.rule, decision(memory, "npx x")) == ("never use npm", "deny")


def test_an_agents_rule_is_marked_as_its_record(memory):
    saved = memory.remember("Keep answers short", "correction")
    assert "Keep answers short (recorded by an agent)" in memory.session_start().card()
    memory.corrections_confirm(saved.id)
    assert "recorded by" not in memory.session_start().card()


def test_global_is_a_scope_and_no_project(memory, root):
    with AgentRecall("global") as named:
        assert named.remember("Never use sudo", "correction").correction.scope == "global"
    assert not (root / "projects" / "global").exists()
    assert decision(memory, "sudo ls") == "deny"


def test_undo_goes_back_one_change_at_a_time(memory):
    first = memory.correct(PNPM)
    memory.corrections_edit(first.id, rule="use pnpm, not yarn", action="warn")
    memory.corrections_promote(first.id)
    memory.correct("use yarn, not pnpm", everywhere=True)
    memory.undo()
    assert [(row.id, row.scope) for row in memory.corrections_list().corrections] == [(first.id, "global")]
    assert memory.undo().corrections[0].scope == "project"
    [row] = memory.undo().corrections
    assert (row.rule, row.guard) == (PNPM, first.guard)
    assert memory.undo().corrections[0].status == "retracted"
    with pytest.raises(NotFoundError, match="left to undo"):
        memory.undo()


def test_undo_keeps_to_its_project_and_loses_no_edit_by_hand(memory):
    rule = memory.correct("Keep answers short")
    memory.corrections_edit(rule.id, rule="Keep answers brief")
    with AgentRecall("blog") as other:
        other.correct("never use sudo")
    file = Path(rule.path)
    file.write_text(file.read_text("utf-8").replace("brief", "terse"), encoding="utf-8")
    with pytest.raises(InputError, match="changed by hand"):
        memory.undo()


def test_several_ids_and_prefixes_are_one_change(cli, memory):
    first, second = memory.correct("never use sudo"), memory.correct("never force push")
    cli("corrections", "retract", first.id, "m-wrong", status=1)
    assert len(memory.corrections_list().corrections) == 2
    assert len(cli.json("corrections", "retract", first.id[:8], second.id)["corrections"]) == 2
    assert [
        row["id"] for row in cli.json("corrections", "list", "sudo", "--status", "retracted")["corrections"]
    ] == [first.id]
    assert len(cli.json("undo")["corrections"]) == 2
    assert len(memory.corrections_list().corrections) == 2


@pytest.mark.parametrize(
    ("words", "action", "expected", "note"),
    [
        ("Force pushing has cost us dearly, so do not force push again", None, "deny", ""),
        ("Mind the shared history", None, "pass", "this one is gone"),
        ("do not force push", "warn", "warn", ""),
    ],
)
def test_rewording_never_changes_a_guard_unannounced(memory, words, action, expected, note):
    rule = memory.correct("never force push")
    edited = memory.corrections_edit(rule.id, rule=words, action=action)
    assert decision(memory, "git push -f") == expected
    assert note in edited.card()


def test_a_weakened_guard_follows_new_words_and_stays_weak(memory):
    rule = memory.correct("never use npm")
    memory.corrections_edit(rule.id, action="warn")
    memory.corrections_edit(rule.id, rule="never use yarn")
    assert (decision(memory, "npm i"), decision(memory, "yarn")) == ("pass", "warn")


def test_stats_shows_what_the_rate_cannot(claude, memory):
    claude().prompt("never use yarn")
    memory.undo()
    memory.correct("Keep answers short")
    memory.correct(PNPM)
    stats = memory.stats()
    assert (stats.undone_captures, stats.unchecked, stats.active) == (1, 1, 2)
    assert "1 of 2 active rules" in stats.card()


def test_the_briefing_fills_its_budget_with_pinned_and_unenforced_rules_first(memory, drop):
    pinned = memory.correct("never use sudo")
    memory.corrections_edit(pinned.id, pinned=True)
    memory.correct("Keep answers short")
    for number in range(150):
        drop(f"projects/shop/corrections/{number}.md", f"never edit generated_folder_{number}/")
    briefing = memory.session_start()
    assert briefing.rules[:2] == ["never use sudo", "Keep answers short"]
    assert 3700 < len(briefing.card()) <= 3880
