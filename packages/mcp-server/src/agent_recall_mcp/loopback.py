"""Streamable HTTP for clients on this machine that know the token."""

import os
import secrets
import socket
import sys
from contextlib import suppress

import uvicorn
from mcp.server import MCPServer
from mcp.server.transport_security import TransportSecuritySettings
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from agent_recall_core.api import InputError
from agent_recall_mcp.broken_text import mending

TOKEN_VARIABLE = "AGENT_RECALL_MCP_TOKEN"
_LOOPBACK = "127.0.0.1"
_SHORTEST_TOKEN = 16
_GRACE_SECONDS = 2


def run(server: MCPServer, port: int) -> None:
    chosen = _chosen_token()
    token = chosen or secrets.token_urlsafe(32)
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        # A web page can reach loopback too, by its own origin or by a name that it points here.
        hosts = [f"{name}:{port}" for name in (_LOOPBACK, "localhost")]
        security = TransportSecuritySettings(
            allowed_hosts=hosts, allowed_origins=[f"http://{host}" for host in hosts]
        )
        app = server.streamable_http_app(stateless_http=True, json_response=True, transport_security=security)
        config = uvicorn.Config(
            _requiring(token, mending(app)),
            log_level="warning",
            ws="none",
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        print(f"Serving MCP at http://{hosts[0]}/mcp", file=sys.stderr)
        shown = f"${TOKEN_VARIABLE}" if chosen else token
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


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise InputError(f"The port must be from 0 to 65535, not {port}.")
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {port} ({os.strerror(error.errno or 0)}). "
            "Give another --port, or 0 for any free one."
        ) from None


def _requiring(token: str, app: ASGIApp) -> ASGIApp:
    refusal = PlainTextResponse(
        "Send the server's token as `Authorization: Bearer TOKEN`.", 401, {"WWW-Authenticate": "Bearer"}
    )

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        is_admitted = scope["type"] == "lifespan" or _bears(Headers(scope=scope), token)
        await (app if is_admitted else refusal)(scope, receive, send)

    return guarded


def _bears(headers: Headers, token: str) -> bool:
    scheme, _, given = headers.get("authorization", "").partition(" ")
    return scheme.lower() == "bearer" and secrets.compare_digest(given.strip().encode(), token.encode())
