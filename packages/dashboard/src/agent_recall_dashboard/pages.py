"""What each page shows. A function here gathers the values for the template of the same name."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from agent_recall_core import api
from agent_recall_dashboard import clients as client_status, history, rule_health
from agent_recall_dashboard.charts import calendar, graph
from agent_recall_dashboard.charts.timeline import Axis
from agent_recall_dashboard.filters import to_date
from agent_recall_dashboard.visit import Visit
from agent_recall_layers import api as layers_api
from agent_recall_rules import api as rules_api

Query = Mapping[str, str]
Values = dict[str, Any]

_PAGE_SIZE = 40
_LATEST_STOPS = 5
_EVER = 20_000
"""In days."""


def corrections(visit: Visit, query: Query) -> Values:
    return {
        "health": rule_health.assess(rules_api.track_record(visit.memory, all_projects=visit.all_projects)),
        "most": None if query.get("all") or not visit.is_live else _PAGE_SIZE,
        "guards": visit.memory.settings.guards,
        "stops": _stops(visit)[:1] if visit.is_live else [],
    }


def stops(visit: Visit, query: Query) -> Values:
    of = rules_api.corrections_show(visit.memory, query["of"]) if query.get("of") else None
    logged, skip = _stops(visit, of), _number(query.get("skip", ""))
    chosen = [stop for stop in logged if query.get("outcome", "") in ("", stop.outcome)]
    return {
        "stops": chosen[skip : skip + _PAGE_SIZE],
        "total": len(chosen),
        "outcomes": Counter(stop.outcome for stop in logged),
        "of": of,
        "skip": skip,
        "size": _PAGE_SIZE,
    }


def _stops(visit: Visit, of: rules_api.Correction | None = None) -> list[rules_api.Stop]:
    log = rules_api.corrections_log(
        visit.memory, of.id if of else None, limit=sys.maxsize, all_projects=visit.all_projects
    )
    return log.stops


def team(visit: Visit, query: Query) -> Values:
    if not (top := _repository_of(visit.memory)):
        return {"checkout": ""}
    here = rules_api.corrections_list(visit.memory).corrections
    return {
        "checkout": top,
        "standing": rules_api.corrections_trust(visit.memory),
        # A file that says what a rule of the user's says is listed as that rule, under another path.
        "by_path": {rule.path: rule for rule in here if rule.in_repository},
        "unshared": [
            (rule, rules_api.rule_version(visit.memory, rule.id)) for rule in here if _is_private(rule)
        ],
        "changes": rules_api.team_changes(visit.memory),
    }


def _repository_of(memory: api.Memory) -> str:
    top = memory.place.top
    return top if top and os.path.exists(os.path.join(top, ".git")) else ""


def _is_private(rule: rules_api.Correction) -> bool:
    """Whether it could be shared, and is not."""
    return rule.status == "active" and rule.scope != "team" and not rule.problem


def review(visit: Visit, query: Query) -> Values:
    waiting = visit.candidates
    shown = waiting[:_PAGE_SIZE] if visit.is_live else waiting
    versions = {rule.id: rules_api.rule_version(visit.memory, rule.id) for rule in shown}
    return {
        "versions": versions,
        "candidates": [rules_api.corrections_show(visit.memory, rule.id) for rule in shown],
    }


def projects(visit: Visit, query: Query) -> Values:
    board = [line for line in layers_api.status(visit.memory).projects if visit.project in ("", line.project)]
    days = layers_api.activity(visit.memory, calendar.WEEKS * 7, all_projects=visit.all_projects).days
    return {
        "board": [
            (line, layers_api.pipeline_list(api.in_project(visit.memory, line.project))) for line in board
        ],
        "calendar": calendar.lay_out(days),
    }


def insights(visit: Visit, query: Query) -> Values:
    return {"awareness": layers_api.read_awareness_state(visit.memory)}


def palace(visit: Visit, query: Query) -> Values:
    """The server draws one palace at a time: the chosen one, else that of the working directory."""
    chosen = visit.project or query.get("of")
    names = [chosen] if chosen else sorted(visit.projects, key=lambda name: name != visit.start.project)
    drawn = []
    for name in names:
        found = layers_api.palace_map(api.in_project(visit.memory, name))
        if found.rooms:
            drawn.append((found, graph.lay_out(found), graph.lay_out_narrow(found)))
            if visit.is_live:
                break
    return {"palaces": drawn, "whose": chosen or (drawn[0][0].project if drawn else "")}


def memories(visit: Visit, query: Query) -> Values:
    words, skip = query.get("q", "").strip(), _number(query.get("skip", ""))
    filters = {name: query.get(name, "") for name in ("kind", "day", "room")}
    values = {"words": words, "filters": filters, "skip": skip, "size": _PAGE_SIZE}
    if words:
        return values | {
            "found": api.recall(visit.memory, words, _PAGE_SIZE, all_projects=visit.all_projects)
        }
    listing = layers_api.browse(
        visit.memory, _PAGE_SIZE, skip=skip, all_projects=visit.all_projects, **filters
    )
    return values | {"listing": listing, **_days_around(visit, filters["day"])}


def _days_around(visit: Visit, day: str) -> Values:
    """The nearest days that have memories. Without a day, the one before is the newest."""
    active = layers_api.activity(visit.memory, _EVER, all_projects=visit.all_projects).days
    dates = [each.date for each in active if each.memories and to_date(each.date)]
    return {
        "day_before": max((date for date in dates if not day or date < day), default=""),
        "day_after": min((date for date in dates if day and date > day), default=""),
    }


def dreams(visit: Visit, query: Query) -> Values:
    return {
        "reports": layers_api.dream_reports(visit.memory, project_only=not visit.all_projects).reports,
        "warning": layers_api.dream_warning(visit.memory),
    }


def clients(visit: Visit, query: Query) -> Values:
    return {
        "clients": client_status.survey(visit.memory.store),
        "problems": layers_api.doctor(visit.memory).problems if visit.is_live else [],
    }


def memory(visit: Visit, query: Query) -> Values:
    return {"memory": layers_api.read_memory(visit.memory, query.get("id", ""))}


def rule(visit: Visit, query: Query) -> Values:
    found, version = rules_api.corrections_show(visit.memory, query.get("id", "")), ""
    if not found.in_repository:
        version = rules_api.rule_version(visit.memory, found.id)
        found = rules_api.corrections_show(visit.memory, found.id)
    tracked = rules_api.track_record(visit.memory, all_projects=True).rules
    verdicts = next(each.verdicts for each in tracked if each.correction.id == found.id)
    logged = _stops(visit, found)
    return {
        "rule": found,
        "version": version,
        "can_share": _is_private(found) and bool(_repository_of(visit.home_of(found))),
        "verdicts": verdicts,
        "axis": Axis.covering(verdicts.days),
        "stops": logged[:_LATEST_STOPS],
        "total": len(logged),
        "history": history.of(found, {each.correction.id: each.correction.rule for each in tracked}),
    }


def changes(visit: Visit, query: Query) -> Values:
    return {"undoable": visit.receipts.undoable()}


def forgetting(visit: Visit, query: Query) -> Values:
    preview = api.forget(visit.memory, query.get("id", ""), dry_run=True)
    return {"result": preview, "memory": layers_api.read_memory(visit.memory, preview.id, with_links=False)}


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else 0


Page = Callable[[Visit, Query], Values]
SECTIONS: dict[str, Page] = {
    page.__name__: page
    for page in (corrections, stops, review, team, projects, insights, palace, memories, dreams, clients)
}
"""The pages in the menu, in its order."""
PAGES: dict[str, Page] = SECTIONS | {page.__name__: page for page in (memory, rule, changes, forgetting)}
