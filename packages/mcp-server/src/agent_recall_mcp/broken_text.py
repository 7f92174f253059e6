"""Mends requests whose text was cut inside a character, which the SDK's parser would refuse whole.

A client that shortens a string can leave half an emoji in it: a lone surrogate, or bytes that are not UTF-8.
"""

import json
import os
import threading
from contextlib import suppress

from mcp.server.transport_security import DEFAULT_MAX_REQUEST_BODY_SIZE
from starlette.types import ASGIApp, Message, Receive, Scope, Send


def mended(request: bytes) -> bytes:
    """The JSON with a mark in place of each broken character. Anything else is left to the SDK."""
    try:
        value = json.loads(request.decode(errors="replace"))
        return json.dumps(value, ensure_ascii=False).encode(errors="replace") + b"\n"
    except (ValueError, RecursionError):
        return request


def mend_stdin() -> None:
    """Put a pipe of mended lines in place of standard input, so that the SDK's transport serves as it is."""
    source = os.dup(0)
    outlet, inlet = os.pipe()
    os.dup2(outlet, 0)
    os.close(outlet)

    def relay() -> None:
        with suppress(OSError), open(source, "rb") as lines, open(inlet, "wb") as pipe:
            for line in lines:
                pipe.write(mended(line))
                pipe.flush()

    threading.Thread(target=relay, daemon=True).start()


def mending(app: ASGIApp) -> ASGIApp:
    """The app, given each request's body mended."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def receive_whole() -> Message:
            body = b""
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if not message.get("more_body"):
                    return {**message, "body": mended(body)}
                if len(body) > DEFAULT_MAX_REQUEST_BODY_SIZE:
                    return {**message, "body": body}  # The SDK refuses it.
            return message

        await app(scope, receive_whole, send)

    return serve
