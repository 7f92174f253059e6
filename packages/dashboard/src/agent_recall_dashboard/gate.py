"""Admits only requests from this machine that have the token, and forms from our own pages.

The token travels in each link and not in a cookie, which a browser would send to every other local port.
"""

from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from agent_recall_layers import loopback


class Keys(loopback.Gate):
    """What admits a request to one run of the server."""

    def __init__(self, port: int) -> None:
        super().__init__(port)
        self._ticket = ""

    def issue_ticket(self) -> str:
        """A stand-in for the token that works once. Other users can read a browser's command line."""
        self._ticket = loopback.new_token()
        return self._ticket

    def redeem(self, given: str) -> bool:
        if is_valid := bool(self._ticket) and loopback.is_same_secret(given, self._ticket):
            self._ticket = ""
        return is_valid


class Gate:
    def __init__(self, app: ASGIApp, keys: Keys) -> None:
        self._app, self._keys = app, keys

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._refusal(Request(scope)) if scope["type"] == "http" else None
        await (answer or self._app)(scope, receive, send)

    def _refusal(self, request: Request) -> Response | None:
        keys, host, origin = self._keys, request.headers.get("host"), request.headers.get("origin")
        if not keys.is_our_host(host):
            return PlainTextResponse(f"The War Room answers only at {keys.origin}.", 403)
        if not keys.is_our_origin(origin) and (origin or request.method not in ("GET", "HEAD")):
            return PlainTextResponse("The War Room answers only its own pages.", 403)
        given = request.query_params.get("token", "")
        if keys.is_our_token(given):
            return None
        if keys.redeem(given):
            return RedirectResponse(request.url.include_query_params(token=keys.token), 303)
        return PlainTextResponse(
            "This link has no token, or that of an earlier run. "
            "Open the link that `agent-recall dashboard` printed.",
            401,
        )
