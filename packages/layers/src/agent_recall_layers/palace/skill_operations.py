"""Writing skills, finding them, and saying whether they worked."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from agent_recall_core import arguments
from agent_recall_core.api import Event, InputError, Memory, NotFoundError, Query, Result
from agent_recall_core.results import rows
from agent_recall_core.text.lines import one_line
from agent_recall_layers.palace import audit, entries, forms, fsrs, paths, skills
from agent_recall_layers.search.keyword import rank_by_keywords

SOURCES = ("manual", "promoted_from_correction", "promoted_from_pipeline", "auto_reflection")


@dataclass(frozen=True)
class Skill(Result):
    id: str
    number: int
    name: str
    topic: str
    triggers: list[str]
    file_globs: list[str]
    when: str
    preconditions: list[str]
    steps: list[str]
    postconditions: list[str]
    pitfalls: list[str]
    evidence: str
    retrievability: float
    stability: float
    confirmations: int
    last_confirmed: str
    tier: str
    """`hot`, `warm`, `cool` or `archive_candidate`."""
    path: str

    def card(self) -> str:
        tier = self.tier.replace("_", " ")
        steps = [f"{number}. {step}" for number, step in enumerate(self.steps, 1)]
        lines = rows(
            ("IF", self.when),
            ("Given", "; ".join(self.preconditions)),
            *zip_longest(["THEN"], steps, fillvalue=""),
            ("Result", "; ".join(self.postconditions)),
            ("Beware", "; ".join(self.pitfalls)),
            ("Triggers", ", ".join([*self.triggers, *self.file_globs])),
            ("Strength", f"{tier} ({self.retrievability:.2f}), stable for {self.stability:g} days"),
        )
        return "\n".join([f"Skill {self.name} [{self.id}]", *lines])


@dataclass(frozen=True)
class Skills(Result):
    skills: list[Skill]

    def card(self) -> str:
        return "\n\n".join(skill.card() for skill in self.skills) or "No skills."


def skill_write(
    memory: Memory,
    name: str,
    when: str,
    steps: Sequence[str],
    *,
    triggers: Sequence[str] = (),
    file_globs: Sequence[str] = (),
    topic: str | None = None,
    preconditions: Sequence[str] = (),
    postconditions: Sequence[str] = (),
    pitfalls: Sequence[str] = (),
    evidence: str | None = None,
    source: str = "manual",
) -> Skill:
    """Save a procedure: IF `when`, THEN the `steps`.

    It surfaces when a prompt holds all the words of one of its `triggers` (by default, of its name), and
    when the agent touches a file that one of its `file_globs` covers.
    """
    store, title = memory.store, one_line(arguments.text("name", name, limit=80))
    if not (actions := arguments.texts("step", steps)):
        raise InputError("A skill needs at least one step.")
    body = forms.SKILL.fill(
        arguments.text("when", when),
        forms.bullets(arguments.texts("precondition", preconditions)),
        forms.bullets(actions),
        forms.bullets(arguments.texts("postcondition", postconditions)),
        forms.bullets(arguments.texts("pitfall", pitfalls)),
        arguments.text("evidence", evidence, required=False),
    )
    meta = {
        "title": title,
        "topic": arguments.text("topic", topic, required=False, limit=80),
        "triggers": arguments.texts("trigger", triggers) or [title],
        "file_globs": arguments.texts("file glob", file_globs),
        "source": arguments.choice("source", source, SOURCES),
    }
    with memory.writing():
        skill = skills.SkillFile(entries.add_numbered(store, paths.skills(memory.project), body, meta))
        audit.log(store, memory.project, "skill_write", id=skill.id)
    return _describe(memory, skill)


def skill_list(memory: Memory) -> Skills:
    """List this project's skills, the strongest first."""
    memory.store.index.refresh_counts()
    described = [_describe(memory, skill) for skill in skills.load(memory.store.storage, memory.project)]
    return Skills(sorted(described, key=lambda skill: (-skill.retrievability, -skill.stability)))


def skill_recall(memory: Memory, intent: str = "", file: str | None = None, limit: int = 5) -> Skills:
    """Find the skills for a task or a file: first by trigger or glob, then by any of their words."""
    text = arguments.text("intent", intent, required=False)
    path = arguments.text("file", file, required=False)
    limit = arguments.positive("limit", limit)
    if not text and not path:
        raise InputError("Say what you are about to do, or name a file.")
    store = memory.store
    store.index.refresh()
    triggered = [_describe(memory, skill) for skill in skills.matching(memory, text, path)]
    triggered.sort(key=lambda skill: skill.tier == "archive_candidate")
    known = {skill.record.path: skill for skill in skills.load(store.storage, memory.project)}
    hits = rank_by_keywords(store.index, Query(text, [memory.project], ["skill"], limit=limit)).hits
    similar = [_describe(memory, known[passage.path]) for passage, _ in hits if passage.path in known]
    return Skills(list({skill.path: skill for skill in triggered + similar}.values())[:limit])


def skill_confirm(memory: Memory, skill: str) -> Skill:
    """Say that a skill worked, by its id, number or name. It is fresh again, and fades more slowly."""
    return _record_verdict(memory, skill, fsrs.CONFIRMED)


def skill_penalise(memory: Memory, skill: str) -> Skill:
    """Say that a skill failed, by its id, number or name. It fades twice as fast."""
    return _record_verdict(memory, skill, fsrs.PENALISED)


def _record_verdict(memory: Memory, wanted: str, verdict: str) -> Skill:
    store, key = memory.store, str(wanted).strip().lower()
    known = skills.load(store.storage, memory.project)
    found = [
        skill
        for skill in known
        if key in (skill.id, skill.name.lower()) or key.lstrip("0") == str(forms.number_of(skill.record.path))
    ]
    if len(found) != 1:
        choices = ", ".join(f"{skill.id} ({one_line(skill.name, 40)})" for skill in (found or known)[:10])
        accepted = f"Use one of: {choices}." if choices else "This project has none yet."
        raise NotFoundError(
            f"{'Several skills are' if found else 'No skill is'} called {wanted!r}. {accepted}"
        )
    store.log([Event.of(verdict, found[0].id, memory.project)])
    store.index.refresh_counts()
    return _describe(memory, found[0])


def _describe(memory: Memory, skill: skills.SkillFile) -> Skill:
    record = skill.record
    return Skill(
        id=skill.id,
        number=forms.number_of(record.path),
        name=skill.name,
        topic=record.field("topic"),
        triggers=record.items("triggers"),
        file_globs=record.items("file_globs"),
        path=memory.store.storage.locate(record.path),
        **skill.parts(),
        **fsrs.strength_of(memory.store, record)._asdict(),
    )
