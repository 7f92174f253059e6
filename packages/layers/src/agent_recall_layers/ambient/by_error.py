"""Shows the fix for an error when a call fails with it."""

import os

from agent_recall_core.index import database
from agent_recall_core.loop import Session
from agent_recall_core.loop.notes import BRIEFING
from agent_recall_core.store import layout
from agent_recall_core.text.tokens import keywords
from agent_recall_core.types.search import Passage
from agent_recall_layers.ambient import matching, saved
from agent_recall_layers.ambient.words import EMPTY, FILE, NAME, RARE, Word, words_of

# `remember` files "When you see X, run Y" as a note, and a fix with its reason as a decision or an insight.
_KINDS = ("bug_fix", "note", "decision", "insight", "repair")
_MOST_TERMS = 24
_CANDIDATES = 10
_LONGEST_FIX = 480


def fix_for(session: Session, error: list[str]) -> str:
    """A line for the agent, unless it has had that fix since its context was last cleared."""
    lines = [words_of(line) for line in error]
    spellings = (word.spelling for line in lines for word in line if word.role != EMPTY)
    terms = keywords(" ".join(spellings))[:_MOST_TERMS]
    if not terms or not os.path.isdir(session.root):
        return ""
    if not os.path.isfile(database.file_in(os.path.join(session.root, layout.INDEX))):
        session.memory.store.index.refresh()
    ranked = [
        (not layout.is_exchange(passage.path), evidence, passage.date, passage)
        for passage in saved.candidates(session, terms, _KINDS, _CANDIDATES)
        if (evidence := _evidence(lines, passage))
    ]
    if not ranked:
        return ""
    *_, best = max(ranked, key=lambda each: each[:-1])
    mark = [session.event.agent, best.id]
    if mark in session.notes.all("fix_shown", since=(BRIEFING,)):
        return ""
    session.note("fix_shown", mark)
    return f"This error was met before {saved.line(saved.whole(session, best), _LONGEST_FIX)}"


def _evidence(lines: list[list[Word]], passage: Passage) -> float:
    text = passage.text if passage.text.startswith(passage.title[:40]) else f"{passage.title}\n{passage.text}"
    lowered = text.lower()
    # Reading a text as words is slow, and most candidates lack the error's subject.
    is_possible = any(all(opening in lowered for opening in _openings(line)) for line in lines)
    return matching.evidence(lines, words_of(text)) if is_possible else 0.0


def _openings(line: list[Word]) -> list[str]:
    """How each word opens that a matching text must have: the line's names, or else its rare words."""
    if any(word.role in (NAME, FILE) for word in line):
        return [word.spelling[:4].lower() for word in line if word.role == NAME]
    return [word.stem[:-1][:4] for word in line if word.role == RARE]
