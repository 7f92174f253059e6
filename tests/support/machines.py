"""Two machines, each with a copy of the store, that sync with plain git."""

from pathlib import Path

from agent_recall_core.loop import HookEvent, respond
from agent_recall_sdk import AgentRecall
from support.programs import git, make_repository

REMOTE = "https://example.com/acme/shop.git"


class Machine:
    """A copy of the store, and a checkout of the project at a path of its own."""

    def __init__(self, home, name, remote=REMOTE):
        self.name, self.root = name, home / name / "store"
        self.checkout = make_repository(home / name / "shop", remote)
        self.memory = AgentRecall(root=self.root, cwd=self.checkout)
        self.events = 0

    def hook(self, kind, **fields):
        self.events += 1
        session = f"{self.name} {self.events}"
        return respond(HookEvent(kind, "claude-code", session, str(self.checkout), **fields), str(self.root))

    def stops(self, command):
        return self.hook("pre_tool", tool="Bash", arguments={"command": command}).decision == "deny"

    def commit(self):
        git(self.root, "add", "-A")
        git(self.root, "commit", "-q", "--allow-empty", "-m", self.name)

    def pull(self, other, how="--no-rebase"):
        git(self.root, "pull", "-q", how, "--allow-unrelated-histories", other.root, "main")
        self.memory.close()  # As for the next command. A running program may take two seconds to see it.

    def rule(self, text):
        [row] = [row for row in self.memory.corrections_list().corrections if row.rule == text]
        return self.memory.corrections_show(row.id)

    def texts(self, query):
        """The whole of each file that a recall finds."""
        paths = (Path(hit.path) for hit in self.memory.recall(query, 50).results)
        return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def share(first, second):
    git(first.root, "init", "-q", "-b", "main")
    first.commit()
    git(first.root, "clone", "-q", first.root, second.root)


def sync(first, second, how="--no-rebase"):
    first.commit()
    second.commit()
    first.pull(second, how)
    second.pull(first, how)
