"""Tries the guards of instruction files on a repository's ordinary work, before they are offered."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from agent_recall_bootstrap.importers import instruction_files, instructions
from agent_recall_bootstrap.intake.offers import Offer
from agent_recall_bootstrap.lenient import mapping, text
from agent_recall_bootstrap.reading import json_or_nothing, text_or_nothing
from agent_recall_core.memory import Store
from agent_recall_core.text.lines import count, one_line
from agent_recall_core.text.redact import redact
from agent_recall_rules.api import Guard, stopped_lately
from agent_recall_rules.comparison.compare import relate
from agent_recall_rules.guards.examples import Examples
from agent_recall_rules.ledger import clashes

_RECIPE = re.compile(r"(?m)^([\w.-]+)[^:=\n]*:(?!=).*\n((?:[ \t]+.*\n?)+)")


@dataclass(frozen=True)
class Enforceable:
    """A rule of an instruction file whose words give a guard."""

    id: str
    rule: str
    project: str
    source: str
    guard_summary: str
    state: str
    """`offered`, `on`, or `held_back` for one that would stop ordinary work or go against another rule."""
    reason: str = ""
    """Why it is held back."""
    commits_tried: int = 0


def try_guards(store: Store, guarded: Sequence[tuple[Offer, Guard]], top: str) -> list[Enforceable]:
    """For rules that would hold in the repository at `top`. Of those with one guard, the first is kept."""
    distinct: dict[Guard, Offer] = {}
    for offer, guard in guarded:
        distinct.setdefault(guard, offer)
    total, stopped = stopped_lately(top, {offer.id: guard for guard, offer in distinct.items()})
    recommended = cache(instructions.recommended)
    results = []
    for guard, offer in distinct.items():
        reason = _clash(store, offer, guard, distinct)
        reason = reason or _stopped_command(offer, guard, recommended(offer.finding.source), top)
        if not reason and (commits := stopped.get(offer.id)):
            latest = f"{commits[0].id[:7]} {one_line(commits[0].message, 50)}"
            reason = f"it would have stopped {len(commits)} of the last {count(total, 'commit')} ({latest})"
        results.append(
            Enforceable(
                id=offer.id,
                rule=offer.finding.text,
                project=offer.place.slug,
                source=offer.finding.source,
                guard_summary=guard.describe(),
                state="held_back" if reason else "offered",
                reason=redact(reason),
                commits_tried=total if offer.id in stopped else 0,
            )
        )
    return results


def _clash(store: Store, offer: Offer, guard: Guard, others: Mapping[Guard, Offer]) -> str:
    words = offer.finding.text
    found = clashes.find(store, offer.place.slug, words, guard)
    opposed = [rule.text for rule in (*found.loosened, *found.doubtful)]
    opposed += [rule.text for rule in found.ended if not rule.is_from_instructions]
    for other_guard, other in others.items():
        if other is not offer and relate(other.finding.text, other_guard, words, guard) == "opposite":
            opposed.append(other.finding.text)
    return f'it goes against "{one_line(opposed[0], 80)}"' if opposed else ""


def _stopped_command(offer: Offer, guard: Guard, recommended: Sequence[str], top: str) -> str:
    # A script may well write a file that agents must leave alone.
    checks = [check for check in guard.checks if "command" in check and check not in guard.history_checks]
    if not checks:
        return ""
    on_commands, words = Guard({"any": checks}), offer.finding.text
    folder = instruction_files.folder_of(offer.finding.source) if offer.place.slug else ""
    uses = dict.fromkeys(recommended, "the same file recommends")
    for file, name, command in _scripts(os.path.join(top, folder)) if top else ():
        # "Use `make test`, not pytest" knows what that script runs.
        if not re.search(rf"`\w+ (?:run )?{re.escape(name)}`", words):
            uses.setdefault(command, f"{file} runs")
    for command, user in uses.items():
        example = f'cd "{folder}" && {command}' if folder else command
        if f"`{command}`" not in words and Examples(passes=[example]).failure(on_commands):
            return f"it would stop `{one_line(command, 60)}`, which {user}"
    return ""


def _scripts(folder: str) -> Iterator[tuple[str, str, str]]:
    """The file, the name and a command of each script."""
    package = json_or_nothing(os.path.join(folder, "package.json"))
    for name, command in mapping(package.get("scripts")).items():
        if "only-allow" not in text(command):  # That one enforces a package manager, and runs through npx.
            yield "package.json", name, text(command)
    for file in ("Makefile", "justfile"):
        for name, recipe in _RECIPE.findall(text_or_nothing(os.path.join(folder, file))):
            yield from ((file, name, line.strip().lstrip("@-")) for line in recipe.splitlines())
