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
from agent_recall_dashboard.view import View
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
        exception_handlers={api.AgentRecallError: _error_page, HTTPException: _error_page},
    )
    app.state.memory, app.state.token, app.state.receipts = memory, keys.token, Receipts()
    return app


def _show(request: Request) -> Response:
    view = _view_of(request)
    if view.page not in _PAGES:
        raise HTTPException(404, "There is no such page.")
    return _page(view, _PAGES[view.page](view))


def _replay(request: Request) -> Response:
    """Fetched apart from its page, because it reads every transcript on the machine."""
    view = _view_of(request)
    rule = rules_api.corrections_show(view.memory, view.query.get("id", ""))
    before = "" if rule.status == "candidate" else rule.created
    replay = rules_api.corrections_replay(view.memory, rule.id, limit=_STOPS_SHOWN, before=before)
    return _html(render("replay.html", replay=replay, before=before))


def _download_page(request: Request) -> Response:
    view = _view_of(request)
    with export.contents_of(view.memory, all_projects=view.all_projects) as contents:
        return _attachment(contents.document(), "text/html")


def _download_rules(request: Request) -> Response:
    rows = json.dumps(export.rules(_view_of(request)), ensure_ascii=False, indent=2)
    return _attachment(rows.encode(errors="replace"), "application/json")


async def _receive(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in (*ACTIONS, "forget", "preview"):
        raise HTTPException(404, "There is no such action.")
    fields = parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True)
    form = {field: value.replace("\r\n", "\n") for field, value in fields}
    view = _view_of(request).at(form.get("from", ""))
    if view.page not in _PAGES:
        view = (
            replace(view, page="rule", query={"id": form["id"]}) if "id" in form else view.at("corrections")
        )
    answer = {"preview": _preview, "forget": _forget}.get(name) or partial(_act, name)
    return await run_in_threadpool(answer, view, form)


def _act(name: str, view: View, form: Form) -> Response:
    try:
        key = view.receipts.issue((name, view.project, form), partial(ACTIONS[name], view, form))
    except api.AgentRecallError as error:
        return _refuse(view, name, form, error)
    return RedirectResponse(view.url(view.page, **view.options, done=key), 303)


def _preview(view: View, form: Form) -> Response:
    try:
        rule = rules_api.corrections_show(view.memory, form.get("id", ""))
        draft = editor.draft(view.home_of(rule), rule, form)
    except api.AgentRecallError as error:
        return _html(render("preview.html", draft=None, error=str(error)))
    return _html(render("preview.html", draft=draft))


def _forget(view: View, form: Form) -> Response:
    """Answered in place: the result quotes memories, which must not be kept."""
    view = replace(view, page="forgetting", query={"q": view.words, "id": form.get("id", "")})
    try:
        result = api.forget(view.memory, form.get("id", ""), version=form.get("version"))
    except api.ConflictError as error:
        return _page(view, pages.forgetting(view) | {"error": str(error)}, _status_of(error))
    view.receipts.clear()
    return _page(view, {"result": result})


def _refuse(view: View, name: str, form: Form, error: Exception) -> Response:
    """Show the page as it is now, and in the editor what was typed."""
    typed, is_stale = editor.typed_in(form), isinstance(error, api.ConflictError)
    if name == "edit":
        view = replace(view, page="rule", query={"q": view.words, "id": form.get("id", "")})
    try:
        values = _PAGES[view.page](view)
    except api.AgentRecallError:
        return _html(render("error.html", view=view, message=str(error), typed=typed), _status_of(error))
    refusal = {"action": name, "reason": str(error), "is_stale": is_stale}
    return _page(view, values | {"typed": typed, "refusal": refusal}, _status_of(error))


def _error_page(request: Request, error: Exception) -> Response:
    """Without the menu, which needs the store: that may be what failed."""
    message = error.detail if isinstance(error, HTTPException) else str(error)
    view = View(request.app.state.memory, token=request.app.state.token)
    return _html(render("error.html", view=view, message=message, typed=None), _status_of(error))


def _status_of(error: Exception) -> int:
    if isinstance(error, HTTPException):
        return error.status_code
    statuses = {api.ConflictError: 409, api.NotFoundError: 404, api.InputError: 400}
    return next((status for kind, status in statuses.items() if isinstance(error, kind)), 500)


def _view_of(request: Request) -> View:
    return View(
        start=request.app.state.memory,
        project=request.query_params.get("project", ""),
        token=request.app.state.token,
        page=request.path_params.get("name", "corrections"),
        query=dict(request.query_params),
        receipts=request.app.state.receipts,
    )


def _page(view: View, values: pages.Values, status: int = 200) -> Response:
    frame = {"view": view, "sections": pages.SECTIONS, "refusal": None, "typed": None}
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
