"""`agent-recall sync` between two machines that have no git identity."""

import os
import shutil
import subprocess
import sys

import pytest

from support.machines import Machine
from support.programs import git, make_repository, script

KEY = "AKIA" + "Q3ZT7WPL" + "M5XK2RVD"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses shell scripts")


@pytest.fixture
def url(home):
    git(home, "init", "-q", "--bare", "-b", "trunk", "memory.git")
    return home / "memory.git"


@pytest.fixture
def sync(cli):
    def run(machine, *arguments, status=0):
        done = cli("--root", machine.root, "sync", *arguments, status=status)
        machine.memory.close()
        return done.stdout + done.stderr

    return run


@pytest.fixture
def pair(home, url, sync):
    laptop, desktop = Machine(home, "laptop"), Machine(home, "desktop")
    laptop.memory.correct("use pnpm, not npm")
    sync(laptop, url)
    sync(desktop, url)
    return laptop, desktop


def executable(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def test_two_stores_that_exist_are_joined(home, url, sync, cli):
    laptop, desktop = Machine(home, "laptop"), Machine(home, "desktop")
    laptop.memory.correct("use pnpm, not npm")
    laptop.memory.remember("We decided to bill in cents")
    desktop.memory.correct("never force push")
    desktop.memory.remember("We decided to ship on Mondays")
    sync(laptop, url)
    sync(desktop, url)
    sync(laptop)
    for machine in (laptop, desktop):
        assert machine.stops("npm install")
        assert machine.stops("git push --force")
        assert "cents" in machine.texts("bill")
        assert "Mondays" in machine.texts("ship")
        assert not machine.memory.doctor().problems
    assert "config.json" not in git(url, "ls-tree", "--name-only", "main")


def test_unrelated_repositories_of_one_name_stay_apart(home, url, sync):
    acme, globex = (Machine(home, name, f"https://example.com/{name}/api.git") for name in ("acme", "globex"))
    acme.memory.correct("never use yarn")
    globex.memory.correct("never use bun")
    for machine in (acme, globex, acme):
        sync(machine, url)
    assert [each.stops(tool) for each in (acme, globex) for tool in ("yarn", "bun")] == [1, 0, 0, 1]


def test_a_second_sync_has_nothing_to_do(pair, sync):
    for machine in pair:
        sync(machine)
    assert "0 files received, 0 sent" in sync(pair[1])


def test_a_rule_that_both_reword_is_asked_about(pair, sync):
    for machine, text in zip(pair, ("use bun, not npm", "use yarn, not npm"), strict=True):
        machine.memory.corrections_edit(machine.rule("use pnpm, not npm").id, rule=text)
    sync(pair[0])
    said = sync(pair[1])
    assert all(words in said for words in ("use bun", "use yarn", "agent-recall settle"))
    assert pair[1].stops("npm install")


def test_a_file_that_cannot_be_merged_is_kept_twice(pair, sync):
    for machine in pair:
        (machine.root / "plan.md").write_text(f"The plan of the {machine.name}\n")
    sync(pair[0])
    assert "Yours is kept as plan.conflict-" in sync(pair[1])
    sync(pair[0])
    assert {path.read_text() for path in pair[0].root.glob("plan*.md")} == {
        "The plan of the laptop\n",
        "The plan of the desktop\n",
    }


def test_what_one_forgot_stays_forgotten(pair, sync):
    laptop, desktop = pair
    rule = laptop.rule("use pnpm, not npm")
    laptop.memory.forget(rule.id)
    desktop.memory.corrections_edit(rule.id, rule="use bun, not npm")
    for machine in (laptop, desktop, laptop):
        sync(machine)
    assert not laptop.stops("npm install")
    assert not desktop.stops("npm install")


def test_a_secret_written_by_hand_stays_on_its_machine(pair, sync, url):
    laptop, desktop = pair
    note = f"# Deploys\n\nThe key is {KEY}.\n"
    (laptop.root / "deploys.md").write_text(note)
    assert "Sent without its secrets: deploys.md" in sync(laptop)
    assert (laptop.root / "deploys.md").read_text() == note
    sync(desktop)
    with (desktop.root / "deploys.md").open("a") as file:
        file.write("\nRotate it in May.\n")
    sync(desktop)
    kept = sync(laptop).partition("Yours is kept as ")[2].strip()
    assert (laptop.root / kept).read_text() == note
    assert "Rotate it" in (laptop.root / "deploys.md").read_text()
    assert KEY not in git(url, "log", "--all", "--patch")


def test_a_code_repository_gets_nothing(home, sync, url):
    code = make_repository(home / "app")
    (code / "main.py").write_text("")
    git(code, "add", "-A")
    git(code, "commit", "-q", "-m", "Begin")
    git(code, "push", "-q", url, "main")
    laptop = Machine(home, "laptop")
    laptop.memory.remember("A private thought")
    assert "something other than an AgentRecall store" in sync(laptop, url, status=1)
    assert "no remote yet" in sync(laptop, status=1)
    assert git(url, "rev-list", "--all", "--count").strip() == "1"


def test_offline_it_says_so_and_later_catches_up(pair, sync, url):
    laptop, desktop = pair
    laptop.memory.correct("never force push")
    away = url.rename(url.with_name("away"))
    assert "safe on this machine" in sync(laptop, status=1)
    away.rename(url)
    sync(laptop)
    sync(desktop)
    assert desktop.stops("git push --force")


@posix_only
def test_a_refused_push_gives_the_reason(pair, sync, url):
    pair[0].memory.correct("never force push")
    executable(url / "hooks" / "pre-receive", "echo Over quota; exit 1")
    assert "Over quota" in sync(pair[0], status=1)
    assert pair[0].stops("git push --force")


@posix_only
def test_it_merges_again_if_another_machine_pushes_first(pair, sync):
    laptop, desktop = pair
    laptop.memory.correct("never force push")
    desktop.memory.correct("never edit migrations/")
    rival = f"rm $0; unset GIT_DIR; {script('agent-recall')} --root {desktop.root} sync"
    executable(laptop.root / ".git" / "hooks" / "pre-push", rival)
    sync(laptop)
    sync(desktop)
    assert laptop.rule("never edit migrations/")
    assert desktop.rule("never force push")


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("step", ["commit", "clone", "--no-ff", "--ff-only", "push"])
def test_a_kill_loses_nothing(pair, sync, home, step):
    laptop, desktop = pair
    desktop.memory.corrections_edit(desktop.rule("use pnpm, not npm").id, rule="use bun, not npm")
    desktop.memory.remember("We decided to bill in cents")
    sync(desktop)
    laptop.memory.correct("never force push")
    # As git leaves a store when it dies in a checkout: its lock is there, and a file is empty.
    [rule] = laptop.root.glob("projects/*/corrections/*pnpm*.md")
    damage = f": > {rule};" * (step == "--ff-only") + f": > {laptop.root}/.git/index.lock"
    dying = f'case " $* " in *" {step} "*) {damage}; kill -9 $PPID; exit;; esac'
    executable(home / "dying" / "git", f'{dying}\nexec {shutil.which("git")} "$@"')
    path = {"PATH": f"{home / 'dying'}{os.pathsep}{os.environ['PATH']}"}
    command = [script("agent-recall"), "--root", laptop.root, "sync"]
    assert subprocess.run(command, env=os.environ | path).returncode == -9

    laptop.memory.remember("We decided to ship on Mondays")
    assert "disagree" not in sync(laptop)
    sync(desktop)
    for machine in pair:
        rules = {row.rule for row in machine.memory.corrections_list().corrections}
        assert rules == {"use bun, not npm", "never force push"}
        assert "cents" in machine.texts("bill")
        assert "Mondays" in machine.texts("ship")


def test_the_nightly_job_can_sync(pair, cli, sync):
    laptop, desktop = pair
    job = cli("--root", laptop.root, "dream", "--schedule", "--sync", "--scheduler", "cron", "--dry-run")
    assert "--sync" in job.stdout
    laptop.memory.correct("never force push")
    cli("--root", laptop.root, "dream", "--sync")
    sync(desktop)
    assert desktop.stops("git push --force")
