"""What each page shows. A function here gathers the values for the template of the same name."""

from collections.abc import Callable, Mapping
from typing import Any

from agent_recall_core import api
from agent_recall_dashboard import clients as client_status, rule_health
from agent_recall_dashboard.charts import calendar, graph
from agent_recall_dashboard.charts.timeline import Axis
from agent_recall_dashboard.visit import Visit
from agent_recall_layers import api as layers_api
from agent_recall_rules import api as rules_api

Query = Mapping[str, str]
Values = dict[str, Any]

_PAGE_SIZE = 40


def corrections(visit: Visit, query: Query) -> Values:
    return {
        "health": rule_health.assess(rules_api.track_record(visit.memory, all_projects=visit.all_projects)),
        "most": None if query.get("all") or not visit.is_live else _PAGE_SIZE,
        "guards": visit.memory.settings.guards,
    }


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
            drawn.append((found, graph.lay_out(found)))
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
    return values | {"listing": listing}


def dreams(visit: Visit, query: Query) -> Values:
    return {
        "reports": layers_api.dream_reports(visit.memory).reports,
        "warning": layers_api.dream_warning(visit.memory),
    }


def clients(visit: Visit, query: Query) -> Values:
    return {
        "clients": client_status.survey(visit.memory.store),
        "problems": api.doctor(visit.memory).problems if visit.is_live else [],
    }


def memory(visit: Visit, query: Query) -> Values:
    return {"memory": layers_api.read_memory(visit.memory, query.get("id", ""))}


def rule(visit: Visit, query: Query) -> Values:
    version = rules_api.rule_version(visit.memory, query.get("id", ""))
    found = rules_api.corrections_show(visit.memory, query["id"])
    tracked = rules_api.track_record(visit.memory, all_projects=True).rules
    verdicts = next(each.verdicts for each in tracked if each.correction.id == found.id)
    return {"rule": found, "version": version, "verdicts": verdicts, "axis": Axis.covering(verdicts.days)}


def forgetting(visit: Visit, query: Query) -> Values:
    preview = api.forget(visit.memory, query.get("id", ""), dry_run=True)
    return {"result": preview, "memory": layers_api.read_memory(visit.memory, preview.id, with_links=False)}


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else 0


Page = Callable[[Visit, Query], Values]
SECTIONS: dict[str, Page] = {
    page.__name__: page
    for page in (corrections, review, projects, insights, palace, memories, dreams, clients)
}
"""The pages in the menu, in its order."""
PAGES: dict[str, Page] = {**SECTIONS, "memory": memory, "rule": rule, "forgetting": forgetting}
