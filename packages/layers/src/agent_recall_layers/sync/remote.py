"""The repository that the machines share: choosing it, fetching from it and pushing to it."""

import json
import os

from agent_recall_core.api import AgentRecallError, InputError, StoreError, redact
from agent_recall_core.store import version
from agent_recall_layers.sync.repository import GitError, Repository

# What a hosting service puts into a new repository.
_INITIAL_FILES = ("readme", "license", "licence", ".gitignore", ".gitattributes")
_SAFE = "Your memories are safe on this machine."


class Remote:
    def __init__(self, folder: str, url: str | None) -> None:
        # Without the lock: ssh and git's credential cache may leave a process behind.
        self._git = Repository(folder)
        self._branch = self._git.text_or_empty("symbolic-ref", "--short", "HEAD")
        self._name = self._git.text_or_empty("config", f"branch.{self._branch}.remote") or "origin"
        self._known_url = self._git.text_or_empty("config", f"remote.{self._name}.url")
        self._url = os.path.abspath(url) if url and os.path.exists(url) else url or self._known_url
        self._ref = (
            self._git.text_or_empty("config", f"branch.{self._branch}.merge") or f"refs/heads/{self._branch}"
        )
        if not self._url:
            raise InputError("The store has no remote yet. Give a private repository: agent-recall sync URL")

    def __str__(self) -> str:
        return redact(self._url)

    def fetch(self) -> str:
        """The remote's last commit; empty if it has none. A URL is kept once it has proved to be right."""
        try:
            commit = self._fetch()
        except GitError as error:
            again = "agent-recall sync" if self._url == self._known_url else "agent-recall sync URL"
            raise AgentRecallError(
                f"Cannot reach {self} ({error}). {_SAFE} Check the network and the URL, then run `{again}`."
            ) from None
        if commit:
            self._check(commit)
        self._remember()
        return commit

    def push(self) -> None:
        self._git.run("push", "--quiet", "--", self._name, f"HEAD:{self._ref}")

    def refusal(self, error: GitError) -> AgentRecallError:
        return AgentRecallError(
            f"{self} refused the push ({error}). {_SAFE} "
            "Check that you may push to it, then run `agent-recall sync`."
        )

    def _fetch(self) -> str:
        listed = self._git.text("ls-remote", "--symref", "--", self._url, "HEAD", "refs/heads/*")
        rows = [line.split() for line in listed.splitlines()]
        branches = [row[1] for row in rows if len(row) == 2 and row[1] != "HEAD"]
        default = [row[1] for row in rows if row[0] == "ref:"]
        present = [ref for ref in (self._ref, *default, *branches) if ref in branches]
        if not present:
            return ""
        self._ref = present[0]
        self._git.run("fetch", "--quiet", "--no-tags", "--no-auto-gc", "--", self._url, self._ref)
        return self._git.text("rev-parse", "FETCH_HEAD")

    def _check(self, commit: str) -> None:
        """Refuse a repository that holds no store: a wrong URL must not publish memories beside code."""
        names = self._git.fields("ls-tree", "-z", "--name-only", commit)
        if all(name.lower().startswith(_INITIAL_FILES) for name in names):
            return
        try:
            found = int(json.loads(self._git.run("cat-file", "blob", f"{commit}:store.json"))["format"])
        except (GitError, ValueError, TypeError, KeyError):
            raise InputError(
                f"{self} holds something other than an AgentRecall store, so nothing was sent. "
                "Give an empty private repository, or the one that your other machine uses."
            ) from None
        if found > version.FORMAT:
            raise StoreError(
                f"The store at {self} has the newer format {found}. Upgrade AgentRecall to sync."
            )

    def _remember(self) -> None:
        if self._url != self._known_url:
            self._git.run("remote", "set-url" if self._known_url else "add", "--", self._name, self._url)
            self._known_url = self._url
        self._git.run("config", f"branch.{self._branch}.remote", self._name)
        self._git.run("config", f"branch.{self._branch}.merge", self._ref)
