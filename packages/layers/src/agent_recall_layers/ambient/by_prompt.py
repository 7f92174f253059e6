"""Ambient recall: beside a prompt, the few memories and skills that clearly bear on it, and else nothing.

A passage is shown if it shares two words with the prompt, the shared terms are too rare to be a
coincidence, and it fits: `feedback * shared / sqrt(prompt's words * min(passage's words, 40))` reaches
`_GOOD_FIT`. Only the passages with the rarest shared terms are tested, and the index is read as it stands,
which bounds the work in any store. The next prompt counts as a weak rating of what was shown.
"""

from __future__ import annotations

import os
from contextlib import closing
from typing import TYPE_CHECKING

from agent_recall_core.errors import StoreError
from agent_recall_core.index.lookup import Indexed, Lookup
from agent_recall_core.loop import Reply, Session
from agent_recall_core.store import files, layout
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.tokens import keywords
from agent_recall_layers.ambient import rare_terms
from agent_recall_layers.search import ratings
from agent_recall_rules.handlers.session import Session as RulesSession

if TYPE_CHECKING:
    from agent_recall_core.types.search import Passage

_MOST_MEMORIES = 2
_MOST_SKILLS = 2
_GOOD_FIT = 0.22
_MOST_TERMS = 32
# What was shown is held back until this many other things have been.
_SHOWN_AGAIN_AFTER = 20
# These reach the agent in other ways, only point elsewhere, or take too long to check for staleness.
_SKIPPED_KINDS = (
    "correction",
    "skill",
    "identity",
    "awareness",
    "check",
    "rollup",
    "room",
    "digest",
    "exchange",
    "repair",
)
# Words of any request, which say nothing of its subject.
_CHATTER = """add make get let want need look see try use go ahead now next new ok okay yes no not don't
    thanks good great help work thing way continue done out up one more like know think show tell change
    fix code file 帮我 请你 可以 继续 好的 谢谢 看看 现在 需要 这里 那个 一个 如何"""
_OBJECTIONS = (
    *("no,", "no.", "no!", "nope", "wrong", "not that", "not what", "that's wrong", "that's not"),
    *("that is wrong", "that is not", "不对", "不是", "错了"),
)


def on_prompt(session: Session) -> Reply | None:
    heard = session.shared(RulesSession)
    if heard.users_words is None:
        return None
    rate_last_shown(session, heard.users_words, heard.is_corrected)
    return Reply(recalled="\n".join(recall(session, heard.users_words)))


def recall(session: Session, prompt: str) -> list[str]:
    """A line for each memory and skill to show."""
    chatter = set(keywords(_CHATTER))
    terms = [term for term in keywords(prompt[:2000]) if term not in chatter][:_MOST_TERMS]
    if not terms:
        return []
    projects = [session.place.slug, *([] if session.settings.clean_slate else [layout.GLOBAL])]
    try:
        with closing(Lookup(session.root)) as lookup:
            briefed = [entry.path for entry in lookup.latest(1, kind="journal", project=session.place.slug)]
            matches = rare_terms.matches(lookup, terms, projects, _SKIPPED_KINDS)
            rated = ratings.weights(lookup, (match.passage.id for match in matches), terms)
            has_skills = lookup.has_label("skill", keywords(prompt[:4000]), projects)
    except StoreError:
        return []
    seen = set(session.notes.all("recalled")[-_SHOWN_AGAIN_AFTER:])
    fits = {match: matches[match] * rated[match.passage.id] for match in matches}
    good = [match for match in matches if fits[match] >= _GOOD_FIT and match.passage.path not in briefed]
    good.sort(key=lambda match: (fits[match], match.passage), reverse=True)
    memories = _memories(session, good, projects, seen)
    skills = _skills(session, prompt, seen) if has_skills else {}
    for memory_id in (*memories, *skills):
        session.note("recalled", memory_id)
    if memories:
        signatures = {memory_id: ratings.signature(memory_id, terms) for memory_id in memories}
        session.note("unrated", {"turn": session.event.turn, "signatures": signatures})
    return [*memories.values(), *skills.values()]


def rate_last_shown(session: Session, prompt: str, states_a_rule: bool) -> None:
    """Count this prompt as a weak rating of what the last one brought up: a bad one if it corrects."""
    unrated = session.notes.last("unrated", None)
    if not unrated or (session.event.turn and unrated["turn"] == session.event.turn):
        return
    useful = not states_a_rule and not prompt.lstrip().lower().replace("’", "'").startswith(_OBJECTIONS)
    events = [
        ratings.implied(memory_id, useful, signature, session.place.slug, session.event.session)
        for memory_id, signature in unrated["signatures"].items()
    ]
    session.note("unrated", None)
    session.append(events)


def _memories(
    session: Session, matches: list[Indexed], projects: list[str], seen: set[str]
) -> dict[str, str]:
    """Those of the best matches that are new to the session. A repeated prompt brings up no weaker ones."""
    lines: dict[str, str] = {}
    texts = set()
    for match in matches:
        if len(lines) == _MOST_MEMORIES:
            break
        shown = _current(session, match.passage, projects) if _can_be_shown(session, match) else None
        if shown and shown.text not in texts:
            texts.add(shown.text)
            title = "" if shown.text.startswith(shown.title.rstrip("…")) else f"{one_line(shown.title, 80)}: "
            label = f"{shown.kind.replace('_', ' ')} {one_line(shown.id, 40)}, {shown.date}"
            lines.setdefault(shown.id, f"Related memory ({label}): {title}{one_line(shown.text, 300)}")
    return {memory_id: line for memory_id, line in lines.items() if memory_id not in seen}


def _can_be_shown(session: Session, match: Indexed) -> bool:
    """Not if its file has changed since it was indexed, nor if it merely records the user's own prompts."""
    if match.passage.kind == "journal" and match.source == "transcript":
        return False
    try:  # Opening the storage takes milliseconds, so it is asked only about what is no plain file.
        return files.stamp(os.stat(os.path.join(session.root, match.passage.path))) == match.stamp
    except OSError:
        return session.memory.store.storage.stamp(match.passage.path) == match.stamp


def _current(session: Session, passage: Passage, projects: list[str]) -> Passage | None:
    if passage.status != "superseded":
        return passage
    from agent_recall_core.types.search import Query

    store = session.memory.store
    found = store.index.current(passage, Query("", projects))
    return found if found and store.storage.stamp(found.path) is not None else None


def _skills(session: Session, prompt: str, seen: set[str]) -> dict[str, str]:
    from agent_recall_layers.palace import skills

    matching = skills.matching(session.memory, prompt)[:_MOST_SKILLS]
    return {skill.id: one_line(skill.line(), 600) for skill in matching if skill.id not in seen}
