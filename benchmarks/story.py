"""Plays fifty sessions in five projects: the user's side through the hooks, the agent's through the SDK."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent_recall_core.api import SessionSaved, fence
from agent_recall_core.loop import HookEvent, respond
from agent_recall_sdk import AgentRecall

SCRIPT = tomllib.loads((Path(__file__).parent / "data" / "story.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Played:
    script: dict[str, Any]
    briefing: str
    """What the session-start hook gave the model."""
    beside_prompt: str
    """What the prompt hook gave it."""
    answers: list[str]
    """The cards that came back for what it saved."""
    saved: SessionSaved
    own_notes: str
    """The markdown of this project and the global layers, as the session found it."""
    all_notes: str
    """The same, with every other project's."""


def play(scratch: Path) -> list[Played]:
    """The store is `scratch/store`, and each project a repository beside it."""
    sessions = SCRIPT["session"]
    return [_play_session(scratch, f"session-{number}", script) for number, script in enumerate(sessions, 1)]


def _play_session(scratch: Path, session: str, script: dict[str, Any]) -> Played:
    root, repository = scratch / "store", scratch / script["project"]
    (repository / ".git").mkdir(parents=True, exist_ok=True)

    def hook(kind: str, prompt: str = "") -> str:
        event = HookEvent(kind, "claude-code", session, str(repository), prompt=prompt)
        return respond(event, str(root)).context

    own_notes, all_notes = _notes(root, script["project"]), _notes(root)
    briefing, beside_prompt = hook("session_start"), hook("prompt", script["prompt"])
    with AgentRecall(root=root, cwd=repository) as memory:
        remembered = [memory.remember(script["note"])] if "note" in script else []
        lessons = [script["lesson"]] if "lesson" in script else []
        saved = memory.session_end(script["summary"], lessons, script["next"])
    hook("session_end")
    # Cards name files, and a scratch folder's path is longer than a real store's.
    answers = [
        fence(each.card()).replace(str(root), "/home/dev/.agent-recall") for each in (*remembered, saved)
    ]
    return Played(script, briefing, beside_prompt, answers, saved, own_notes, all_notes)


def _notes(root: Path, project: str = "") -> str:
    """Without `awareness.md`, which only repeats the insights."""
    folders = [root / "projects" / project, root / "insights", root / "corrections"]
    return "\n".join(file.read_text("utf-8") for folder in folders for file in sorted(folder.rglob("*.md")))
