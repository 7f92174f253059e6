"""The nightly job, against stand-ins for the schedulers: PATH holds nothing else."""

import plistlib
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from agent_recall_core import api

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")

ANALYZE, CAT = shutil.which("systemd-analyze"), shutil.which("cat")
STAND_INS = {
    "crontab": f"""
        if [ "$1" = - ]; then {CAT} > "$HOME/table"
        elif [ -f "$HOME/table" ]; then {CAT} "$HOME/table"
        else echo "no crontab for you" >&2; exit 1; fi""",
    "systemctl": "",
    "launchctl": "",
    "schtasks": f"""
        case "$1" in
        /Create) {CAT} "$6" > "$HOME/task";;
        /Query) [ -s "$HOME/task" ];;
        /Delete) : > "$HOME/task";;
        esac""",
}
ODD = 'it\'s "100%" $HOME a\\\\b\\%c & <记忆>'


@pytest.fixture(autouse=True)
def stand_in(repo, home, monkeypatch):
    folder = home / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))

    def put(name, script=None):
        body = STAND_INS[name] if script is None else script
        (folder / name).write_text(f'#!/bin/sh\necho "$@" >> "$HOME/calls"\n{body}\n', encoding="utf-8")
        (folder / name).chmod(0o755)

    return put


@pytest.fixture
def schedule(cli, home):
    return lambda *more, **options: cli("--root", home / ODD, "dream", "--schedule", *more, **options)


def calls(home):
    return (home / "calls").read_text(encoding="utf-8").splitlines()


def test_cron_keeps_other_lines_and_its_line_dreams(stand_in, schedule, home, cli):
    stand_in("crontab")
    table, theirs = home / "table", b"MAILTO=me\n# caf\xe9\n\n0 1 * * * backup --all\n"
    table.write_bytes(theirs)
    schedule("--scheduler", "cron")
    schedule("--at", "2:05")
    [line] = table.read_bytes().removeprefix(theirs).decode().splitlines()
    command = line.removeprefix("5 2 * * * ")
    assert not re.search(r"(?<!\\)%|\\\\", command)
    subprocess.run(["/bin/sh", "-c", command.replace("\\%", "%")], check=True, env={"HOME": str(home)})
    assert len(list((home / ODD / "dreams").glob("*.md"))) == 1
    cli("dream", "--schedule", "--scheduler", "cron")
    assert "Removed" in cli("dream", "--schedule", "--remove").stdout
    assert table.read_bytes() == theirs + line.encode() + b"\n"
    schedule("--remove")
    assert table.read_bytes() == theirs


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have their own scheduler")
def test_cron_stands_in_where_systemd_does_not_run(stand_in, schedule, home):
    stand_in("crontab")
    stand_in("systemctl", "exit 1")
    assert "30 3 * * *" in schedule("--dry-run").stdout
    assert not (home / "table").exists()
    assert not (home / ODD).exists()
    schedule()
    assert (home / "table").read_text(encoding="utf-8").startswith("30 3 * * *")
    stand_in("systemctl")
    schedule("--scheduler", "systemd")
    assert (home / "table").read_bytes() == b""


def test_a_crontab_that_cannot_be_read_is_not_written(stand_in, schedule, home):
    stand_in("crontab", "echo 'Permission denied' >&2; exit 1")
    assert "Permission denied" in schedule("--scheduler", "cron", status=1).stderr
    assert calls(home) == ["-l"]


def test_systemd(stand_in, schedule, home):
    stand_in("systemctl")
    schedule("--scheduler", "systemd", "--at", "04:10")
    service, timer = units = sorted((home / ".config/systemd/user").iterdir())
    assert calls(home) == ["--user daemon-reload", f"--user enable --now {timer.name}"]
    assert "OnCalendar=*-*-* 04:10:00" in timer.read_text(encoding="utf-8")
    escaped = r"""it's \"100%%\" $$HOME a\\\\b\\%%c & <记忆>"""
    assert f'"dream" "--root" "{home}/{escaped}"\n' in service.read_text(encoding="utf-8")
    if ANALYZE:
        verified = subprocess.run([ANALYZE, "verify", *units], capture_output=True, encoding="utf-8")
        assert verified.returncode == 0
        assert service.stem not in verified.stderr
    schedule("--remove")
    assert f"--user disable --now {timer.name}" in calls(home)
    assert not any(unit.exists() for unit in units)


@pytest.mark.parametrize(("scheduler", "program"), [("systemd", "systemctl"), ("launchd", "launchctl")])
def test_a_refused_job_leaves_nothing_behind(stand_in, schedule, home, scheduler, program):
    stand_in(program, "echo 'No session' >&2; exit 1")
    assert "No session" in schedule("--scheduler", scheduler, status=1).stderr
    assert list(home.rglob("agent-recall-dream*")) == []


def test_launchd(stand_in, schedule, home):
    stand_in("launchctl")
    schedule("--scheduler", "launchd")
    [file] = (home / "Library/LaunchAgents").iterdir()
    agent = plistlib.loads(file.read_bytes())
    assert agent["ProgramArguments"][-3:] == ["dream", "--root", str(home / ODD)]
    assert agent["StartCalendarInterval"] == {"Hour": 3, "Minute": 30}
    schedule("--remove")
    assert [call.split()[0] for call in calls(home)] == ["bootstrap", "bootout"]
    assert not file.exists()


def test_task_scheduler(stand_in, schedule, home, cli):
    stand_in("schtasks")
    schedule("--scheduler", "schtasks")
    task = ElementTree.parse(home / "task")
    assert task.findtext(".//{*}Arguments") == f'dream --root "{home}/' + ODD.replace('"', '\\"') + '"'
    assert task.findtext(".//{*}StartBoundary").endswith("T03:30:00")
    assert "Removed" in schedule("--remove").stdout
    assert "There is no" in schedule("--remove", "--scheduler", "schtasks").stdout
    refused = cli("--root", home / "%PATH%", "dream", "--schedule", "--scheduler", "schtasks", status=1)
    assert "%PATH%" in refused.stderr


def test_a_removed_job_is_not_overdue(stand_in, cli, shop, days_ago):
    stand_in("crontab")
    cli("dream", "--schedule", "--scheduler", "cron")
    with days_ago(-4):
        assert "overdue" in api.session_start(shop).health
    cli("dream", "--schedule", "--remove")
    with days_ago(-4):
        assert api.session_start(shop).health == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--remove"], "--schedule"),
        (["--schedule", "--at", "25:00"], "time of day"),
        (["--schedule", "--scheduler", "at"], "cron, systemd"),
        (["--schedule", "--scheduler", "cron"], "crontab is not on PATH"),
        (["--schedule", "--root", "a\nb"], "control character"),
    ],
)
def test_bad_input_is_named(cli, arguments, cause):
    assert cause in cli("dream", *arguments, status=1).stderr
