"""Narrows a guard to make room for a rule that allows, in one folder, what the guard stops."""

from agent_recall_rules.comparison.claims import read_claims
from agent_recall_rules.compile import places
from agent_recall_rules.compile.entries import entries_of, kind_of, with_entries
from agent_recall_rules.compile.vocabulary import Vocabulary, built_in
from agent_recall_rules.guards.check import Check
from agent_recall_rules.guards.guard import Guard


def excepted(old_guard: Guard, new_rule: str, vocabulary: Vocabulary | None = None) -> Guard | None:
    """The old guard without the folder in which the new rule allows what it stops, if there is one."""
    new = read_claims(new_rule, vocabulary or built_in())
    checks = old_guard.checks
    for claim in new.stated if new.is_plain else ():
        if claim.allows:
            for allowed in claim.checks:
                checks = [part for check in checks for part in _carved(check, allowed, claim.place)]
    if checks == old_guard.checks:
        return None
    return Guard.parse({"any": checks, "action": old_guard.action})


def _carved(check: Check, allowed: Check, folders: tuple[str, ...]) -> list[Check]:
    """The check in two parts: what is now allowed in the folders, and what is not."""
    kind, entries = kind_of(check), entries_of(check)
    if kind != kind_of(allowed):
        return [check]
    named = entries_of(allowed)
    if kind == "paths" and not folders and allowed.get("access") == check.get("access"):
        freed, folders = entries, tuple(glob for glob in named if places.is_below(glob, entries))
    else:
        freed = [entry for entry in entries if entry in named or entry.split()[0] in named]
    within = check.get("within", [])
    bounds = [glob for glob in within if not glob.startswith("!")]
    excluded = [
        f"!{folder}"
        for folder in folders
        if places.is_folder(folder) and folder[0] != "!" and (not bounds or places.is_below(folder, bounds))
    ]
    if not freed or not excluded or set(excluded) <= set(within):
        return [check]
    kept = [entry for entry in entries if entry not in freed]
    carved = with_entries(check, freed) | {"within": within + excluded}
    return [carved, with_entries(check, kept)] if kept else [carved]
