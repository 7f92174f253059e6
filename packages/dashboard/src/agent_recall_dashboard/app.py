"""The routes: a GET renders a page and changes nothing, and a POST runs an action."""

from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import parse_qsl

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from agent_recall_core import api
from agent_recall_dashboard import pages
from agent_recall_dashboard.actions import ACTIONS, typed_in
from agent_recall_dashboard.gate import Gate, Keys
from agent_recall_dashboard.rendering import assets, render
from agent_recall_dashboard.visit import Visit
from agent_recall_rules import api as rules_api

_STOPS_SHOWN = 5


def create_app(memory: api.Memory, keys: Keys) -> Starlette:
    app = Starlette(
        routes=[
            Route("/", _show),
            Route("/replay", _replay),
            Route("/{name}", _show),
            Route("/{name}", _act, methods=["POST"]),
        ],
        middleware=[Middleware(Gate, keys)],
        exception_handlers={api.AgentRecallError: _explain, HTTPException: _explain},
    )
    app.state.memory, app.state.token = memory, keys.token
    return app


def _show(request: Request) -> Response:
    visit, name = _visit(request), request.path_params.get("name", "corrections")
    if name not in pages.PAGES:
        raise HTTPException(404, "There is no such page.")
    return _page(visit, name, request.query_params, pages.PAGES[name](visit, request.query_params))


def _replay(request: Request) -> Response:
    """Fetched apart from its page, because it reads every transcript on the machine."""
    replay = rules_api.corrections_replay(
        _visit(request).memory, request.query_params.get("id"), limit=_STOPS_SHOWN
    )
    return _html(render("replay.html", replay=replay))


async def _act(request: Request) -> Response:
    visit, name = _visit(request), request.path_params["name"]
    if name not in (*ACTIONS, "forget"):
        raise HTTPException(404, "There is no such action.")
    fields = parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True)
    form = {field: value.replace("\r\n", "\n") for field, value in fields}
    return await run_in_threadpool(_perform, visit, name, form)


def _perform(visit: Visit, name: str, form: Mapping[str, str]) -> Response:
    if name == "forget":
        return _forget(visit, form)
    try:
        return RedirectResponse(ACTIONS[name](visit, form), 303)
    except api.AgentRecallError as error:
        return _refuse(visit, typed_in(form), form.get("id", ""), error)


def _forget(visit: Visit, form: Mapping[str, str]) -> Response:
    """Answered in place: the result quotes memories, which an address would put in the browser's history."""
    try:
        result = api.forget(visit.memory, form.get("id", ""), version=form.get("version"))
    except api.ConflictError as error:
        return _page(
            visit,
            name="forgetting",
            query={},
            values=pages.forgetting(visit, form) | {"error": str(error)},
            status=_status_of(error),
        )
    return _page(visit, name="forgetting", query={}, values={"result": result})


def _refuse(visit: Visit, typed: Mapping[str, str], rule_id: str, error: Exception) -> Response:
    """Show the rule as it is now, and in the editor what was typed."""
    try:
        values = pages.rule(visit, {"id": rule_id})
    except api.AgentRecallError:
        return _html(render("error.html", visit=visit, message=str(error), typed=typed), _status_of(error))
    values |= {"typed": typed, "error": str(error), "is_stale": isinstance(error, api.ConflictError)}
    return _page(visit, name="rule", query={"id": rule_id}, values=values, status=_status_of(error))


def _explain(request: Request, error: Exception) -> Response:
    """Without the menu, which needs the store: that may be what failed."""
    message = error.detail if isinstance(error, HTTPException) else str(error)
    visit = Visit(request.app.state.memory, token=request.app.state.token)
    return _html(render("error.html", visit=visit, message=message, typed=None), _status_of(error))


def _status_of(error: Exception) -> int:
    if isinstance(error, HTTPException):
        return error.status_code
    if isinstance(error, api.ConflictError):
        return 409
    return 404 if isinstance(error, api.NotFoundError) else 400 if isinstance(error, api.InputError) else 500


def _visit(request: Request) -> Visit:
    return Visit(request.app.state.memory, request.query_params.get("project", ""), request.app.state.token)


def _page(
    visit: Visit, name: str, query: Mapping[str, str], values: pages.Values, status: int = 200
) -> Response:
    changed = None
    if query.get("done") and query.get("id"):
        with suppress(api.NotFoundError):
            changed = rules_api.corrections_show(visit.memory, query["id"])
    frame = {"visit": visit, "page": name, "sections": pages.SECTIONS, "query": query, "changed": changed}
    return _html(render("live.html", **frame, **values), status)


def _html(body: bytes, status: int = 200) -> Response:
    headers = {
        "Content-Security-Policy": f"{assets(is_live=True).policy}; frame-ancestors 'none'",
        "Cache-Control": "no-store",
        # Not `no-referrer`, under which a browser sends our own forms with the origin `null`.
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }
    return HTMLResponse(body, status, headers)
