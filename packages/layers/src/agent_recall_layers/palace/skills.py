"""Skills: IF-THEN procedures, and when each applies. Hooks load this, so it stays light."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from agent_recall_core.records import Record
from agent_recall_core.store import layout
from agent_recall_core.text.lines import one_line
from agent_recall_layers.palace import paths

if TYPE_CHECKING:
    from agent_recall_core.memory import Memory
    from agent_recall_core.types.contracts import Storage
    from agent_recall_rules.guards.globs import Location


class SkillFile(NamedTuple):
    record: Record

    @property
    def id(self) -> str:
        from agent_recall_core.index.passages import record_id

        return record_id(self.record)

    @property
    def name(self) -> str:
        return self.record.field("name") or self.record.field("title") or paths.stem(self.record.path)

    def parts(self) -> dict[str, Any]:
        """The sections by the names of `Skill`'s fields. Text without our headings is taken as the steps."""
        from agent_recall_core.text.redact import redact
        from agent_recall_core.text.wikilinks import as_typed
        from agent_recall_layers.palace.forms import SKILL, items_of

        body = redact(as_typed(self.record.body))
        when, before, steps, after, pitfalls, evidence = SKILL.read(body)
        lists = {
            "preconditions": before,
            "steps": steps or body,
            "postconditions": after,
            "pitfalls": pitfalls,
        }
        return {"when": when, "evidence": evidence} | {name: items_of(text) for name, text in lists.items()}

    def line(self) -> str:
        """The skill as an agent is told it."""
        parts = self.parts()
        when, steps, pitfalls = parts["when"], parts["steps"], parts["pitfalls"]
        condition = f"IF {one_line(when, 120)} " if when else ""
        warning = f" Beware: {one_line('; '.join(pitfalls), 120)}" if pitfalls else ""
        action = one_line("; ".join(steps), 360)
        return f"Skill {one_line(self.name, 80)} [{self.id}]: {condition}THEN {action}{warning}"

    def covers(self, location: Location) -> bool:
        globs = [glob for glob in self.record.items("file_globs") if glob.strip("!")]
        return bool(globs) and location.is_in(globs)

    def count_triggers(self, present: set[str]) -> int:
        """How many triggers have all their words among these terms."""
        from agent_recall_core.text.tokens import keywords, terms

        wanted = (keywords(trigger) or terms(trigger) for trigger in self.record.items("triggers"))
        return sum(bool(words) and present.issuperset(words) for words in wanted)


def load(storage: Storage, project: str) -> list[SkillFile]:
    """A project's skills, in the order in which they were written."""
    found = map(storage.read, filter(layout.is_record, sorted(storage.scan(paths.skills(project)))))
    return [SkillFile(record) for record in found if record and not record.flag("archived")]


def matching(memory: Memory, text: str = "", path: str = "") -> list[SkillFile]:
    """The skills with a trigger in the text or a glob that covers the path, the best match first."""
    known = load(memory.store.storage, memory.project)
    if not known:
        return []
    from agent_recall_core.text.tokens import terms
    from agent_recall_rules.guards.globs import Location

    present, location = set(terms(text[:4000])), Location(path, memory.cwd, memory.place.top)
    scored = [
        (skill.count_triggers(present) + bool(path and skill.covers(location)), skill) for skill in known
    ]
    return [skill for score, skill in sorted(scored, key=lambda pair: -pair[0]) if score]
