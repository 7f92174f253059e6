"""A dream as a whole: its plan, its report, and what a repeat, a crash or a live session does to it."""

import os
import random
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from agent_recall_core import api
from support.programs import script

# Kills itself just before its n-th change to a file, or prints how many changes it made.
DOOMED = """
import os, signal, sys
from agent_recall_core import api

root, fatal, changes = sys.argv[1], int(sys.argv[2]), 0

def watch(event, arguments):
    global changes
    is_change = event in ("os.rename", "os.remove") or (event == "open" and arguments[2] & os.O_APPEND)
    if is_change and ".index" not in str(arguments[0]) and str(arguments[0]).startswith(root):
        changes += 1
        if changes == fatal:
            os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(watch)
api.dream(api.Memory(api.Store(root)))
print(changes)
"""


def dream_until(root, fatal):
    return subprocess.run([sys.executable, "-c", DOOMED, root, str(fatal)], capture_output=True, check=False)


def test_the_plan_is_what_happens_and_a_second_run_changes_nothing(lived_in, cli, contents, store):
    before = contents()
    plan = cli.json("dream", "--dry-run")
    assert "Nothing was changed" in cli("dream", "--dry-run").stdout
    assert contents() == before
    done = cli.json("dream")
    assert done == {**plan, "dry_run": False}
    assert all(done[section] for section in ("learned", "decayed", "crystallized", "contradictions"))
    report = Path(done["path"]).read_text(encoding="utf-8")
    assert Path(done["path"]).match(f"dreams/{done['date']}.md")
    assert report.index("## Learned") < report.index("pnpm") < report.index("## Decayed")
    after = contents()
    assert "Nothing to do" in cli("dream").stdout
    assert contents() == after


def test_a_dry_run_creates_no_store(cli, root):
    cli("dream", "--dry-run")
    assert not root.exists()


def test_a_later_dream_adds_to_the_report_and_keeps_what_a_person_wrote(shop, blog):
    report = Path(api.dream(shop).path)
    report.write_text(report.read_text(encoding="utf-8") + "\n## Mine\n\nA quiet night.\n", encoding="utf-8")
    notes = []
    for rule in ("never use yarn", "never write `[[x]]` or <b> in `README.md`"):
        for memory in (shop, blog):
            api.correct(memory, rule)
        notes += api.dream(shop).learned
    assert len(notes) == 2
    assert api.dream_reports(shop).reports[0].learned == notes
    text = report.read_text(encoding="utf-8")
    assert text.endswith("## Contradictions\n\nNothing.\n\n## Mine\n\nA quiet night.\n")
    assert "[[" not in text
    assert "<b>" not in text


def test_a_report_is_not_recalled_and_loses_what_is_forgotten(shop, contents):
    old = api.remember(shop, "We use Postgres for the database.", "decision")
    api.remember(shop, "We use MySQL for the database.", "decision")
    assert api.dream(shop).contradictions
    assert {hit.kind for hit in api.recall(shop, "postgres contradictions dream").results} == {"decision"}
    api.forget(shop, old.id)
    assert [path for path, data in contents().items() if b"Postgres" in data] == []


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_dreams_killed_at_random_moments_converge(lived_in, store, root, contents):
    def outcome():
        opened = api.Store(root)
        assert api.dream(api.Memory(opened)).failures == []
        events = opened.index._select("SELECT id, type, subject, project, session FROM events ORDER BY id")
        opened.close()
        kept = {path: data for path, data in contents().items() if path.endswith(".md")}
        return events, {p: sorted(data.splitlines()) if "dreams/" in p else data for p, data in kept.items()}

    def restore():
        shutil.rmtree(root)
        shutil.copytree(root.with_name("copy"), root)

    store.close()
    shutil.copytree(root, root.with_name("copy"))
    changes = int(dream_until(root, 0).stdout)
    expected = outcome()
    for fatal in random.Random(7).sample(range(1, changes + 1), 6):
        restore()
        assert dream_until(root, fatal).returncode == -9
        assert outcome() == expected, f"killed before change {fatal}"


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_the_next_briefing_tells_of_a_killed_dream(lived_in, root, claude, shop):
    dream_until(root, 5)
    answer = claude().start()
    assert "failed to finish (`agent-recall dream`)" in answer.context
    assert "failed to finish" in answer.notice
    api.dream(shop)
    assert "dream" not in api.session_start(shop).health


def test_a_failed_step_stops_no_other_and_is_told(lived_in, drop, cli, shop, root):
    obstacle = drop("projects/blog/journal/archive", "A file, where a folder belongs.")
    assert "journals: " in cli("dream", status=1).stderr
    assert "Compacted" in next((root / "dreams").glob("*.md")).read_text(encoding="utf-8")
    assert "failed (`agent-recall dream`)" in api.session_start(shop).health
    obstacle.unlink()
    cli("dream")
    assert "dream" not in api.session_start(shop).health


def test_only_a_scheduled_dream_can_be_overdue(shop, days_ago):
    with days_ago(9):
        api.dream(shop)
    assert api.session_start(shop).health == ""
    with days_ago(4):
        api.expect_dreams(shop, True)
        assert api.session_start(shop).health == ""
    assert "overdue" in api.session_start(shop).health
    with days_ago(1):
        api.dream(shop)
    assert api.session_start(shop).health == ""


def test_a_live_session_writes_while_two_dreams_run(lived_in, cli, shop):
    results = []
    dreams = [threading.Thread(target=lambda: results.append(cli.json("dream"))) for _ in range(2)]
    for thread in dreams:
        thread.start()
    saved = []
    while any(thread.is_alive() for thread in dreams):
        saved.append(api.remember(shop, f"Live note number{len(saved)}", "note").id)
        assert "dream" not in api.session_start(shop).health
        dreams[0].join(0.05)
    assert sorted(bool(result["crystallized"]) for result in results) == [False, True]
    assert {hit.id for hit in api.recall(shop, "live note", 10_000).results} >= set(saved)
    assert api.corrections_list(shop).corrections[0].retrieved_count == 4 + len(saved)


@pytest.mark.skipif(os.name != "posix", reason="a pseudo-terminal")
def test_only_a_terminal_gets_a_progress_bar(lived_in, cli):
    assert cli("dream", "--dry-run").stderr == ""
    screen, terminal = os.openpty()
    subprocess.run([script("agent-recall"), "dream"], stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    lines = os.read(screen, 65536).decode().split("\r")
    os.close(screen)
    os.close(terminal)
    assert any(re.match(r"Dreaming \[#+-+\] contradictions", line) for line in lines)
    assert lines[-2].isspace()
