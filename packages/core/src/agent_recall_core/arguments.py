"""Checks what callers pass, before anything is written."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime

from agent_recall_core.errors import InputError
from agent_recall_core.text.redact import redact

MAX_TEXT = 1_000_000


def text(name: str, value: object, *, required: bool = True, limit: int = MAX_TEXT) -> str:
    """The text as it may be stored. It is redacted here, before a title or a file name is made from it."""
    if not isinstance(value, str | None):
        raise InputError(f"The {name} must be text, not {type(value).__name__}.")
    if len(value or "") > limit:
        raise InputError(f"The {name} is longer than {limit:,} characters. Shorten it, or save it in parts.")
    clean = (value or "").encode(errors="replace").decode().replace("\r\n", "\n").replace("\0", "")
    clean = clean.removeprefix("\ufeff").strip()
    if required and not clean:
        raise InputError(f"The {name} is empty. Give some text.")
    stored = redact(clean).strip()
    if required and not stored:
        raise InputError(f"Nothing was saved: the whole {name} is inside <private> tags.")
    return stored


def texts(name: str, values: Iterable[str] | str | None) -> list[str]:
    """A list of texts, for which a single one may stand."""
    given = values if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    return [item for item in (text(name, value, required=False) for value in given) if item]


def choice(name: str, value: str, accepted: Sequence[str]) -> str:
    chosen = str(value).strip().lower()
    if chosen not in accepted:
        raise InputError(f"The {name} cannot be {value!r}. Use one of: {', '.join(accepted)}.")
    return chosen


def positive(name: str, value: int) -> int:
    if not isinstance(value, int) or value < 1:
        raise InputError(f"The {name} must be a whole number of at least 1, not {value!r}.")
    return value


def day(name: str, value: str | date | None) -> str:
    """A date as YYYY-MM-DD, or "" for none."""
    try:
        return datetime.fromisoformat(str(value)).date().isoformat() if value else ""
    except ValueError:
        raise InputError(f"The {name} must be a date such as 2026-03-31, not {value!r}.") from None


def share(name: str, value: object) -> float:
    """A number from 0 to 1."""
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise InputError(f"The {name} must be a number from 0 to 1, not {value!r}.")
    return float(value)
