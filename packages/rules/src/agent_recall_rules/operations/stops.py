"""What was stopped on this machine, and the user's word that a stop was wrong."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from agent_recall_core import arguments
from agent_recall_core.errors import InputError, NotFoundError
from agent_recall_core.memory import Memory
from agent_recall_core.records import Event
from agent_recall_core.results import Result
from agent_recall_core.text.lines import one_line
from agent_recall_rules.ledger import rulebook, stop_log
from agent_recall_rules.ledger.rule import Rule
from agent_recall_rules.ledger.rulebook import TAKEN_BACK
from agent_recall_rules.operations.results import local_time_of
from agent_recall_rules.operations.scope import in_checkout


@dataclass(frozen=True)
class Stop:
    at: str
    rule: str
    """The rule's id."""
    session: str
    client: str
    call: str
    outcome: str
    """`prevented`; `overruled`, which is a false stop; `approved` under a rule that asks first; `recurred`
    if a held turn ended all the same; or `pending`."""
    text: str
    """The rule's words."""
    id: str
    """A call that broke several rules has one id, and a stop for each rule."""
    project: str
    """Where the call was made."""
    in_repository: bool
    """Whether the rule is a file of that project's team."""
    marked_wrong: bool
    """Whether it counts as overruled only because the user said so afterwards."""


@dataclass(frozen=True)
class StopLog(Result):
    stops: list[Stop]
    """Newest first."""

    def card(self) -> str:
        lines = [
            f"{local_time_of(stop.at)}  {stop.outcome:<9}  {one_line(stop.call, 100)}\n"
            f"  [{stop.rule}] {one_line(stop.text, 100)} ({stop.client})"
            for stop in self.stops
        ]
        return "\n".join(lines) or "Nothing has been stopped here."


def corrections_log(
    memory: Memory, id: str | None = None, *, limit: int = 100, all_projects: bool = False
) -> StopLog:
    """List the calls and turns that were stopped on this machine, by one rule or in this project."""
    rules = [rulebook.find(memory, id)] if id else rulebook.in_scope(memory, all_projects)
    by_id = {rule.id: rule for rule in rules}

    @cache
    def rules_of(project: str) -> dict[str, Rule]:
        try:
            return {rule.id: rule for rule in rulebook.in_scope(in_checkout(memory, project))}
        except NotFoundError:
            return {}

    stops = []
    for row in reversed(stop_log.read(memory.store.root)):
        rule_id, project = str(row.get("rule")), str(row.get("project"))
        rule, is_here = by_id.get(rule_id), project == memory.project
        if not is_here and (rule is None or rule.in_repository):  # Two repositories may use one id.
            rule = rules_of(project).get(rule_id) if all_projects and not id else None
        if rule and (id or all_projects or rule.project or is_here):
            stops.append(_stop_of(row, rule))
    return StopLog(stops[: arguments.positive("limit", limit)])


def mark_stop(memory: Memory, stop: str, rule: str, *, wrong: bool = True) -> bool:
    """Count a stop as false, or take that back. Returns whether that changed anything."""
    store = memory.store
    _row_of(store.root, stop, rule)  # Asked twice, since taking the lock would create the store.
    with store.storage.lock():
        row = _row_of(store.root, stop, rule)
        if row.get("outcome") == "overruled" and not wrong:
            raise InputError("You let this call through in its session, so it stays a false stop.")
        if row.get("outcome") == "overruled" or wrong == bool(row.get("wrong")):
            return False
        outcome = str(row.get("wrong") or row.get("outcome"))
        session, earlier = str(row.get("session", "")), str(row.get("marks", ""))
        # The first mark has the ids that a hook would give, so overruling the call as well counts once.
        occasion = session + stop + earlier
        project, types = str(row.get("project", "")), _event_types(outcome, wrong=wrong)
        store.log([Event.of(name, rule, project, session, occasion) for name in types])
        mark = {"stop": stop, "rule": rule, "wrong": outcome if wrong else "", "marks": f"{earlier}+"}
        stop_log.append(store.root, [mark])
    return True


def _event_types(outcome: str, *, wrong: bool) -> list[str]:
    """A false stop is taken off the count of those prevented, so it must be on it."""
    added = ["overruled"] if outcome == "prevented" else ["overruled", "prevented"]
    removed = ["recurred"] if outcome == "recurred" else []
    if not wrong:
        added, removed = removed, added
    return [*added, *(TAKEN_BACK[name] for name in removed)]


def _row_of(root: str, stop: str, rule: str) -> dict[str, Any]:
    for row in stop_log.read(root):
        if (row.get("stop"), row.get("rule")) == (stop, rule):
            return row
    raise NotFoundError("That stop is no longer in this machine's log.")


def _stop_of(row: dict[str, Any], rule: Rule) -> Stop:
    fields = {name: str(row.get(name, "")) for name in ("at", "rule", "session", "client", "call", "project")}
    outcome = str(row.get("outcome", ""))
    is_marked = bool(row.get("wrong")) and outcome != "overruled"
    return Stop(
        id=str(row.get("stop")),
        text=rule.text,
        in_repository=rule.in_repository,
        outcome="overruled" if is_marked else outcome,
        marked_wrong=is_marked,
        **fields,
    )
