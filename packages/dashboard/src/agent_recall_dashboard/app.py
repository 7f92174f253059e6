"""The routes: a GET renders a page and changes nothing, and a POST runs an action."""

import json
from dataclasses import replace
from functools import partial
from urllib.parse import parse_qsl

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from agent_recall_core import api
from agent_recall_dashboard import editor, export, pages
from agent_recall_dashboard.actions import ACTIONS
from agent_recall_dashboard.editor import Form
from agent_recall_dashboard.gate import Gate, Keys
from agent_recall_dashboard.receipts import Receipts
from agent_recall_dashboard.rendering import assets, render
from agent_recall_dashboard.visit import Visit
from agent_recall_rules import api as rules_api

_STOPS_SHOWN = 5
_PAGES = {**pages.PAGES, "export": export.page}


def create_app(memory: api.Memory, keys: Keys) -> Starlette:
    app = Starlette(
        routes=[
            Route("/", _show),
            Route("/replay", _replay),
            Route("/war-room.html", _download_page),
            Route("/rules.json", _download_rules),
            Route("/{name}", _show),
            Route("/{name}", _receive, methods=["POST"]),
        ],
        middleware=[Middleware(Gate, keys)],
        exception_handlers={api.AgentRecallError: _explain, HTTPException: _explain},
    )
    app.state.memory, app.state.token, app.state.receipts = memory, keys.token, Receipts()
    return app


def _show(request: Request) -> Response:
    visit = _visit(request)
    if visit.page not in _PAGES:
        raise HTTPException(404, "There is no such page.")
    return _page(visit, _PAGES[visit.page](visit, visit.query))


def _replay(request: Request) -> Response:
    """Fetched apart from its page, because it reads every transcript on the machine."""
    visit = _visit(request)
    rule = rules_api.corrections_show(visit.memory, visit.query.get("id", ""))
    before = "" if rule.status == "candidate" else rule.created
    replay = rules_api.corrections_replay(visit.memory, rule.id, limit=_STOPS_SHOWN, before=before)
    return _html(render("replay.html", replay=replay, before=before))


def _download_page(request: Request) -> Response:
    visit = _visit(request)
    with export.gathering(visit.memory, all_projects=visit.all_projects) as contents:
        return _attachment(contents.document(), "text/html")


def _download_rules(request: Request) -> Response:
    rows = json.dumps(export.rules(_visit(request)), ensure_ascii=False, indent=2)
    return _attachment(rows.encode(errors="replace"), "application/json")


async def _receive(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in (*ACTIONS, "undo", "forget", "preview"):
        raise HTTPException(404, "There is no such action.")
    fields = parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True)
    form = {field: value.replace("\r\n", "\n") for field, value in fields}
    visit = _visit(request).at(form.get("from", ""))
    if visit.page not in _PAGES:
        visit = (
            replace(visit, page="rule", query={"id": form["id"]}) if "id" in form else visit.at("corrections")
        )
    if name == "preview":
        return await run_in_threadpool(_preview, visit, form)
    if name == "forget":
        return await run_in_threadpool(_forget, visit, form)
    return await run_in_threadpool(_act, visit, name, form)


def _act(visit: Visit, name: str, form: Form) -> Response:
    receipts = visit.receipts
    act = (
        partial(receipts.undo, form.get("receipt", ""))
        if name == "undo"
        else partial(ACTIONS[name], visit, form)
    )
    try:
        key = receipts.issue((name, visit.project, form), act)
    except api.AgentRecallError as error:
        return _refuse(visit, name, form, error)
    return RedirectResponse(visit.url(visit.page, **visit.options, done=key), 303)


def _preview(visit: Visit, form: Form) -> Response:
    try:
        rule = rules_api.corrections_show(visit.memory, form.get("id", ""))
        draft = editor.draft(visit.home_of(rule), rule, form)
    except api.AgentRecallError as error:
        return _html(render("preview.html", draft=None, error=str(error)))
    return _html(render("preview.html", draft=draft))


def _forget(visit: Visit, form: Form) -> Response:
    """Answered in place: the result quotes memories, which must not be kept."""
    visit = replace(visit, page="forgetting", query={"q": visit.words, "id": form.get("id", "")})
    try:
        result = api.forget(visit.memory, form.get("id", ""), version=form.get("version"))
    except api.ConflictError as error:
        return _page(visit, pages.forgetting(visit, form) | {"error": str(error)}, _status_of(error))
    visit.receipts.clear()
    return _page(visit, {"result": result})


def _refuse(visit: Visit, name: str, form: Form, error: Exception) -> Response:
    """Show the page as it is now, and in the editor what was typed."""
    typed, is_stale = editor.typed_in(form), isinstance(error, api.ConflictError)
    if name == "edit":
        visit = replace(visit, page="rule", query={"q": visit.words, "id": form.get("id", "")})
    try:
        values = _PAGES[visit.page](visit, visit.query)
    except api.AgentRecallError:
        return _html(render("error.html", visit=visit, message=str(error), typed=typed), _status_of(error))
    refusal = {"action": name, "reason": str(error), "is_stale": is_stale}
    return _page(visit, values | {"typed": typed, "refusal": refusal}, _status_of(error))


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
    return Visit(
        start=request.app.state.memory,
        project=request.query_params.get("project", ""),
        token=request.app.state.token,
        page=request.path_params.get("name", "corrections"),
        query=dict(request.query_params),
        receipts=request.app.state.receipts,
    )


def _page(visit: Visit, values: pages.Values, status: int = 200) -> Response:
    frame = {"visit": visit, "sections": pages.SECTIONS, "refusal": None, "typed": None}
    return _html(render("live.html", **frame | values), status)


def _attachment(body: bytes, media_type: str) -> Response:
    headers = {"Content-Disposition": "attachment", "Cache-Control": "no-store"}
    return Response(body, media_type=media_type, headers=headers)


def _html(body: bytes, status: int = 200) -> Response:
    headers = {
        "Content-Security-Policy": f"{assets(is_live=True).policy}; frame-ancestors 'none'",
        "Cache-Control": "no-store",
        # Not `no-referrer`, under which a browser sends our own forms with the origin `null`.
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }
    return HTMLResponse(body, status, headers)
