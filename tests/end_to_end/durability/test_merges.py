"""Two edits of one record, and two records that cannot both hold, after a sync with plain git."""

import shutil
import subprocess
from pathlib import Path

import pytest

from agent_recall_sdk import NotFoundError
from support.machines import Machine, share, sync
from support.programs import git

both_ways = pytest.mark.parametrize("how", ["--no-rebase", "--rebase"])
# As the first version left a rule that was reworded on two machines.
GARBLED = """---
id: mrule
status: active
source: user
guard: {"command": ["bun"]}
compiled: null
---

never use bun
guard: {"command": ["deno"]}
compiled: null
---

never use deno

## Evidence

- 2026-03-02: never use yarn
"""


def rules(machine):
    return [row.rule for row in machine.memory.corrections_list().corrections]


def edit(machine, path, old, new):
    file = machine.root / path
    file.write_text(file.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")


def assert_asks_about(machine, *texts):
    [problem] = machine.memory.doctor().problems
    for shown in (problem.message, machine.memory.session_start().health):
        assert all(text in shown for text in (*texts, "agent-recall settle"))


def assert_settled(machines, how="--no-rebase"):
    sync(*machines, how)
    for machine in machines:
        assert machine.memory.doctor().problems == []
        assert "settle" not in machine.memory.session_start().health


@both_ways
@pytest.mark.parametrize(
    "texts", [("never use bun", "never use deno"), ("Never use yarn!", "Never use yarn.")]
)
def test_a_rule_that_both_reword(machines, how, texts):
    desk, laptop = machines
    rule = desk.memory.correct("never use yarn", evidence="It is slow, so never use yarn")
    share(desk, laptop)
    for machine, text in zip(machines, texts, strict=True):
        machine.memory.corrections_edit(rule.id, rule=text)
    sync(desk, laptop, how)

    tools = [text.split()[-1].strip("!.") for text in texts]
    stopped = [laptop.stops(f"{tool} install") for tool in tools]
    [holding] = rules(desk)
    assert stopped[texts.index(holding)]
    for machine in machines:
        assert rules(machine) == [holding]
        assert len(machine.rule(holding).evidence) == 1
        assert_asks_about(machine, *texts)

    laptop.memory.settle(rule.id, other=True)
    assert_settled(machines, how)
    other = 1 - texts.index(holding)
    assert rules(desk) == rules(laptop) == [texts[other]]
    assert desk.stops(f"{tools[other]} install")


@both_ways
def test_a_rule_that_both_reword_in_an_editor(machines, how):
    desk, laptop = machines
    desk.memory.correct("never use sudo")
    (desk.root / "projects/shop/corrections/tool.md").write_text("never use yarn\n", encoding="utf-8")
    share(desk, laptop)
    edit(desk, "projects/shop/corrections/tool.md", "yarn", "bun")
    edit(laptop, "projects/shop/corrections/tool.md", "yarn", "deno")
    sync(desk, laptop, how)
    assert desk.stops("bun install") != desk.stops("deno install")
    sync(desk, laptop, how)
    for machine in machines:
        assert set(rules(machine)) - {"never use sudo"} in ({"never use bun"}, {"never use deno"})
        assert_asks_about(machine, "never use bun", "never use deno")


def test_the_words_of_one_never_get_the_guard_of_the_other(machines):
    desk, laptop = machines
    header = "---\nid: mrule\nguard:\n  command: yarn\nstatus: active\nseverity: p1\nsource: file\n---\n"
    desk.memory.remember("A note", "note")
    (desk.root / "corrections").mkdir()
    (desk.root / "corrections/tool.md").write_text(f"{header}\nLeave yarn alone\n", encoding="utf-8")
    share(desk, laptop)
    edit(desk, "corrections/tool.md", "Leave yarn alone", "No yarn, please")
    edit(laptop, "corrections/tool.md", "command: yarn", "command: bun")
    sync(desk, laptop)
    [row] = desk.memory.corrections_list().corrections
    assert (row.rule, row.guard["command"]) in [("No yarn, please", ["yarn"]), ("Leave yarn alone", ["bun"])]
    assert_asks_about(desk, "No yarn, please", "bun")


def test_two_guards_whose_lines_together_are_no_yaml(machines):
    desk, laptop = machines
    desk.memory.remember("A note", "note")
    (desk.root / "corrections").mkdir()
    text = "---\nid: mrule\nguard:\n  command:\n    - yarn\n---\nKeep to our tools\n"
    (desk.root / "corrections/tool.md").write_text(text, encoding="utf-8")
    share(desk, laptop)
    edit(desk, "corrections/tool.md", "  command:\n    - yarn", "  command: bun")
    edit(laptop, "corrections/tool.md", "- yarn", "- deno")
    sync(desk, laptop)
    assert desk.stops("bun install") != desk.stops("deno install")
    assert_asks_about(desk, "bun", "deno")


def test_both_change_one_field_and_an_edit_ends_the_conflict(machines):
    desk, laptop = machines
    rule = desk.memory.correct("never use yarn")
    share(desk, laptop)
    desk.memory.corrections_edit(rule.id, action="warn")
    laptop.memory.corrections_edit(rule.id, action="ask")
    sync(desk, laptop)
    assert desk.rule("never use yarn").guard == laptop.rule("never use yarn").guard
    assert_asks_about(desk, "warn", "ask")
    desk.memory.corrections_edit(rule.id, action="deny")
    assert_settled(machines)
    assert laptop.stops("yarn")


def test_edits_that_do_not_meet_need_no_answer(machines):
    desk, laptop = machines
    rule = desk.memory.correct("never use yarn", evidence="never use yarn")
    share(desk, laptop)
    desk.memory.corrections_edit(rule.id, rule="never use bun")
    laptop.memory.correct("never use yarn", evidence="Again, never use yarn")
    assert_settled(machines)
    assert len(laptop.rule("never use bun").evidence) == 2


@both_ways
def test_each_changes_a_field_next_to_the_others(machines, how):
    desk, laptop = machines
    rule = desk.memory.correct("never use yarn", severity="p1")
    share(desk, laptop)
    desk.memory.corrections_retract(rule.id)
    laptop.memory.corrections_edit(rule.id, severity="p0")
    sync(desk, laptop, how)
    assert not desk.stops("yarn")
    laptop.memory.session_start()
    assert_settled(machines, how)
    shown = laptop.memory.corrections_show(rule.id)
    assert (shown.status, shown.severity) == ("retracted", "p0")


def test_lines_of_a_note_that_do_not_meet(machines):
    desk, laptop = machines
    path = Path(desk.memory.remember("Walrus one\ntwo\nthree", "decision").path).relative_to(desk.root)
    share(desk, laptop)
    edit(desk, path, "\ntwo", "\n2")
    edit(laptop, path, "\nthree", "\n3\nfour")
    assert_settled(machines)
    assert walruses(laptop) == ["Walrus one\n2\n3\nfour"]


@pytest.mark.parametrize("kind", ["insight", "decision"])
def test_another_record_that_both_reword(machines, kind):
    desk, laptop = machines
    saved = desk.memory.remember("Small batches are safe", kind)
    path = Path(saved.path).relative_to(desk.root)
    share(desk, laptop)
    edit(desk, path, "\nSmall batches", "\nTiny batches")
    edit(laptop, path, "\nSmall batches", "\nLarge batches")
    sync(desk, laptop)
    for machine in machines:
        [hit] = machine.memory.recall("batches").results
        assert hit.text in ("Tiny batches are safe", "Large batches are safe")
        assert_asks_about(machine, "Tiny", "Large")
    desk.memory.settle(saved.id)
    assert_settled(machines)


def test_a_settled_conflict_stays_settled_in_a_new_clone(machines, home):
    desk, laptop = machines
    rule = desk.memory.correct("never use yarn")
    share(desk, laptop)
    desk.memory.corrections_edit(rule.id, rule="never use bun")
    laptop.memory.corrections_edit(rule.id, rule="never use deno")
    sync(desk, laptop)
    desk.memory.settle(rule.id)
    desk.commit()
    third = Machine(home, "third")
    git(home, "clone", "-q", desk.root, third.root)
    with third.memory as memory:
        assert memory.doctor().problems == []
        with pytest.raises(NotFoundError, match="has a conflict"):
            memory.settle(rule.id)


def test_what_one_forgot_stays_forgotten_though_the_other_changed_it(machines):
    desk, laptop = machines
    rule = desk.memory.correct("never use yarn")
    share(desk, laptop)
    desk.memory.forget(rule.id)
    laptop.memory.corrections_edit(rule.id, severity="p1")
    with pytest.raises(subprocess.CalledProcessError):
        sync(desk, laptop)
    sync(desk, laptop)
    assert not desk.stops("yarn")
    sync(desk, laptop)
    assert rules(desk) == rules(laptop) == []


def test_a_file_that_was_garbled_before(cli, claude, drop):
    file = drop("projects/shop/corrections/tool.md", GARBLED)
    assert claude().attempt("deno run a").decision == "deny"
    assert [row["rule"] for row in cli.json("corrections", "list")["corrections"]] == ["never use deno"]
    assert "never use bun" in claude().start().context
    assert "never use bun" in cli("settle", "mrule", "--other").stdout
    text = file.read_text(encoding="utf-8")
    assert ("deno" in text, text.count("---"), text.count("never use")) == (False, 2, 2)
    assert claude().attempt("bun install").decision == "deny"


@pytest.mark.parametrize(
    "body",
    [
        "Start it so:\n```\nid: x\n---\n```",
        "Like this\n\n---\ntitle: a\nid: x\n---\nand on",
        "A\nnote: a heading\n---\nB",
    ],
)
def test_text_that_only_looks_merged(memory, body):
    saved = memory.remember(body, "decision")
    assert [hit.text for hit in memory.recall(body).results] == [body]
    assert memory.doctor().problems == [], saved.path


@both_ways
@pytest.mark.parametrize("everywhere", [False, True])
def test_opposite_rules_leave_one_tool_free(machines, how, everywhere):
    desk, laptop = machines
    desk.memory.remember("A note", "note")
    share(desk, laptop)
    desk.memory.correct("use pnpm, not npm", everywhere=everywhere)
    later = laptop.memory.correct("use npm, not pnpm")
    sync(desk, laptop, how)
    for machine in machines:
        assert (machine.stops("npm install"), machine.stops("pnpm install")) == (False, True)
        assert_asks_about(machine, "use pnpm, not npm", "use npm, not pnpm")
    desk.memory.settle(later.id, other=True)
    assert_settled(machines, how)
    assert (laptop.stops("npm install"), laptop.stops("pnpm install")) == (True, False)


def test_each_supersedes_what_the_other_keeps(machines):
    desk, laptop = machines
    first, second = (desk.memory.remember(f"We use {name}", "decision").id for name in ("MySQL", "Postgres"))
    share(desk, laptop)
    desk.memory.supersede(first, second)
    laptop.memory.supersede(second, first)
    sync(desk, laptop)
    assert [hit.id for hit in desk.memory.recall("MySQL Postgres").results] == [second]
    assert_asks_about(desk, "MySQL", "Postgres")
    desk.memory.settle(second, other=True)
    assert [hit.id for hit in desk.memory.recall("MySQL Postgres").results] == [first]


@pytest.fixture
def strangers(home):
    """Two machines with unrelated repositories of one name."""
    both = [Machine(home, name, f"https://example.com/{name}/api.git") for name in ("acme", "globex")]
    for machine in both:
        git(machine.checkout, "commit", "-q", "--allow-empty", "-m", machine.name)
    both[0].memory.correct("never use sudo", everywhere=True)
    shutil.rmtree(both[0].root / "projects")
    share(*both)
    for machine, tool in zip(both, ("yarn", "bun"), strict=True):
        machine.memory.close()
        machine.memory.palace_write("architecture", f"The walrus of {machine.name}")
        machine.memory.correct(f"never use {tool}")
    yield both
    for machine in both:
        machine.memory.close()


def walruses(machine):
    return sorted(hit.text for hit in machine.memory.recall("walrus").results)


@both_ways
def test_two_repositories_that_each_made_one_folder(strangers, how):
    acme, globex = strangers
    for _ in range(3):
        sync(acme, globex, how)
        assert [each.stops(tool) for each in strangers for tool in ("yarn", "bun")] == [1, 0, 0, 1]
        for machine in strangers:
            assert walruses(machine) == [f"The walrus of {machine.name}"]
            assert machine.memory.doctor().problems == []
            assert len(machine.memory.projects().projects) == 2


@pytest.mark.parametrize("order", [1, -1])
def test_what_one_writes_before_it_hears_of_the_split_follows(strangers, order):
    first, second = strangers[::order]
    for machine in strangers:
        machine.commit()
    first.pull(second)
    first.memory.session_start()
    second.memory.remember("A later walrus", "decision")
    sync(first, second)
    assert walruses(first) == [f"The walrus of {first.name}"]
    assert walruses(second) == ["A later walrus", f"The walrus of {second.name}"]


def test_a_split_that_the_user_undoes_stays_undone(strangers, home):
    acme, globex = strangers
    sync(acme, globex)
    globex.memory.projects_link("api")
    globex.commit()
    shutil.rmtree(globex.root / ".local")
    globex.memory.close()
    assert len(walruses(globex)) == 2


def test_two_repositories_that_the_first_version_mixed(strangers):
    for machine in strangers:
        claims = f"remote example.com/{machine.name}/api\npath {machine.checkout}\n"
        (machine.root / "projects/api/.claims").write_text(claims, encoding="utf-8")
    sync(*strangers)
    for machine in strangers:
        assert walruses(machine) == [f"The walrus of {machine.name}"]


@both_ways
def test_one_repository_without_a_remote_at_two_paths(home, how):
    desk, laptop = both = Machine(home, "desk", None), Machine(home, "laptop", None)
    git(desk.checkout, "commit", "-q", "--allow-empty", "-m", "first")
    git(laptop.checkout, "pull", "-q", desk.checkout, "main")
    for machine in both:
        machine.memory.remember(f"The walrus of the {machine.name}", "decision")
        git(machine.root, "init", "-q", "-b", "main")
    sync(desk, laptop, how)
    for machine in both:
        assert len(walruses(machine)) == 2
        machine.memory.close()


def test_a_repository_without_a_remote_finds_its_project_on_a_second_machine(home):
    desk, laptop = Machine(home, "desk", None), Machine(home, "laptop", None)
    git(desk.checkout, "commit", "-q", "--allow-empty", "-m", "first")
    git(laptop.checkout, "pull", "-q", desk.checkout, "main")
    with desk.memory as memory:
        memory.correct("never use yarn")
    share(desk, laptop)
    assert laptop.stops("yarn")


def test_a_rule_that_both_machines_learnt_ends_with_one_retraction(machines):
    first, second = machines
    first.memory.remember("A note", "note")
    share(first, second)
    rule = first.memory.correct("never force push")
    second.memory.correct("never force push")
    sync(first, second)
    first.memory.corrections_retract(rule.id)
    assert not first.stops("git push --force")
