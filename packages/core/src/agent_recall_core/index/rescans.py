"""Decides when the index looks at every file again."""

import math
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Rescans:
    """After a second. A layer may offer a subclass that knows better."""

    def __init__(self) -> None:
        self.last = -math.inf
        """When the last scan ended, by `time.monotonic`."""

    def is_due(self) -> bool:
        return time.monotonic() - self.last > 1

    def demand(self) -> None:
        self.last = -math.inf

    @property
    def is_demanded(self) -> bool:
        """As it also is before the first scan."""
        return self.last == -math.inf

    def close(self) -> None:
        self.demand()

    def answer_quickly(self, project: str, ask: Callable[[], T]) -> T:
        """What `ask` gives from current records, for a hook that has no time to look at a great many."""
        return ask()
