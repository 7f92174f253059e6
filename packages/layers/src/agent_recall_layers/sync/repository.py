"""Git as `sync` runs it: with no need of an identity, and without the settings that would alter a store."""

import os
import subprocess
import sys

from agent_recall_core.api import AgentRecallError, redact
from agent_recall_core.text.lines import one_line
from agent_recall_rules import git_commands

_SECONDS = 600
_SETTINGS = (
    "commit.gpgSign=false",
    "core.autocrlf=false",
    f"core.excludesFile={os.devnull}",
    "core.fsmonitor=",
    "gc.autoDetach=false",
    "maintenance.autoDetach=false",
    "merge.directoryRenames=true",  # New memories follow a renamed project.
    "merge.verifySignatures=false",
    "user.email=agent-recall@localhost",
    "user.name=AgentRecall",
)


class GitError(AgentRecallError):
    """Its message is what git said."""


class Repository:
    def __init__(self, folder: str, lock: int | None = None) -> None:
        """Git holds the `lock` too, so that the next sync waits for a git that outlives this process."""
        self.folder = folder
        self.lock = lock

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        environment = git_commands.environment()
        environment["GIT_LITERAL_PATHSPECS"] = "1"
        if not sys.stderr.isatty():
            environment["GIT_TERMINAL_PROMPT"] = "0"
        options = [word for each in _SETTINGS for word in ("-c", each)]
        try:
            done = subprocess.run(
                ["git", "-C", self.folder, *options, *arguments],
                input=stdin,
                capture_output=True,
                env=environment,
                timeout=_SECONDS,
                pass_fds=[self.lock] if self.lock is not None and os.name == "posix" else [],
            )
        except subprocess.TimeoutExpired:
            raise GitError(f"git {arguments[0]} did not end in {_SECONDS // 60} minutes") from None
        if done.returncode:
            said = (done.stderr or done.stdout).decode(errors="replace").splitlines()
            cause = " ".join(line for line in said if not line.startswith("hint:"))
            raise GitError(one_line(redact(cause), 400).rstrip(".") or f"git {arguments[0]} failed")
        return done.stdout

    def text(self, *arguments: str, stdin: bytes = b"") -> str:
        return os.fsdecode(self.run(*arguments, stdin=stdin)).strip()

    def text_or_empty(self, *arguments: str) -> str:
        """For a command that fails when what it asks about is not there."""
        try:
            return self.text(*arguments)
        except GitError:
            return ""

    def fields(self, *arguments: str) -> list[str]:
        """The output of a command that was given `-z`."""
        return os.fsdecode(self.run(*arguments)).split("\0")[:-1]

    def head(self) -> str:
        return self.text_or_empty("rev-parse", "--verify", "--quiet", "HEAD")

    def changed(self, old: str, new: str) -> list[str]:
        """The paths that differ between two commits. Without an old one, all of the new."""
        if not old:
            return self.fields("ls-tree", "-r", "-z", "--name-only", new)
        return self.fields("diff-tree", "-r", "-z", "--name-only", "--no-renames", old, new)

    def contains(self, commit: str, ancestor: str) -> bool:
        return self.text_or_empty("merge-base", commit, ancestor) == ancestor

    def stage(self, path: str, blob: str) -> None:
        self.run("update-index", "--add", "--cacheinfo", "100644", blob, path)
