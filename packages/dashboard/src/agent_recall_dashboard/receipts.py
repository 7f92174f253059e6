"""What an action did, and how to take it back. They are kept here, because an address must quote no rule."""

import secrets
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from agent_recall_core import api
from agent_recall_rules import api as rules_api

_KEPT = 200
_DOUBLE_CLICK_SECONDS = 2


@dataclass(frozen=True)
class Line:
    label: str
    subject: str = ""
    detail: str = ""
    rule_id: str = ""


@dataclass(frozen=True)
class Receipt:
    lines: Sequence[Line]
    undo: "Callable[[], Receipt] | None" = None


NOTHING = Receipt([Line("Nothing changed", detail="It was so already.")])


class Receipts:
    def __init__(self) -> None:
        self._kept: dict[str, Receipt] = {}
        self._lock = threading.Lock()
        self._last: tuple[object, str, float] = (None, "", 0)

    def get(self, key: str) -> Receipt | None:
        return self._kept.get(key)

    def undoable(self) -> list[tuple[str, Receipt]]:
        """With their keys, the newest first."""
        return [(key, receipt) for key, receipt in reversed(list(self._kept.items())) if receipt.undo]

    def issue(self, request: object, act: Callable[[], Receipt]) -> str:
        """Act, and return the receipt's key. A request that comes twice in a row is carried out once."""
        with self._lock:
            last_request, key, finished = self._last
            if request != last_request or time.monotonic() - finished > _DOUBLE_CLICK_SECONDS:
                key = secrets.token_hex(6)
                receipt = act()
                self._kept = dict([*self._kept.items(), (key, receipt)][-_KEPT:])
                self._last = (request, key, time.monotonic())
            return key

    def undo(self, key: str) -> Receipt:
        receipt = self.get(key)
        if receipt is None or receipt.undo is None:
            raise api.NotFoundError("That was undone already, or is too long ago.")
        undone = receipt.undo()
        del self._kept[key]
        return Receipt([Line("Undone"), *undone.lines])

    def clear(self) -> None:
        """They may quote what has just been forgotten."""
        with self._lock:
            self._kept, self._last = {}, (None, "", 0)


def line_of(effect: rules_api.Effect) -> Line:
    before, after = effect.before, effect.after
    details = []
    if after.rule != before.rule:
        details.append(f"It used to read “{before.rule}”.")
    is_rewritten = (after.rule, after.guard_summary) != (before.rule, before.guard_summary)
    if is_rewritten or (after.status == "active" and before.status != "active"):
        details.append(guard_in_words(after.guard_summary))
    if before.guard_summary not in ("", after.guard_summary):
        details.append(f"The old one {before.guard_summary}.")
    if after.is_overridden != before.is_overridden:
        details.append(
            "It is global, and no longer holds in the project whose rule says the opposite."
            if after.is_overridden
            else "It holds in every project again."
        )
    if after.exempt_folders != before.exempt_folders:
        folders = ", ".join(f"`{folder}`" for folder in after.exempt_folders)
        details.append(f"It does not hold in {folders}." if folders else "It holds in every folder again.")
    label = _label(before.status, after.status) or ("Saved" if is_rewritten else "Also affected")
    return Line(label, after.rule, " ".join(details), after.id)


def guard_in_words(summary: str) -> str:
    return f"Its guard {summary}." if summary else "It has no guard, so no call is checked."


def _label(before: str, after: str) -> str:
    if before == after:
        return ""
    if after == "active":
        return "Confirmed" if before == "candidate" else "Holds again"
    labels = {"retracted": "Retracted", "candidate": "Back in review"}
    return labels.get(after, "Replaced, and no longer holds")
