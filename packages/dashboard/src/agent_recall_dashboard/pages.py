"""What each page shows. A function here gathers the values for the template of the same name."""

import os
import sys
from collections import Counter
from collections.abc import Callable
from typing import Any

from agent_recall_core import api
from agent_recall_dashboard import client_status, history, rule_health
from agent_recall_dashboard.charts import calendar, graph
from agent_recall_dashboard.charts.timeline import Axis
from agent_recall_dashboard.filters import to_date
from agent_recall_dashboard.view import View
from agent_recall_layers import api as layers_api
from agent_recall_rules import api as rules_api, settings

Values = dict[str, Any]

_PAGE_SIZE = 40
_LATEST_STOPS = 5
_EVER = 20_000
"""In days."""


def corrections(view: View) -> Values:
    return {
        "health": rule_health.assess(rules_api.track_record(view.memory, all_projects=view.all_projects)),
        "most": None if view.query.get("all") or not view.is_live else _PAGE_SIZE,
        "guards": settings.of(view.memory).guards,
        "stops": _stops(view)[:1] if view.is_live else [],
    }


def stops(view: View) -> Values:
    of = rules_api.corrections_show(view.memory, view.query["of"]) if view.query.get("of") else None
    logged, skip = _stops(view, of), view.skip
    chosen = [stop for stop in logged if view.query.get("outcome", "") in ("", stop.outcome)]
    return {
        "stops": chosen[skip : skip + _PAGE_SIZE],
        "total": len(chosen),
        "outcomes": Counter(stop.outcome for stop in logged),
        "of": of,
        "skip": skip,
        "size": _PAGE_SIZE,
    }


def _stops(view: View, of: rules_api.Correction | None = None) -> list[rules_api.Stop]:
    log = rules_api.corrections_log(
        view.memory, of.id if of else None, limit=sys.maxsize, all_projects=view.all_projects
    )
    return log.stops


def team(view: View) -> Values:
    if not (top := repository_of(view.memory)):
        return {"checkout": ""}
    here = rules_api.corrections_list(view.memory).corrections
    return {
        "checkout": top,
        "standing": rules_api.corrections_trust(view.memory),
        # A file that says what a rule of the user's says is listed as that rule, under another path.
        "by_path": {rule.path: rule for rule in here if rule.in_repository},
        "unshared": [
            (rule, rules_api.rule_version(view.memory, rule.id)) for rule in here if _is_private(rule)
        ],
        "changes": rules_api.team_changes(view.memory),
    }


def repository_of(memory: api.Memory) -> str:
    top = memory.place.top
    return top if top and os.path.exists(os.path.join(top, ".git")) else ""


def _is_private(rule: rules_api.Correction) -> bool:
    """Whether it could be shared, and is not."""
    return rule.status == "active" and rule.scope != "team" and not rule.problem


def review(view: View) -> Values:
    waiting = view.candidates
    shown = waiting[:_PAGE_SIZE] if view.is_live else waiting
    versions = {rule.id: rules_api.rule_version(view.memory, rule.id) for rule in shown}
    return {
        "versions": versions,
        "candidates": [rules_api.corrections_show(view.memory, rule.id) for rule in shown],
    }


def projects(view: View) -> Values:
    board = [line for line in layers_api.status(view.memory).projects if view.project in ("", line.project)]
    days = layers_api.activity(view.memory, calendar.WEEKS * 7, all_projects=view.all_projects).days
    return {
        "board": [
            (line, layers_api.pipeline_list(rules_api.in_project(view.memory, line.project)))
            for line in board
        ],
        "calendar": calendar.lay_out(days),
    }


def insights(view: View) -> Values:
    return {"awareness": layers_api.read_awareness_state(view.memory)}


def palace(view: View) -> Values:
    """The server draws one palace at a time: the chosen one, else that of the working directory."""
    chosen = view.project or view.query.get("of")
    names = [chosen] if chosen else sorted(view.projects, key=lambda name: name != view.start.project)
    drawn = []
    for name in names:
        found = layers_api.palace_map(rules_api.in_project(view.memory, name))
        if found.rooms:
            drawn.append((found, graph.lay_out(found), graph.lay_out_narrow(found)))
            if view.is_live:
                break
    return {"palaces": drawn, "whose": chosen or (drawn[0][0].project if drawn else "")}


def memories(view: View) -> Values:
    words, skip = view.words, view.skip
    filters = {name: view.query.get(name, "") for name in ("kind", "day", "room")}
    values = {"words": words, "filters": filters, "skip": skip, "size": _PAGE_SIZE}
    if words:
        return values | {"found": api.recall(view.memory, words, _PAGE_SIZE, all_projects=view.all_projects)}
    listing = layers_api.browse(view.memory, _PAGE_SIZE, skip=skip, all_projects=view.all_projects, **filters)
    return values | {"listing": listing, **_days_around(view, filters["day"])}


def _days_around(view: View, day: str) -> Values:
    """The nearest days that have memories. Without a day, the one before is the newest."""
    active = layers_api.activity(view.memory, _EVER, all_projects=view.all_projects).days
    dates = [each.date for each in active if each.memories and to_date(each.date)]
    return {
        "day_before": max((date for date in dates if not day or date < day), default=""),
        "day_after": min((date for date in dates if day and date > day), default=""),
    }


def dreams(view: View) -> Values:
    return {
        "reports": layers_api.dream_reports(view.memory, project_only=not view.all_projects).reports,
        "warning": layers_api.dream_warning(view.memory),
    }


def clients(view: View) -> Values:
    return {
        "clients": client_status.survey(view.memory.store),
        "problems": layers_api.doctor(view.memory).problems if view.is_live else [],
    }


def memory(view: View) -> Values:
    return {"memory": layers_api.read_memory(view.memory, view.id)}


def rule(view: View) -> Values:
    found, version = rules_api.corrections_show(view.memory, view.id), ""
    if not found.in_repository:
        version = rules_api.rule_version(view.memory, found.id)
        found = rules_api.corrections_show(view.memory, found.id)
    tracked = rules_api.track_record(view.memory, all_projects=True).rules
    verdicts = next(each.verdicts for each in tracked if each.correction.id == found.id)
    logged = _stops(view, found)
    return {
        "rule": found,
        "version": version,
        "can_share": _is_private(found) and bool(repository_of(view.home_of(found))),
        "verdicts": verdicts,
        "axis": Axis.covering(verdicts.days),
        "stops": logged[:_LATEST_STOPS],
        "total": len(logged),
        "history": history.of(found, {each.correction.id: each.correction.rule for each in tracked}),
    }


def changes(view: View) -> Values:
    return {"undoable": view.receipts.undoable()}


def forgetting(view: View) -> Values:
    preview = api.forget(view.memory, view.id, dry_run=True)
    return {"result": preview, "memory": layers_api.read_memory(view.memory, preview.id, with_links=False)}


Page = Callable[[View], Values]
SECTIONS: dict[str, Page] = {
    page.__name__: page
    for page in (corrections, stops, review, team, projects, insights, palace, memories, dreams, clients)
}
"""The pages in the menu, in its order."""
PAGES: dict[str, Page] = SECTIONS | {page.__name__: page for page in (memory, rule, changes, forgetting)}
