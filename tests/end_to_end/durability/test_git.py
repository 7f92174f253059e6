"""Two copies of a store, both written to, merged by plain git."""

import subprocess
from pathlib import Path

import pytest

from agent_recall_core.api import Store
from support.machines import share, sync
from support.programs import git, make_repository

OLD_NOTE = "Checkout talks to the payment gateway through a retry queue"
LESSON = "Small batches make migrations safe"


def work_in_every_layer(machine):
    memory, name = machine.memory, machine.name
    memory.session_start()
    memory.session_end(
        f"Worked on the {name}\nDecision: the {name} keeps a cache",
        [{"title": LESSON, "evidence": f"Seen on the {name}", "applies_when": [name]}],
        f"Go on at the {name}",
    )
    memory.capture(f"Which port on the {name}?", "8080")
    memory.journal_write(f"Blocked at the {name}", section="blockers")
    memory.state("write", {"completed": [f"{name} task"], "state": {name: "up"}})
    memory.palace_write("architecture", f"Tokens of the {name} expire, see [[goals]]", "auth")
    memory.palace_write(
        "architecture", f"{OLD_NOTE} on the {name}, see [[architecture/payments]]", "payments"
    )
    memory.palace_write("ops", f"Deploys from the {name}", connections=["goals"], urgency="today")
    memory.knowledge_write("build", f"The {name} build broke", "It failed", "A stale cache", "Clear it")
    memory.skill_write(f"Release from the {name}", "releasing", ["tag", "push"])
    memory.pipeline_open(f"Phase of the {name}", "Ship it")
    memory.digest_store(f"Audit of the {name}", f"All is well with the {name}", scope=name)
    memory.palace.identity("A web shop")
    memory.check(f"Tidy the {name}", "high")
    memory.correct(f"Never edit {name}.lock")
    memory.correct("never use yarn")
    machine.hook("prompt", prompt=f"never use yarn. I said so on the {name} before.")
    machine.hook("pre_tool", tool="Bash", arguments={"command": "yarn add a"})
    for week_day in (5, 6):
        entry = machine.root / f"projects/shop/journal/2020-01-0{week_day + 1}--note--{name}.md"
        entry.write_text(f"An old day at the {name}", encoding="utf-8")
    memory.rollup()


def holds_the_work_of_both(machine):
    memory = machine.memory
    assert memory.doctor().problems == []
    assert [each.project for each in memory.projects().projects] == ["shop"]
    for name in ("desk", "laptop"):
        found = machine.texts(name)
        for words in (
            *("Worked on the", "Seen on the", "Which port on the", "Blocked at the", "Tokens of the"),
            *("retry queue on the", "Deploys from the", "All is well with the", "An old day at the"),
        ):
            assert f"{words} {name}" in found
        assert machine.rule(f"Never edit {name}.lock").guard
        assert f"{name} task" in memory.state().data["completed"]
        assert memory.state().data["state"][name] == "up"
    assert len(memory.skill_list().skills) == len(memory.pipeline_list().phases) == 2
    assert sum("skill_write" in line for line in memory.palace.log(100).entries) == 2
    assert memory.palace.identity().text == "A web shop"
    assert memory.palace.get_room("ops").connections == ["goals"]


def test_both_write_in_every_layer(machines):
    desk, laptop = machines
    desk.memory.correct("never use yarn")
    desk.memory.remember(LESSON, "insight")
    old = Path(desk.memory.palace_write("architecture", OLD_NOTE, "payments").path)
    share(desk, laptop)
    for machine in machines:
        work_in_every_layer(machine)
    before = [machine.rule("never use yarn") for machine in machines]
    sync(desk, laptop)

    for machine in machines:
        holds_the_work_of_both(machine)
        rule = machine.rule("never use yarn")
        assert (rule.proof_count, rule.recurrence_count, rule.prevented_count) == (5, 2, 2)
        assert [quote.split()[-2] for quote in rule.evidence] == ["desk", "laptop"]
        assert rule.retrieved_count == sum(row.retrieved_count for row in before) > 0
        [lesson] = machine.memory.read_awareness_state().top_insights
        assert (lesson.confirmations, sorted(lesson.applies_when)) == (3, ["desk", "laptop"])
        assert (machine.root / lesson.path).read_text(encoding="utf-8").count("---\n") == 2
        note = Store(machine.root).storage.read(old.relative_to(desk.root).as_posix())
        assert len(note.items("referenced_by")) == 2
    tracked = {name.split("/")[0] for name in git(desk.root, "ls-files").split()}
    assert not {".index", ".local", "awareness.md", "config.json"} & tracked

    assert old.read_text(encoding="utf-8").count("referenced_by:") == 1
    sync(desk, laptop)

    for machine in machines:  # What was merged can be written to and merged again.
        machine.memory.palace_write("architecture", f"More on [[architecture/payments]] at {machine.name}")
        machine.memory.state("write", {"next_actions": [machine.name]})
        machine.hook("prompt", prompt="never use yarn")
    sync(desk, laptop)
    assert desk.rule("never use yarn").proof_count == 7
    assert desk.memory.state().data["next_actions"] == ["laptop"]
    assert desk.memory.doctor().problems == []


def test_two_stores_that_began_apart(machines):
    for machine in machines:
        make_repository(machine.root)
        work_in_every_layer(machine)
    sync(*machines)
    desk, laptop = machines

    rules = [row for row in desk.memory.corrections_list().corrections if row.rule == "never use yarn"]
    assert [(rule.proof_count, rule.prevented_count) for rule in rules] == [(2, 1), (2, 1)]
    desk.memory.awareness_rollup()
    for machine in machines:  # Each folds the twins, and both write the night's report.
        machine.memory.dream()
    sync(*machines)
    assert laptop.rule("never use yarn").proof_count == 4
    assert [each.confirmations for each in laptop.memory.read_awareness_state().top_insights] == [2]
    holds_the_work_of_both(laptop)


def test_a_rule_that_one_retracts_and_the_other_repeats_stays_retracted(machines):
    desk, laptop = machines
    rule = desk.memory.correct("never use yarn")
    share(desk, laptop)
    desk.memory.corrections_retract(rule.id)
    laptop.hook("prompt", prompt="never use yarn. It is slow.")
    sync(desk, laptop)
    assert laptop.memory.corrections_show(rule.id).status == "retracted"
    assert laptop.hook("pre_tool", tool="Bash", arguments={"command": "yarn"}).decision == ""


def test_both_rewrite_the_identity(machines):
    desk, laptop = machines
    desk.memory.palace.identity("A shop")
    share(desk, laptop)
    for machine in machines:
        machine.memory.palace.identity(f"A shop, says the {machine.name}")
    with pytest.raises(subprocess.CalledProcessError):
        sync(desk, laptop)
    [problem] = desk.memory.doctor().problems
    assert (Path(problem.path).name, "conflict" in problem.message) == ("identity.md", True)
    assert "says the laptop" in desk.texts("shop")


def test_one_renames_a_project_while_the_other_writes_to_it(machines):
    desk, laptop = machines
    desk.memory.remember("The walrus is old", "note")
    share(desk, laptop)
    desk.memory.projects_rename("shop", "market")
    laptop.memory.remember("The walrus is new", "note")
    for machine in machines:
        git(machine.root, "config", "merge.directoryRenames", "true")
    sync(desk, laptop)
    assert [hit.project for hit in laptop.memory.recall("walrus").results] == ["market", "market"]
