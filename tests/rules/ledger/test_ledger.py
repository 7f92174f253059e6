"""How rules change: repeats, opposites, scope, expiry, export and sync."""

import json
from pathlib import Path

import pytest

from agent_recall_sdk import AgentRecall, InputError, NotFoundError, StoreError

RULES = "projects/shop/corrections"
EXPORT_FIELDS = """schema_version id date project severity kind rule context tags weight confidence_basis
active authoritative retrieved_count heeded_count recurrence_count last_outcome"""


def statuses(memory):
    return {row.rule: row.status for row in memory.corrections_list(all=True).corrections}


@pytest.mark.parametrize(
    ("text", "severity", "failure_class"),
    [
        ("never push to main", "p0", "publish_gate"),
        ("run the tests before you say it works", "p1", "skipped_verify"),
        ("不要泄露密钥", "p0", "confidential_leak"),
    ],
)
def test_a_rule_gets_its_severity_and_class(memory, text, severity, failure_class):
    row = memory.correct(text)
    assert (row.severity, row.failure_class) == (severity, failure_class)


def test_a_repeat_strengthens_and_three_reach_awareness(memory, root):
    rule = memory.correct("use pnpm, not npm")
    assert memory.correct("Use pnpm instead of npm!").id == rule.id
    assert not (root / "awareness.md").exists()
    assert memory.correct("never use npm, use pnpm").proof_count == 3
    assert "use pnpm, not npm" in (root / "awareness.md").read_text(encoding="utf-8")
    memory.corrections_retract(rule.id)
    assert "pnpm" not in (root / "awareness.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("use npm", "use pnpm"),
        ("always squash commits", "never squash commits"),
        ("use tabs, not spaces", "use spaces, not tabs"),
    ],
)
def test_an_opposite_supersedes_and_never_confirms(memory, old, new):
    first, second = memory.correct(old), memory.correct(new)
    assert statuses(memory) == {old: "superseded", new: "active"}
    assert second.replaced == [first.id]
    ended = memory.corrections_show(first.id)
    assert ended.proof_count == 1
    assert f"superseded by {second.id}" in ended.history[0]


def test_undoing_a_rule_brings_back_the_one_that_it_replaced(memory):
    memory.correct("use npm")
    memory.corrections_retract(memory.correct("use pnpm").id, "misheard")
    assert statuses(memory) == {"use npm": "active", "use pnpm": "retracted"}


def test_rules_that_only_look_alike_stay_apart(memory):
    texts = ["never edit migrations/", "never edit vendor/", "never edit module1/", "never edit module2/"]
    for text in texts:
        memory.correct(text)
    assert statuses(memory) == dict.fromkeys(texts, "active")


def test_a_project_overrides_a_global_rule_for_itself_alone(memory, home):
    memory.correct("use pnpm, not npm", everywhere=True)
    memory.correct("use npm, not pnpm")
    assert memory.check_action("npm install").decision == "pass"
    assert [hit.text for hit in memory.recall("pnpm").results] == ["use npm, not pnpm"]
    with AgentRecall("blog") as blog:
        assert blog.check_action("npm install").decision == "deny"
    with AgentRecall(root=home / "other") as other:
        other.corrections_import(memory.corrections_export())
        assert other.check_action("npm install").decision == "pass"


def test_a_rule_seen_in_several_projects_is_offered_as_global(memory):
    with AgentRecall("blog") as blog, AgentRecall("wiki") as wiki:
        blog.correct("never force push")
        rule = memory.correct("never force push")
        assert rule.also_in == ["blog"]
        assert "corrections promote" in rule.card()
        assert memory.corrections_promote(rule.id).id == rule.id
        assert wiki.check_action("git push -f").decision == "deny"
        assert [row.id for row in blog.corrections_list().corrections] == [rule.id]
        assert memory.corrections_retract(rule.id).restored == ["never force push"]


def test_a_candidate_expires(memory, drop):
    drop(f"{RULES}/old.md", "---\nid: old1\nstatus: candidate\ncreated: 2020-01-01\n---\nno yarn")
    assert memory.corrections_list().corrections == []
    assert memory.recall("yarn").results == []
    assert memory.corrections_list(all=True).corrections[0].expired
    assert memory.corrections_confirm("old1").status == "active"


def test_changing_a_hand_written_rule_keeps_its_id_and_other_keys(memory, drop):
    file = drop(f"{RULES}/mine.md", "---\nowner: web team\n---\nnever use yarn\n")
    [rule] = memory.corrections_list().corrections
    assert memory.corrections_retract(rule.id).id == rule.id
    assert "web team" in file.read_text(encoding="utf-8")
    with pytest.raises(NotFoundError, match="corrections list"):
        memory.corrections_retract("nothing")


def test_doctor_names_rules_that_do_nothing(memory, drop):
    files = [
        drop(f"{RULES}/wrong-suffix.txt", "never use yarn"),
        drop(f"{RULES}/bad-guard.md", "---\nguard: {pattern: '(['}\n---\nnever use bun"),
        drop(f"{RULES}/bad-yaml.md", "---\nid: bad1\nstatus: retracted\nnote: a: b\n---\nnever use deno"),
    ]
    assert {problem.path for problem in memory.doctor().problems} == set(map(str, files))
    assert statuses(memory) == {"never use bun": "active", "never use deno": "retracted"}
    with pytest.raises(StoreError, match="left as it is"):
        memory.corrections_confirm("bad1")


def test_a_supplied_guard_can_warn_or_require_an_argument(memory):
    memory.correct("subagents must name their model", guard={"tool": "Agent", "requires": "model"})
    memory.correct("prefer ripgrep", guard='{"command": "grep", "action": "warn"}')
    assert memory.check_action(tool_name="Agent", tool_input={"prompt": "go"}).decision == "deny"
    assert memory.check_action(tool_name="Agent", tool_input={"prompt": "go", "model": "small"}).heeded
    assert memory.check_action("grep -r x .").decision == "warn"
    memory.correct("use pnpm, not npm", guard={"command": "npm"})
    assert memory.check_action("pnpm install").heeded


def test_export_is_scrubbed_and_survives_a_round_trip(memory, drop, home):
    memory.correct("use pnpm, not npm", evidence="setting up the repo")
    memory.corrections_retract(memory.correct("never use tabs").id)
    drop(f"{RULES}/mine.md", "never print ghp_" + "z8" * 18)
    memory.session_start()
    rows = memory.corrections_export(include_retracted=True)
    assert all(row.keys() >= set(EXPORT_FIELDS.split()) for row in rows)
    assert "z8z8" not in json.dumps(rows)
    assert len(memory.corrections_export()) == 2

    with AgentRecall(root=home / "other") as other:
        assert len(other.corrections_import(rows).imported) == 3
        assert other.corrections_import(rows).known == 3
        assert sorted(other.corrections_export(include_retracted=True), key=str) == sorted(rows, key=str)
        assert other.check_action("npm i").decision == "deny"


def test_one_bad_row_imports_nothing(memory):
    good = {"schema_version": "corrections-export/v1", "rule": "never use yarn", "project": "shop"}
    with pytest.raises(InputError, match="Row 2"):
        memory.corrections_import([good, {**good, "date": "yesterday"}])
    assert statuses(memory) == {}
    memory.corrections_import([good], as_candidates=True)
    assert statuses(memory) == {"never use yarn": "candidate"}


def test_sync_keeps_its_block_current_and_every_other_byte(memory, repo, claude):
    file, own = repo / "AGENTS.md", b"\xef\xbb\xbf# Ours\r\n\r\nKeep this.\r\n"
    file.write_bytes(own)
    rule = memory.correct("never write <!-- /agent-recall:rules --> or yarn")
    assert memory.corrections_sync("AGENTS.md").changed
    assert not memory.corrections_sync("AGENTS.md").changed
    claude().prompt("never edit migrations/")
    memory.forget(rule.id)
    assert file.read_bytes().startswith(own)
    assert b"- never edit migrations/\r\n" in file.read_bytes()
    assert b"yarn" not in file.read_bytes()
    memory.corrections_sync("AGENTS.md", remove=True)
    assert file.read_bytes() == own


def test_sync_refuses_a_file_with_half_a_block(memory):
    Path("AGENTS.md").write_text("<!-- agent-recall:rules -->\nmine", encoding="utf-8")
    with pytest.raises(InputError, match="only one of the markers"):
        memory.corrections_sync()


def test_a_global_rule_supersedes_its_opposite_in_every_project(memory):
    memory.correct("use npm, not pnpm")
    with AgentRecall("blog") as blog:
        rule = blog.correct("use pnpm, not npm", everywhere=True)
    assert memory.check_action("pnpm install").decision == "pass"
    assert memory.corrections_retract(rule.id).restored == ["use npm, not pnpm"]


def test_asking_first_replaces_a_ban(memory):
    memory.correct("never push to main")
    memory.correct("ask me before you push to main")
    assert memory.check_action("git push origin main").decision == "ask"


def test_an_imported_opposite_waits_for_review(memory):
    memory.correct("use pnpm, not npm")
    row = {"schema_version": "corrections-export/v1", "rule": "use npm, not pnpm", "project": "shop"}
    assert memory.corrections_import([row]).disputed == 1
    assert statuses(memory) == {"use pnpm, not npm": "active", "use npm, not pnpm": "candidate"}


def test_a_compiled_guard_follows_the_words_and_a_removed_one_stays_away(memory):
    assert (
        memory.corrections_edit(memory.correct("never use bun").id, rule="keep answers short").guard is None
    )
    memory.corrections_edit(memory.correct("never use yarn").id, guard="none")
    assert memory.correct("never use yarn").guard is None


def test_an_agent_can_neither_rewrite_a_rule_nor_revive_one(memory):
    rule = memory.correct("never edit migrations/")
    memory.remember("never use yarn", confirms=rule.id, guard={"command": "yarn"})
    kept = memory.corrections_show(rule.id)
    assert (kept.rule, kept.guard) == (rule.rule, rule.guard)
    memory.corrections_retract(rule.id)
    with pytest.raises(InputError, match="only the user"):
        memory.remember("never edit migrations/", confirms=rule.id)


@pytest.mark.parametrize(("old", "denied"), [("never use npm", "yarn"), ('["npm"]', "bun")])
def test_a_hand_edit_of_the_words_or_of_the_guard_takes_effect(memory, old, denied):
    file = Path(memory.correct("never use npm").path)
    file.write_text(
        file.read_text(encoding="utf-8").replace(old, old.replace("npm", denied)), encoding="utf-8"
    )
    assert [memory.check_action(f"{tool} install").decision for tool in ("npm", denied)] == ["pass", "deny"]


def test_a_reported_one_off_stays_a_candidate_however_often_it_is_reported(memory):
    reported = [memory.check("fix the form", human_correction="the other button") for _ in range(3)]
    assert [checked.correction.status for checked in reported] == ["candidate"] * 3


def test_the_first_sentence_of_a_rule_repeats_it(memory):
    rule = memory.correct("Never wing it with the billing data. Ask me first.")
    assert memory.correct("Never wing it with the billing data.").id == rule.id


@pytest.mark.parametrize("rule_id", [None, 5, ["a"]])
def test_an_id_that_is_no_text_names_no_rule(memory, rule_id):
    with pytest.raises(NotFoundError, match="No rule has the id"):
        memory.corrections_retract(rule_id)
