"""Whether the mirror is on, and how long a recall waits for it."""

import os

from agent_recall_core.api import InputError, Store
from agent_recall_semantic.postgres.address import Address
from agent_recall_semantic.postgres.layout import SECTION

_TIME_LIMIT_VARIABLE, _DEFAULT_MILLISECONDS = "AGENT_RECALL_RECALL_BUDGET_MS", "2500"


def saved_url(store: Store) -> str:
    return str(store.config(SECTION).get("url") or "")


def saved_address(store: Store) -> Address | None:
    """None while the mirror is off."""
    url = saved_url(store)
    return Address(url) if url else None


def save_address(store: Store, address: Address | None) -> None:
    store.configure(SECTION, {"url": address.text} if address else {})


def time_limit() -> float:
    """In seconds."""
    given = os.environ.get(_TIME_LIMIT_VARIABLE, "").strip() or _DEFAULT_MILLISECONDS
    if not (given.isdecimal() and len(given) < 7 and int(given)):
        raise InputError(f"{_TIME_LIMIT_VARIABLE} must be from 1 to 999999 milliseconds, not {given!r}.")
    return int(given) / 1000
