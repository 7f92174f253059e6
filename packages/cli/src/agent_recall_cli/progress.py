"""Says how a long index build or a dream is getting on, on stderr."""

import sys
import time

_WORTH_SHOWING = 2000
_CELLS_PER_STEP = 3
_LINE_WIDTH = 64


class IndexingProgress:
    def __init__(self) -> None:
        self._last_tenth = -1

    def __call__(self, done: int, total: int) -> None:
        """A terminal gets one line that changes, and a log a line for each tenth."""
        if total < _WORTH_SHOWING:
            return
        line, tenth = f"Indexing: {done:,} of {total:,} files", done * 10 // total
        if sys.stderr.isatty():
            _overwrite(line, end="\n" if done == total else "")
        elif tenth != self._last_tenth:
            print(line, file=sys.stderr, flush=True)
        self._last_tenth = tenth


class DreamProgress:
    """A bar that only a terminal gets, and that is gone when the dream ends."""

    def __init__(self) -> None:
        self._began = time.monotonic()
        self._shown = ""

    def __call__(self, step: str, done: int, total: int) -> None:
        bar = ("#" * done * _CELLS_PER_STEP).ljust(total * _CELLS_PER_STEP, "-")
        line = f"Dreaming [{bar}] {step}, {time.monotonic() - self._began:.0f} s" if done < total else ""
        if line != self._shown and sys.stderr.isatty():
            _overwrite(line, end="" if line else "\r")
        self._shown = line


def _overwrite(line: str, end: str) -> None:
    print(f"\r{line:<{_LINE_WIDTH}}", end=end, file=sys.stderr, flush=True)
