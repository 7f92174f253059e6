"""Streamable HTTP for clients on this machine that know the token."""

import os
import sys
from contextlib import suppress

import uvicorn
from mcp.server import MCPServer
from mcp.server.transport_security import TransportSecuritySettings
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from agent_recall_core.api import InputError
from agent_recall_layers.loopback import Gate, listen
from agent_recall_mcp.broken_text import mending

TOKEN_VARIABLE = "AGENT_RECALL_MCP_TOKEN"
_SHORTEST_TOKEN = 16
_GRACE_SECONDS = 2


def run(server: MCPServer, port: int) -> None:
    chosen = _chosen_token()
    with listen(port) as listener:
        gate = Gate(listener.getsockname()[1], chosen)
        behind_our_gate = TransportSecuritySettings(enable_dns_rebinding_protection=False)
        app = server.streamable_http_app(
            stateless_http=True, json_response=True, transport_security=behind_our_gate
        )
        config = uvicorn.Config(
            _behind(gate, mending(app)),
            log_level="warning",
            ws="none",
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        print(f"Serving MCP at {gate.origin}/mcp", file=sys.stderr)
        shown = f"${TOKEN_VARIABLE}" if chosen else gate.token
        print(f"Clients must send the header  Authorization: Bearer {shown}", file=sys.stderr)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _chosen_token() -> str:
    """From the environment, since other users can read a command line."""
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    if token and (len(token) < _SHORTEST_TOKEN or not token.isascii()):
        raise InputError(
            f"{TOKEN_VARIABLE} needs {_SHORTEST_TOKEN} or more ASCII characters. Unset it for a random one."
        )
    return token


def _behind(gate: Gate, app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        refusal = None if scope["type"] == "lifespan" else _refusal(gate, Headers(scope=scope))
        await (refusal or app)(scope, receive, send)

    return guarded


def _refusal(gate: Gate, headers: Headers) -> PlainTextResponse | None:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    if not (scheme.lower() == "bearer" and gate.is_our_token(token.strip())):
        return PlainTextResponse(
            "Send the server's token as `Authorization: Bearer TOKEN`.", 401, {"WWW-Authenticate": "Bearer"}
        )
    if not gate.is_our_host(headers.get("host")):
        return PlainTextResponse(f"This server answers only at {gate.origin}.", 421)
    if "origin" in headers and not gate.is_our_origin(headers["origin"]):
        return PlainTextResponse("This server answers no web page.", 403)
    return None
