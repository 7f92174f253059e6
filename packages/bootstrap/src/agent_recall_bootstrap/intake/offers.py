"""An offer is a finding with its project and its id. Repeats of a rule become one offer."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from agent_recall_bootstrap.importers import instructions
from agent_recall_bootstrap.intake.history import rule_id
from agent_recall_core import projects
from agent_recall_core.index.passages import derived_id
from agent_recall_core.memory import Memory, Store
from agent_recall_core.store import layout
from agent_recall_core.text.redact import redact
from agent_recall_core.types.sources import Finding
from agent_recall_rules.comparison.compare import relate
from agent_recall_rules.ledger import rulefile

EVERYWHERE = projects.Project(layout.GLOBAL)
_CONTROL_CODES = r"\x1b\[[0-9;]*m|[\0\r\x1b]"
# Nobody reviews more than this, and comparing them all with each other takes long.
_MOST_COMPARED, _MOST_MINED = 200, 50

guard_of = lru_cache(maxsize=1024)(rulefile.compile_from)


class Offer(NamedTuple):
    finding: Finding
    """Free of secrets."""
    place: projects.Project
    wordings: tuple[str, ...] = ()
    """The other ways in which the user typed a rule."""

    @property
    def id(self) -> str:
        finding = self.finding
        if finding.kind == "rule":
            return rule_id(self.place.slug, finding.text)
        if finding.kind in ("note", "session"):
            return derived_id("import", finding.key or finding.source)
        return derived_id("import", finding.kind, self.place.slug)

    @property
    def is_instruction(self) -> bool:
        """Whether it is a rule of an instruction file."""
        return self.finding.kind == "rule" and self.finding.room == instructions.ROOM

    @property
    def digest(self) -> str:
        return derived_id(self.finding.text)


def from_findings(store: Store, findings: Iterable[Finding]) -> Iterator[Offer]:
    @cache
    def place_of(folder: str, name: str) -> projects.Project:
        if folder:
            return place if (place := projects.at(store.plugins, folder)).found else EVERYWHERE
        return projects.Project(projects.named(store.root, name), is_named=True) if name else EVERYWHERE

    for finding in findings:
        place = place_of(finding.folder, finding.project)
        has_content = finding.problem or finding.load or finding.text.strip()
        if has_content and (place.slug or finding.kind in ("note", "rule")):
            yield Offer(cleaned(finding), place)


def with_claimed_projects(store: Store, found: list[Offer]) -> list[Offer]:
    """The offers in their final projects. Of two repositories with one name, the later gets a suffix."""
    settled = {}
    for place in dict.fromkeys(
        offer.place for offer in found if offer.place.claims and not offer.finding.problem
    ):
        owner = Memory(store, place)
        with owner.writing():
            settled[place] = owner.place
    return [offer._replace(place=settled.get(offer.place, offer.place)) for offer in found]


def cleaned(finding: Finding) -> Finding:
    text = _storable(finding.text)
    text = text[: rulefile.MAX_RULE] if finding.kind == "rule" else text
    title = text if finding.kind == "rule" else _storable(finding.title or os.path.basename(finding.source))
    return finding._replace(text=text, title=title, source=finding.source.encode(errors="replace").decode())


def ranked(offers: Iterable[Offer]) -> list[Offer]:
    """The rules that the user typed, those repeated most at the top; then all other offers."""
    typed: defaultdict[str, list[Offer]] = defaultdict(list)
    others: list[Offer] = []
    for offer in offers:
        (typed[offer.place.slug] if offer.finding.times else others).append(offer)
    merged = (offer for group in typed.values() for offer in _most_repeated(_merged(group))[:_MOST_MINED])
    return [*_most_repeated(merged), *others]


def _merged(offers: list[Offer]) -> list[Offer]:
    kept: list[Offer] = []
    for offer in _most_repeated(offers)[:_MOST_COMPARED]:
        text = offer.finding.text
        for position, (first, place, wordings) in enumerate(kept):
            if relate(first.text, guard_of(first.text), text, guard_of(text)) == "same":
                both = first._replace(times=first.times + offer.finding.times)
                kept[position] = Offer(both, place, (*wordings, text))
                break
        else:
            kept.append(offer)
    return kept


def _most_repeated(offers: Iterable[Offer]) -> list[Offer]:
    return sorted(offers, key=lambda offer: -offer.finding.times)


def _storable(text: str) -> str:
    return redact(re.sub(_CONTROL_CODES, "", text.encode(errors="replace").decode()).strip())
