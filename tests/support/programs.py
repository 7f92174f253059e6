"""Drives the installed programs as a user and as Claude Code would."""

import atexit
import json
import shutil
import subprocess
import sysconfig
import tempfile
import uuid
from functools import cache
from pathlib import Path

from support import in_process

TIMEOUT = 120


def script(name):
    path = shutil.which(name, path=sysconfig.get_path("scripts"))
    assert path, f"{name} is not installed in this environment"
    return path


def run(*command, **options):
    """The output of a program that must succeed."""
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    return subprocess.run(
        ["git", *identity, *arguments], cwd=folder, check=True, capture_output=True, encoding="utf-8"
    ).stdout


def make_repository(folder, remote=None):
    folder.mkdir(parents=True)
    # Without the files' times, which tell one repository from another.
    shutil.copytree(_empty_git_folder(), folder / ".git", copy_function=shutil.copyfile)
    if remote:
        git(folder, "remote", "add", "origin", remote)
    return folder


@cache
def _empty_git_folder():
    """A copy takes a quarter of the time of `git init`."""
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    git(folder, "init", "-q", "-b", "main")
    for sample in folder.glob(".git/hooks/*.sample"):
        sample.unlink()
    return folder / ".git"


class Cli:
    def __call__(self, *arguments, stdin="", status=0, cwd=None):
        command = [script("agent-recall"), *map(str, arguments)]
        if in_process.can_run(command):
            done = in_process.run(command, stdin=stdin, cwd=cwd, timeout=TIMEOUT)
        else:
            done = subprocess.run(
                command, input=stdin, cwd=cwd, capture_output=True, encoding="utf-8", timeout=TIMEOUT
            )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self("--json", *arguments, **options).stdout)


class Answer:
    """A hook's output."""

    def __init__(self, done):
        self.raw = json.loads(done.stdout) if done.stdout else {}
        self.stderr = done.stderr
        specific = self.raw.get("hookSpecificOutput", {})
        self.notice = self.raw.get("systemMessage", "")
        self.context = specific.get("additionalContext", "")
        self.decision = specific.get("permissionDecision")
        self.reason = specific.get("permissionDecisionReason", "")
        self.hold = self.raw["reason"] if self.raw.get("decision") == "block" else ""


class ClaudeSession:
    """One session's hook events, and its transcript."""

    def __init__(self, cwd, transcripts):
        self.id = str(uuid.uuid4())
        self.cwd = cwd
        self.transcript = transcripts / f"{self.id}.jsonl"
        self.turn = ""

    def send(self, event, **fields):
        payload = {
            "hook_event_name": event,
            "session_id": self.id,
            "cwd": str(self.cwd),
            "transcript_path": str(self.transcript),
            "prompt_id": self.turn,
            **fields,
        }
        # Run from elsewhere: the project must come from the payload.
        return Answer(
            Cli()("hook", "--client", "claude-code", stdin=json.dumps(payload), cwd=self.transcript.parent)
        )

    def start(self, source="startup"):
        return self.send("SessionStart", source=source)

    def prompt(self, text, **fields):
        self.turn = str(uuid.uuid4())
        return self.send("UserPromptSubmit", prompt=text, **fields)

    def attempt(self, command=None, tool="Bash", agent_id="", **arguments):
        """Send PreToolUse. `ran` then reports the same call as done."""
        given = {"command": command} if command else arguments
        self.call = {
            "tool_name": tool,
            "tool_input": given,
            "tool_use_id": uuid.uuid4().hex,
            "agent_id": agent_id,
        }
        return self.send("PreToolUse", **self.call)

    def ran(self, **response):
        return self.send("PostToolUse", **self.call, tool_response=response)

    def run(self, command, *, fails=False, stdout=""):
        """A command that no guard stops."""
        assert self.attempt(command).decision is None
        if fails:
            return self.send("PostToolUseFailure", **self.call, error="Exit code 1")
        return self.ran(stdout=stdout)

    def edit(self, path):
        """An edit that no guard stops."""
        change = {"file_path": str(self.cwd / path), "old_string": "a", "new_string": "b"}
        assert self.attempt(tool="Edit", **change).decision is None
        return self.ran()

    def stop(self, reply="", *, again=False, **fields):
        return self.send("Stop", stop_hook_active=again, last_assistant_message=reply, **fields)

    def end(self):
        return self.send("SessionEnd", reason="other")

    def record(self, kind, content, **fields):
        """Append a line to the transcript."""
        row = {
            "type": kind,
            "uuid": str(uuid.uuid4()),
            "cwd": str(self.cwd),
            "timestamp": "2026-01-05T10:00:00Z",
        }
        row |= {"message": {"role": kind, "content": content}, **fields}
        with self.transcript.open("a", encoding="utf-8") as file:
            file.write(json.dumps(row) + "\n")

    def reject(self, command, feedback):
        """The user turns a call down, and types why. No hook carries that."""
        self.record_call(command=command)
        self.attempt(command)
        result = [{"type": "tool_result", "tool_use_id": "t1", "content": "Rejected", "is_error": True}]
        self.record("user", result, toolDenialKind="user-rejected", userFeedback=feedback)

    def record_call(self, tool="Bash", **arguments):
        self.record(
            "assistant", [{"type": "tool_use", "id": uuid.uuid4().hex, "name": tool, "input": arguments}]
        )
