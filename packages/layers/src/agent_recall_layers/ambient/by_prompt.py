"""Ambient recall: beside a prompt, the few memories and skills that clearly bear on it, and else nothing.

A passage is shown if it shares two words with the prompt, the shared terms are too rare to be a
coincidence, and it fits: `feedback * shared / sqrt(prompt's words * min(passage's words, 40))` reaches
`_GOOD_FIT`. Only the passages with the rarest shared terms are tested, and the index is read as it stands,
which bounds the work in any store. The next prompt counts as a weak rating of what was shown.
"""

from contextlib import closing

from agent_recall_core.errors import StoreError
from agent_recall_core.index.lookup import Indexed, Lookup
from agent_recall_core.loop import Reply, Session
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.tokens import keywords, stems_of
from agent_recall_core.types.search import Passage, Query
from agent_recall_layers.ambient import rare_terms, saved
from agent_recall_layers.search import ratings
from agent_recall_rules.handlers.session import Session as RulesSession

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
_CHATTER = """add make get let want need look see try use go ahead now next new ok okay yes no not dont
    thanks good great help work thing way continue done out up one more like know think show tell change
    fix code file 帮我 请你 可以 继续 好的 谢谢 看看 现在 需要 这里 那个 一个 如何"""


def on_prompt(session: Session) -> Reply | None:
    rules_session = session.shared(RulesSession)
    if rules_session.users_words is None:
        return None
    _rate_last_shown(session, rules_session.users_words, states_a_rule=rules_session.is_corrected)
    return Reply(recalled="\n".join(_recall(session, rules_session.users_words)))


def _recall(session: Session, prompt: str) -> list[str]:
    """A line for each memory and skill to show."""
    chatter, in_prompt = set(stems_of(_CHATTER.split())), keywords(prompt[:4000])
    terms = [term for term in in_prompt if term not in chatter][:_MOST_TERMS]
    if not terms:
        return []
    projects = saved.projects_in_view(session)
    try:
        with closing(Lookup(session.root)) as lookup:
            matches = rare_terms.matches(lookup, terms, projects, _SKIPPED_KINDS)
            rated = ratings.weights(lookup, (match.passage.id for match in matches), terms)
            last_entry = lookup.latest(1, kind="journal", project=session.place.slug) if matches else []
            has_skills = lookup.has_label("skill", in_prompt, projects)
    except StoreError:
        return []
    seen = set(session.notes.all("recalled")[-_SHOWN_AGAIN_AFTER:])
    fits = {match: matches[match] * rated[match.passage.id] for match in matches}
    briefed = [entry.path for entry in last_entry]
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


def _rate_last_shown(session: Session, prompt: str, *, states_a_rule: bool) -> None:
    """Count this prompt as a weak rating of what the last one brought up: a bad one if it corrects."""
    unrated = session.notes.last("unrated", None)
    if not unrated or (session.event.turn and unrated["turn"] == session.event.turn):
        return
    from agent_recall_layers.exchanges.doubt import is_objection

    useful = not states_a_rule and not is_objection(prompt)
    events = [
        ratings.implied(memory_id, useful, signature, session.place.slug, session.event.session)
        for memory_id, signature in unrated["signatures"].items()
    ]
    session.note("unrated", None)
    session.append(events)


def _memories(
    session: Session, matches: list[Indexed], projects: list[str], seen: set[str]
) -> dict[str, str]:
    """A line for each of the best matches, unless it was shown already. No weaker one takes its place."""
    lines: dict[str, str] = {}
    texts = set()
    for match in matches:
        if len(lines) == _MOST_MEMORIES:
            break
        is_users_prompts = match.passage.kind == "journal" and match.source == "transcript"
        if is_users_prompts or saved.stamp_now(session, match.passage.path) != match.stamp:
            continue
        shown = _current(session, match.passage, projects)
        if shown and shown.text not in texts:
            texts.add(shown.text)
            lines.setdefault(shown.id, f"Related memory {saved.label(shown)}{one_line(shown.text, 300)}")
    return {memory_id: line for memory_id, line in lines.items() if memory_id not in seen}


def _current(session: Session, passage: Passage, projects: list[str]) -> Passage | None:
    if passage.status != "superseded":
        return passage
    store = session.memory.store
    found = store.index.current(passage, Query("", projects))
    return found if found and store.storage.stamp(found.path) is not None else None


def _skills(session: Session, prompt: str, seen: set[str]) -> dict[str, str]:
    from agent_recall_layers.palace import skills

    matching = skills.matching(session.memory, prompt)[:_MOST_SKILLS]
    return {skill.id: one_line(skill.line(), 600) for skill in matching if skill.id not in seen}
