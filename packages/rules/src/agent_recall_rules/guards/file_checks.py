"""The part of a check that is about files: their paths, and the text that is added to them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_rules.guards import content
from agent_recall_rules.guards.globs import included

if TYPE_CHECKING:
    from agent_recall_rules.guards.check import Check
    from agent_recall_rules.guards.effect import FileEffect
    from agent_recall_rules.guards.globs import Location
    from agent_recall_rules.guards.scope import Scope


def is_violated(check: Check, effects: list[FileEffect], scope: Scope) -> bool:
    if _bans_content(check):
        return any(_adds_banned_in_scope(check, effect, scope) for effect in effects)
    guarded = [effect for effect in effects if _is_in_scope(check, effect, scope)]
    if "requires" in check:
        written = (effect.new for effect in guarded if _writes_known_text(effect))
        return any(not content.count(required, text) for text in written for required in check["requires"])
    return any(not _is_only_moved(check, effect, scope) for effect in guarded)


def is_followed(check: Check, effects: list[FileEffect], scope: Scope) -> bool:
    if _bans_content(check):
        return any(_is_in_scope(check, effect, scope) and _complies(check, effect) for effect in effects)
    if "requires" in check:
        return any(_writes_known_text(effect) and _is_in_scope(check, effect, scope) for effect in effects)
    # A change that the check lets through in the guarded place, such as a new migration, counts too.
    return any(
        scope.covers(globs, effect.location, effect.kind) and is_placed(check, effect.location, scope)
        for effect in effects
        for globs in (check.get("instead"), included(check.get("paths", [])))
        if globs and effect.kind != "read"
    )


def _bans_content(check: Check) -> bool:
    return "text" in check or "code" in check or "imports" in check


def is_placed(check: Check, location: Location, scope: Scope) -> bool:
    if "within" in check and not location.is_in(check["within"]):
        return False
    return "branch" not in check or scope.is_on_branch(check["branch"], location)


def _adds_banned_in_scope(check: Check, effect: FileEffect, scope: Scope) -> bool:
    # The test that rules out most calls comes first, so that few patterns have to be compiled.
    if "paths" in check:
        return _is_in_scope(check, effect, scope) and _adds_banned(check, effect)
    return _adds_banned(check, effect) and _is_in_scope(check, effect, scope)


def _writes_known_text(effect: FileEffect) -> bool:
    return effect.kind == "write" and bool(effect.new) and not effect.is_partial


def _is_only_moved(check: Check, effect: FileEffect, scope: Scope) -> bool:
    """A file that is renamed, and stays guarded, is not deleted."""
    if check.get("access") != ["delete"] or not effect.destination:
        return False
    return scope.covers(check.get("paths", []), effect.destination, "delete")


def _complies(check: Check, effect: FileEffect) -> bool:
    instead = check.get("instead", [])
    if "imports" in check:
        return content.adds_import(effect, instead)
    return (
        content.adds_text(effect, instead)
        or content.complies(effect, check.get("text", []))
        or content.complies(effect, check.get("code", []), code_only=True)
    )


def _adds_banned(check: Check, effect: FileEffect) -> bool:
    return (
        ("text" in check and content.adds_text(effect, check["text"]))
        or ("code" in check and content.adds_text(effect, check["code"], code_only=True))
        or ("imports" in check and content.adds_import(effect, check["imports"]))
    )


def _is_in_scope(check: Check, effect: FileEffect, scope: Scope) -> bool:
    for location in effect.locations:
        if (
            scope.covers(check.get("paths", []), location, effect.kind)
            and any(map(effect.is_access, check.get("access", ("write",))))
            and is_placed(check, location, scope)
            and not ("unless" in check and location.is_in(check["unless"]))
        ):
            return True
    return False
