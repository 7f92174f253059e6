"""Shows the decisions, fixes and skills that name a file, when an agent first touches it.

A memory names a file by its path or by an end of it, such as `billing/totals.py`. A name that many folders
have, such as `index.ts`, needs its folder.
"""

import os
import re

from agent_recall_core.loop import Session
from agent_recall_core.loop.notes import BRIEFING
from agent_recall_core.store import layout
from agent_recall_core.text.lines import fingerprint
from agent_recall_layers.palace import paths
from agent_recall_rules.guards.call import ToolCall

_KINDS = ("decision", "bug_fix")
_MOST_IN_A_SESSION, _MOST_AT_ONCE = 6, 2
_MOST_FILES_OF_A_CALL = 5
_CANDIDATES = 40
_LONGEST = 300
# Many folders have one of these, so its bare name means the one at the top.
_COMMON_NAMES = frozenset(
    "__init__ __main__ index main mod lib readme package page layout route types conftest".split()  # noqa: SIM905
)
_MAX_SKILLS = 2


def notes_for(session: Session, call: ToolCall) -> list[str]:
    """Lines on the memories that name the call's files. A compaction renews each agent's budget."""
    agent = session.event.agent
    shown = [each for who, each in session.notes.all("file_note", since=(BRIEFING,)) if who == agent]
    room = min(_MOST_AT_ONCE, _MOST_IN_A_SESSION - len(shown))
    if room <= 0 or not os.path.isdir(os.path.join(session.root, layout.INDEX)):
        return []
    known = shown + [each for who, each in session.notes.all("fix_shown", since=(BRIEFING,)) if who == agent]
    lines: list[str] = []
    for path in _first_touched(session, call):
        for memory_id, line in _memories_naming(session, path).items():
            if memory_id not in known and len(lines) < room:
                known.append(memory_id)
                lines.append(line)
                session.note("file_note", [agent, memory_id])
    return lines


def is_named(path: str, text: str) -> bool:
    """Whether the text has the file's path from the top of the project, or an end of that path."""
    name = path.rpartition("/")[2]
    is_common = name.partition(".")[0].lower() in _COMMON_NAMES
    for before, after in re.findall(rf"([\w./@-]*){re.escape(name)}(\.?[\w/-]*)", text, re.ASCII):
        mention = (before + name).removeprefix("./")
        if after not in ("", "."):
            continue
        if mention == path or (mention.startswith("/") and mention.endswith(f"/{path}") and "/" in path):
            return True
        if path.endswith(f"/{mention}") and (mention != name or not is_common):
            return True
    return False


def skills_for(session: Session, call: ToolCall) -> str:
    """Context for the model, or "". Each agent is told a skill once in a session."""
    project = session.place.slug
    if not os.path.isdir(os.path.join(session.root, paths.skills(project))):
        return ""
    from agent_recall_core.text.fence import fence
    from agent_recall_layers.palace import skills
    from agent_recall_layers.sync.storage import MergingStorage

    # Read without `session.memory`, which would load the plugins on every tool call.
    known = skills.load(MergingStorage(session.root, patience=0), project)
    agent = session.event.agent
    due = [
        skill
        for skill in known
        if any(skill.covers(effect.location) for effect in call.files)
        and [agent, skill.id] not in session.notes.all("skill")
    ][:_MAX_SKILLS]
    for skill in due:
        session.note("skill", [agent, skill.id])
    return fence("\n".join(skill.line() for skill in due)) if due else ""


def _first_touched(session: Session, call: ToolCall) -> list[str]:
    touched = session.notes.all("touched", since=(BRIEFING,))
    fresh = []
    for effect in call.files[:_MOST_FILES_OF_A_CALL]:
        depth = len(effect.location.inside or ())
        path = "/".join(effect.location.path.split("/")[-depth:]) if depth else ""
        # A name such as `build` is an ordinary word too, and `Makefile` is not.
        is_distinctive = "." in path or "/" in path or path.endswith("file")
        mark = fingerprint(f"{session.event.agent} {path}")
        if is_distinctive and mark not in touched and not os.path.isdir(effect.location.path):
            touched.append(mark)
            session.note("touched", mark)
            fresh.append(path)
    return fresh


def _memories_naming(session: Session, path: str) -> dict[str, str]:
    """A line for each by its id, the newest first."""
    from agent_recall_core.text.tokens import terms
    from agent_recall_layers.ambient import saved

    name = path.rpartition("/")[2]
    is_a_word = "." not in name and not name.endswith("file")
    # The name is one phrase. With its folder it is a rarer one, which brings its memories forward.
    phrases = [" ".join(terms(text)) for text in dict.fromkeys([name, "/".join(path.split("/")[-2:])])]
    found = saved.candidates(session, list(filter(None, phrases)), _KINDS, _CANDIDATES)
    return {
        passage.id: f"About {path} {saved.line(passage, _LONGEST)}"
        for passage in sorted(found, key=lambda passage: passage.date, reverse=True)
        if is_named(path, passage.text) and not (is_a_word and f"/{name}" not in passage.text)
    }
