"""Tells the prompts that a person typed from those that an agent or a hook wrote."""

import os

from agent_recall_core.store import files, layout, version
from agent_recall_core.text.fence import OPEN
from agent_recall_core.text.lines import fingerprint
from agent_recall_rules.handlers import turn
from agent_recall_rules.handlers.session import Session

CAPTURE_HEADLESS = "AGENT_RECALL_CAPTURE_HEADLESS"
# For the whole store, since a scheduled prompt may fire in a later session.
_WRITTEN = f"{layout.LOCAL}/agent-prompts"
_REMEMBERED_BYTES = 100_000


def note_agents_prompt(session: Session) -> None:
    """What an agent schedules or delegates may come back as a prompt, with no sign of who wrote it."""
    if session.event.tool == "WebFetch":
        return
    try:
        version.initialise(session.root)
        mark = _mark(session.event.arguments["prompt"])
        files.append_lines(os.path.join(session.root, _WRITTEN), [mark], durable=False)
    except OSError as error:
        session.report("keeping session notes", error)


def is_written_by_a_machine(session: Session) -> bool:
    prompt = session.event.prompt
    if OPEN in prompt and turn.notes(session, "held"):  # Some clients send our reason back.
        return True
    if session.notes.last("task_follows", False):
        session.note("task_follows", False)
        return True
    return _mark(prompt).encode() in files.read_from(os.path.join(session.root, _WRITTEN), -_REMEMBERED_BYTES)


def may_set_rules(session: Session) -> bool:
    """A script's prompt is about its own run."""
    return not session.event.is_headless or os.environ.get(CAPTURE_HEADLESS, "") not in ("", "0")


def _mark(prompt: str) -> str:
    return fingerprint(" ".join(prompt.split()))
