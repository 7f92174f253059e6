"""What keeps a local server to this machine's user: where it listens, and which requests it takes."""

import os
import secrets
import socket

from agent_recall_core.api import InputError

_ADDRESS = "127.0.0.1"


def listen(port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise InputError(f"The port must be from 0 to 65535, not {port}.")
    try:
        listener = socket.create_server((_ADDRESS, port))
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {port} ({os.strerror(error.errno or 0)}). "
            "Give another --port, or 0 for any free one."
        ) from None
    # Connections inherit this. Without it, a short answer waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Gate:
    """The checks of one run of a server. Any web page can reach loopback, so a request needs all three."""

    def __init__(self, port: int, token: str = "") -> None:
        self.port = port
        self.token = token or new_token()
        self._hosts = [name if port == 80 else f"{name}:{port}" for name in (_ADDRESS, "localhost")]
        self.origin = f"http://{self._hosts[0]}"

    def is_our_host(self, host: str | None) -> bool:
        """Another name is one that a web page has pointed here."""
        return host in self._hosts

    def is_our_origin(self, origin: str | None) -> bool:
        return origin in [f"http://{host}" for host in self._hosts]

    def is_our_token(self, given: str) -> bool:
        return is_same_secret(given, self.token)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def is_same_secret(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
