"""The templates' filters. Stored text is escaped first, and never becomes a link or an image."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Any

from markupsafe import Markup

from agent_recall_core import api

_CODE = re.compile(r"(?<!`)`([^`\n]+)`(?!`)")
_SHORTEST_MARK = 3


def prose(text: str) -> Markup:
    """Backticks set their words in the code font. They stay in the text, for whoever copies it."""
    return Markup(_CODE.sub(r"<code><i>`</i>\1<i>`</i></code>", str(Markup.escape(api.redact(text)))))


def marked(text: str, query: str, limit: int = 280) -> Markup:
    """The part of a text around the first word of a query, with the query's words marked."""
    words = {word for word in re.findall(r"\w+", query) if len(word) >= _SHORTEST_MARK or not word.isascii()}
    if not words:
        return prose(shorten(text, limit))
    # Recall takes "carts" for "cart", so the mark does too.
    stems = (word.removesuffix("s") + "s?" for word in sorted(words, key=len, reverse=True))
    pattern = re.compile(f"({'|'.join(stems)})", re.IGNORECASE)
    found = pattern.search(text)
    if found and found.end() > limit:
        text = "…" + text[max(found.start() - limit // 4, 0) :]
    parts = pattern.split(shorten(text, limit))
    return Markup().join(
        Markup("<mark>{}</mark>").format(part) if place % 2 else part for place, part in enumerate(parts)
    )


def shorten(text: str, limit: int) -> str:
    """Redacted before the cut, which could leave half a secret unrecognised."""
    line = " ".join(api.redact(text).split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def percent(share: float) -> str:
    return f"{share:.0%}"


def today() -> date:
    return datetime.now().astimezone().date()


def to_date(stamp: str) -> date | None:
    """The local date of a day or a moment. A hand edit may have left anything there."""
    try:
        moment = datetime.fromisoformat(stamp)
        return (moment.astimezone() if moment.tzinfo else moment).date()
    except (ValueError, OverflowError, OSError):
        return None


def day(stamp: str | date) -> str:
    if not (found := to_date(str(stamp))):
        return str(stamp)
    return f"{found.day} {found:%b}" + (f" {found.year}" if found.year != today().year else "")


def dated(quote: str) -> str:
    """A rule's evidence starts with the day on which it was said."""
    first, colon, rest = quote.partition(": ")
    return day(first) + colon + rest


def moment(stamp: str) -> str:
    """The day and the minute on the user's own clock."""
    try:
        return (
            f"{day(stamp)}, {datetime.fromisoformat(stamp).astimezone():%H:%M}"
            if "T" in stamp
            else day(stamp)
        )
    except (ValueError, OverflowError, OSError):
        return stamp


def ago(stamp: str) -> str:
    days = (today() - found).days if (found := to_date(stamp)) else -1
    if 0 <= days < 30:
        return {0: "today", 1: "yesterday"}.get(days, f"{days} days ago")
    return day(stamp)


def tilde(path: str) -> str:
    home = os.path.expanduser("~").rstrip(os.sep)
    return "~" + path.removeprefix(home) if home and path.startswith(home + os.sep) else path


def checks_of(guard: Mapping[str, Any] | None) -> str:
    """A guard as the editor shows it. Its action has a menu of its own."""
    checks = {key: value for key, value in (guard or {}).items() if key != "action"}
    return as_json(checks) if checks else ""


def examples_of(examples: Sequence[Any]) -> str:
    """One to a line. A shell command stands as it is, unless it has several lines."""
    lines = []
    for each in examples:
        if not isinstance(each, str):
            lines.append(as_json(each))
        else:
            lines.append(as_json({"command": each}) if "\n" in each else each)
    return "\n".join(lines)


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def action_of(guard: Mapping[str, Any] | None) -> str:
    return str((guard or {}).get("action", "deny"))
