"""Sends the reports to a Telegram chat. The token is part of the URL, and is never shown.

A message that cannot be sent does not fail the dream. The next dream sends it with its own, for up to a
week.
"""

import json
import re
import ssl
import urllib.request
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit

import truststore

from agent_recall_core import api
from agent_recall_layers import api as layers_api

_SETTINGS = "telegram"
_API = "https://api.telegram.org"
_LOOPBACK = ("127.0.0.1", "::1", "localhost")
_LIMIT = 4096
"""In UTF-16 code units, so that an emoji counts as two."""
_CUT = "\n… The rest is in the store's dreams folder."
_TIMEOUT = 20
_NIGHTS_MADE_UP = 7


@dataclass(frozen=True)
class TelegramSet(api.Result):
    chat_id: str | None

    def card(self) -> str:
        if not self.chat_id:
            return "Dreams send nothing to Telegram."
        return f"Each dream will send a summary that quotes all projects to the Telegram chat {self.chat_id}."


def turn_on(store: api.Store, chat_id: str, token: str) -> TelegramSet:
    if not re.fullmatch(r"-?\d+|@\w+", chat_id):
        raise api.InputError("--telegram takes a chat's number, a channel's @name, or off.")
    settings = {**store.config(_SETTINGS), "chat_id": chat_id, "token": token.strip()}
    _address(settings)
    store.configure(_SETTINGS, settings)
    return TelegramSet(chat_id)


def turn_off(store: api.Store) -> TelegramSet:
    store.configure(_SETTINGS, {})
    _receipt(store).unlink(missing_ok=True)
    return TelegramSet(None)


def send_news(memory: api.Memory, failures: Sequence[str]) -> None:
    """Send today's report unless it was sent as it stands, and with it those that could not be sent."""
    settings = memory.store.config(_SETTINGS)
    if not settings:
        return
    today, *earlier = layers_api.dream_reports(memory, _NIGHTS_MADE_UP).reports
    text = "\n".join([*(f"Failed at {failure}" for failure in failures), today.card()])
    receipt = _receipt(memory.store)
    if not receipt.exists():  # What was dreamt before the user opted in stays here.
        api.write_atomically(str(receipt), today.date.encode())
    sent, mark = receipt.read_text(encoding="utf-8"), f"{today.date} {zlib.crc32(ascii(text).encode())}"
    if sent != mark:
        missed = [report.card() for report in earlier if f"{report.date} " > sent]
        _send(settings, _fitted(api.redact("\n\n".join([text, *missed]))))
        api.write_atomically(str(receipt), mark.encode())


def _receipt(store: api.Store) -> Path:
    """Holds the date and checksum of the last summary sent; or only a date, from which all are unsent."""
    return Path(store.root, ".local", "telegram-sent")


def _fitted(text: str) -> str:
    units = text.encode("utf-16-le", errors="replace")
    if len(units) <= 2 * _LIMIT:
        return text
    return units[: 2 * (_LIMIT - len(_CUT))].decode("utf-16-le", errors="ignore").rpartition("\n")[0] + _CUT


def _address(settings: Mapping[str, Any]) -> str:
    token, server = str(settings.get("token")), str(settings.get("api_url") or _API)
    if not re.fullmatch(r"\d+:[\w-]+", token, re.ASCII):
        raise api.InputError(
            "That is not a bot's token, which is a number, a colon and a key. Ask @BotFather."
        )
    if not (server.startswith("https://") or urlsplit(server).hostname in _LOOPBACK):
        raise api.InputError("Telegram's api_url in config.json must use https, or be on this machine.")
    return f"{server.rstrip('/')}/bot{token}/sendMessage"


def _send(settings: Mapping[str, Any], text: str) -> None:
    # Without a parse_mode the text stays text.
    message = {
        "chat_id": settings.get("chat_id"),
        "text": text,
        "link_preview_options": {"is_disabled": True},
    }
    try:
        address = _address(settings)
        proxies = urllib.request.ProxyHandler({} if urlsplit(address).hostname in _LOOPBACK else None)
        request = urllib.request.Request(
            address, json.dumps(message).encode(), {"Content-Type": "application/json"}
        )
        # The system's own certificates, since python.org's build for macOS comes without any.
        https = urllib.request.HTTPSHandler(context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
        with urllib.request.build_opener(proxies, https).open(request, timeout=_TIMEOUT) as response:
            if not (reason := _complaint(response.read())):
                return
    except HTTPError as error:
        with error:
            reason = f"HTTP {error.code}, {_complaint(error.read())}"
    except (OSError, HTTPException, ValueError) as error:
        reason = str(error)
    key = str(settings.get("token")).rpartition(":")[2]
    reason = " ".join(reason.replace(key, "…").split())[:200].rstrip(".")
    raise api.AgentRecallError(f"The summary was not sent to Telegram: {reason}. The next dream tries again.")


def _complaint(body: bytes) -> str:
    with suppress(ValueError, AttributeError):
        answer = json.loads(body)
        return "" if answer.get("ok") else str(answer.get("description") or "it was refused")
    return "the answer was not Telegram's"
