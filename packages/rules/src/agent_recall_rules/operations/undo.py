"""`undo`: take back the last change to this project's rules."""

import os
from dataclasses import dataclass, field

from agent_recall_core.errors import InputError, NotFoundError
from agent_recall_core.memory import Memory, Store
from agent_recall_core.results import Result
from agent_recall_core.text.lines import one_line
from agent_recall_rules.ledger import changes, clashes, rulebook, writer
from agent_recall_rules.ledger.rule import Rule
from agent_recall_rules.operations.results import Correction, describe, local_time_of
from agent_recall_rules.team import undo as team_undo

_NOTHING = "No change to this project's rules is left to undo on this machine."
_GONE = "That change has been undone already, or is no longer in this machine's log."


@dataclass(frozen=True)
class Undone(Result):
    at: str
    """When the change was made."""
    corrections: list[Correction]
    """The rules that it touched, as they are now."""
    notes: list[str] = field(default_factory=list)
    """What became of shared files, and of your trust in a repository's rules."""

    def card(self) -> str:
        lines = [f"Undid the change of {local_time_of(self.at)}. Now:"]
        for row in self.corrections:
            guard = f" ({row.guard_summary or 'no guard'})" if row.status == "active" else ""
            lines.append(f"  [{row.id}] {row.status}, {row.project or 'global'}: {one_line(row.rule)}{guard}")
        return "\n".join([*lines, *(f"  {note}" for note in self.notes)])


def undo(memory: Memory, *, change_id: str = "") -> Undone:
    """Take back the last change to this project's rules, whoever made it. Each call goes one further back.

    With a `change_id`, take back that very change, unless a later one rests on it.
    """
    store = memory.store
    if not changes.newest_first(store.root):
        raise NotFoundError(_GONE if change_id else _NOTHING)
    with store.storage.lock():
        rules = {rule.id: rule for rule in rulebook.load_all(store)}
        change = _named(memory, change_id, rules) if change_id else _last(memory, rules)
        edits = [(rules[edit.subject], edit) for edit in change.edits if edit.subject in rules]
        for rule, edit in edits:
            _require_unchanged(store, rule, edit)
        restored, notes = _restore_team(memory, change, skip_if_refused=not change_id)
        restored += [_restore(store, rule, edit) for rule, edit in edits]
        changes.discard(store.root, change)
    return Undone(change.at, [describe(memory, writer.Outcome(rule)) for rule in restored], notes)


def _last(memory: Memory, rules: dict[str, Rule]) -> changes.Change:
    for change in changes.newest_first(memory.store.root):
        owners = {rules[edit.subject].project for edit in change.edits if edit.subject in rules}
        is_ours = memory.project in owners or (owners and change.project == memory.project)
        if is_ours or _team_edit(memory, change):
            return change
    raise NotFoundError(_NOTHING)


def _named(memory: Memory, change_id: str, rules: dict[str, Rule]) -> changes.Change:
    changed_later: set[str] = set()
    for change in changes.newest_first(memory.store.root):
        touched = {edit.subject for edit in change.edits}
        if change.id != change_id:
            changed_later |= touched
            continue
        if _team_edit(memory, change):
            return change
        if not touched <= rules.keys():
            raise NotFoundError("A rule that it changed has been forgotten since. Nothing was changed.")
        for edit in change.edits:
            rule = rules[edit.subject]
            if rule.id in changed_later:
                raise InputError(f'"{one_line(rule.text, 100)}" was changed again since. Undo that first.')
            if (edit.before or {}).get("status") == "active":
                _require_unopposed(memory.store, rule, changed_later)
        return change
    raise NotFoundError(_GONE)


def _require_unopposed(store: Store, rule: Rule, later: set[str]) -> None:
    for other in clashes.find(store, rule.project, rule.text, rule.guard).ended:
        if other.id in later and other.status == "active":
            raise InputError(
                f'"{one_line(rule.text, 100)}" would hold again, against the newer rule '
                f'"{one_line(other.text, 100)}". Nothing was changed.'
            )


def _require_unchanged(store: Store, rule: Rule, edit: changes.Edit) -> None:
    now = changes.fields_of(writer.read(store, rule))
    for name, value in edit.after.items():
        if name != "project" and now.get(name) not in (value, (edit.before or {}).get(name)):
            raise InputError(
                f"The {name} of rule {rule.id} was changed by hand since, and undoing would lose that. "
                f"Use `agent-recall corrections edit {rule.id}`. Nothing was changed."
            )


def _team_edit(memory: Memory, change: changes.Change) -> changes.Edit | None:
    """What it shared, trusted or muted in one of this project's checkouts."""
    for edit in change.edits:
        if edit.subject == memory.place.top or (
            os.path.isabs(edit.subject) and change.project == memory.project
        ):
            return edit
    return None


def _restore_team(
    memory: Memory, change: changes.Change, *, skip_if_refused: bool
) -> tuple[list[Rule], list[str]]:
    """Returns the team's rules that were muted or unmuted by it, and what else was done."""
    if not (edit := _team_edit(memory, change)):
        return [], []
    root, (top, before, after) = memory.store.root, edit
    was_muted = {rule.path for rule in rulebook.in_scope(memory) if rule.status == "muted"}
    try:
        notes = team_undo.restore(root, memory.project, top, before=before or {}, after=after)
    except InputError as error:
        if not skip_if_refused:
            raise
        # Most shared files get committed, and would bar the way to every earlier change.
        changes.discard(root, change)
        raise InputError(f"{error} The next `undo` takes back the change before this one.") from None
    rules = rulebook.in_scope(memory)
    return [rule for rule in rules if (rule.status == "muted") != (rule.path in was_muted)], notes


def _restore(store: Store, rule: Rule, edit: changes.Edit) -> Rule:
    if edit.before is None:
        return writer.retract(store, rule, "undone", restore=False).rule
    fields = {name: edit.before.get(name) for name in edit.after}
    text, project = fields.pop("text", ""), fields.pop("project", None)
    status = fields.pop("status", rule.status)
    if "guard" in fields and "guard" not in edit.before:
        fields["guard"] = writer.FROM_WORDS
    elif text or "guard" in fields:
        fields.setdefault("compiled", writer.read(store, rule).meta.get("compiled"))
    if status == "candidate":
        writer.count_if_undone(store, rule)
    restored = writer.amend(store, rule, fields, text=text or "")
    if status != rule.status:
        restored = writer.set_status(store, restored, status or "active", " again, by undo")
    return restored if project is None else writer.move(store, restored, project)
