"""`bootstrap`: ask the importers what they find, and on request save what is new."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from agent_recall_bootstrap import enforcement
from agent_recall_bootstrap.intake import offers, project_folders
from agent_recall_bootstrap.intake.offers import Offer
from agent_recall_bootstrap.intake.saving import Intake
from agent_recall_bootstrap.intake.trial import Enforceable
from agent_recall_core import arguments
from agent_recall_core.errors import InputError
from agent_recall_core.memory import Memory, Store
from agent_recall_core.projects import named
from agent_recall_core.results import Result
from agent_recall_core.text.lines import count, one_line
from agent_recall_core.types.sources import Finding, Scan

_MAX_DEPTH = 6
_RULES_SHOWN = 5
_GLOBAL = "global"
_PAST_SESSIONS = "past sessions"
_NOUNS = {"note": "note", "session": "session", "rule": "candidate rule"}
_ONE_OF_A_KIND = {"identity": "identity", "journal": "recent history"}

Paths = Iterable[str | os.PathLike[str]]
Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class ImportItem:
    source: str
    project: str
    state: str
    """`new`, `imported`, `known`, `dismissed` (forgotten or retracted) or `failed`."""
    path: str = ""
    problem: str = ""
    kind: str = "note"
    id: str = ""
    title: str = ""
    times: int = 0
    """For a rule from transcripts: how often the user typed it."""


@dataclass(frozen=True)
class Bootstrapped(Result):
    items: list[ImportItem]
    enforceable: list[Enforceable] = field(default_factory=list)
    """The rules of instruction files that have a guard and were not on before."""

    def card(self) -> str:
        states = Counter(item.state for item in self.items)
        fresh = [item for item in self.items if item.state in ("new", "imported")]
        totals = ", ".join(f"{total} {state}" for state, total in states.items())
        lines = [f"Found {count(len(self.items), 'item')}{': ' if totals else ''}{totals}"]
        by_project: defaultdict[str, list[ImportItem]] = defaultdict(list)
        for item in fresh:
            by_project[item.project or _GLOBAL].append(item)
        for project, items in sorted(by_project.items()):
            lines += [f"  {project}", *_sources(items)]
        lines += [f"  Skipped {item.source}: {item.problem}" for item in self.items if item.problem]
        lines += enforcement.listing(self.enforceable)
        guards = Counter(rule.state for rule in self.enforceable)
        if guards["offered"]:
            lines.append("`agent-recall bootstrap --yes` turns them on.")
        if states["new"]:
            written = "Nothing else" if guards["on"] else "Nothing"
            lines.append(f"{written} was written. `agent-recall bootstrap --import` saves what is new.")
        elif sum(item.kind == "rule" for item in fresh) > guards["on"]:
            lines.append("A candidate binds once you confirm it. See `agent-recall corrections review`.")
        return "\n".join(lines)


def bootstrap(
    memory: Memory,
    folders: Paths = (),
    *,
    save: bool = False,
    projects: Sequence[str] = (),
    depth: int = project_folders.DEPTH,
    only: Callable[[Finding], bool] | None = None,
    progress: Progress | None = None,
    enforce: bool | Callable[[str], bool] = False,
) -> Bootstrapped:
    """Find what can be imported from the home folder, this project and `folders`. `save` saves it.

    `folders` may name exports too, which go to this project if it was given by name and else are global.
    `projects` and `only` choose among the findings. `progress` gets the bytes read and their total.
    `enforce` turns on the rules of instruction files that can be enforced, in this project and in those that
    are named. It is the user's yes, or a function that puts a question to them.
    """
    store = memory.store
    if not isinstance(depth, int) or not 0 <= depth <= _MAX_DEPTH:
        raise InputError(f"The depth must be from 0 to {_MAX_DEPTH}, not {depth!r}.")
    given = _existing(memory, folders)
    findings = _find(memory, given, depth, progress or (lambda done, total: None))
    found = list(offers.from_findings(store, findings))
    chosen = _of_projects(store, found, arguments.texts("project", projects))
    chosen = [offer for offer in chosen if only is None or only(offer.finding)]
    if save:
        chosen = offers.with_claimed_projects(store, chosen)
    ranked, intake = offers.ranked(chosen), Intake(store)
    items = [_item(offer, "failed" if offer.finding.problem else intake.state_of(offer)) for offer in ranked]
    for position in reversed(range(len(items))):  # Last to first, since rules are listed newest first.
        if save and items[position].state == "new":
            items[position] = _save(store, intake, ranked[position])

    instructions = [
        offer
        for offer in ranked
        if offer.is_instruction and (projects or _is_users_own(memory, offer, given))
    ]
    rules = enforcement.enforceable(memory, intake, instructions)
    if not any(rule.state == "offered" for rule in rules):
        return Bootstrapped(items, rules)
    agrees = enforce(enforcement.question(rules)) if callable(enforce) else enforce
    if agrees:
        rules = enforcement.turn_on(memory, rules, instructions)
        turned_on = {rule.id for rule in rules if rule.state == "on"}
        items = [
            replace(item, state="imported") if item.state == "new" and item.id in turned_on else item
            for item in items
        ]
    return Bootstrapped(items, rules)


def _is_users_own(memory: Memory, offer: Offer, given: list[str]) -> bool:
    """Whether it is global, or of this project or a given folder. Others may be strangers' clones."""
    folder = offer.finding.folder
    is_given = any(Path(folder).is_relative_to(os.path.realpath(path)) for path in given)
    return not folder or is_given or folder == os.path.realpath(memory.place.top or os.sep)


def _existing(memory: Memory, given: Paths) -> list[str]:
    names = [given] if isinstance(given, str | os.PathLike) else given
    paths = [os.path.abspath(os.path.join(memory.cwd, os.path.expanduser(name))) for name in names]
    if missing := [path for path in paths if not os.path.exists(path)]:
        raise InputError(f"{missing[0]} does not exist. Name a folder to look in, or an exported file.")
    return paths


def _find(memory: Memory, given: list[str], depth: int, progress: Progress) -> list[Finding]:
    plugins, home = memory.store.plugins, Path.home()
    folders = [path for path in (*given, memory.place.top) if os.path.isdir(path)]
    scan = Scan(
        projects=project_folders.candidate_folders(str(home), folders, depth),
        files=[path for path in given if path not in folders],
        readers=plugins.collect("transcript_readers", client=""),
        detect=lambda text, context: plugins.first("detect_corrections", prompt=text, context=context) or [],
        progress=progress,
    )
    findings = plugins.collect("find_imports", home=home, folders=list(map(Path, folders)), scan=scan)
    understood = {finding.source for finding in findings}
    problem = "no importer reads it. Name a Mem0 export or the file of the MCP memory server"
    findings += [Finding(path, problem=problem) for path in scan.files if path not in understood]
    if not memory.place.is_named:
        return findings
    return [each._replace(project=memory.project) if each.source in scan.files else each for each in findings]


def _of_projects(store: Store, found: list[Offer], names: list[str]) -> list[Offer]:
    present = {offer.place.slug or _GLOBAL for offer in found}
    wanted = [named(store.root, name) for name in names]
    if unknown := [slug for slug in wanted if slug not in present]:
        listed = ", ".join(sorted(present)) or "none"
        raise InputError(f"The scan found no project {unknown[0]!r}. It found: {listed}.")
    return [offer for offer in found if not wanted or (offer.place.slug or _GLOBAL) in wanted]


def _save(store: Store, intake: Intake, offer: Offer) -> ImportItem:
    if load := offer.finding.load:
        offer = offer._replace(finding=offers.cleaned(load()))
    if offer.finding.problem:
        return _item(offer, "failed")
    path = intake.save(offer)
    return _item(offer, "imported", store.storage.locate(path)) if path else _item(offer, "known")


def _item(offer: Offer, state: str, path: str = "") -> ImportItem:
    finding = offer.finding
    return ImportItem(
        source=finding.source,
        project=offer.place.slug,
        state=state,
        path=path,
        problem=finding.problem,
        kind=finding.kind,
        id=offer.id,
        title=one_line(finding.title),
        times=finding.times,
    )


def _sources(items: list[ImportItem]) -> list[str]:
    """A line for each source, and below one the rules that the user typed most often."""
    by_source: defaultdict[str, list[ImportItem]] = defaultdict(list)
    for item in items:
        by_source[_PAST_SESSIONS if item.kind == "session" else item.source].append(item)
    lines = []
    for source, held in by_source.items():
        kinds = Counter(item.kind for item in held).items()
        parts = (_ONE_OF_A_KIND.get(kind) or count(total, _NOUNS.get(kind, kind)) for kind, total in kinds)
        lines.append(f"    {source}: {', '.join(parts)}")
        typed = [item for item in held if item.times][:_RULES_SHOWN]
        lines += [f"      {item.times}x  {item.id}  {one_line(item.title, 80)}" for item in typed]
    return lines
