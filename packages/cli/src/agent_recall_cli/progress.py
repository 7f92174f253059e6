"""Says how a long index build is getting on, on stderr."""

import sys

_WORTH_SHOWING = 2000


class IndexingProgress:
    def __init__(self) -> None:
        self._last_tenth = -1

    def __call__(self, done: int, total: int) -> None:
        """A terminal gets one line that changes, and a log a line for each tenth."""
        if total < _WORTH_SHOWING:
            return
        line, tenth = f"Indexing: {done:,} of {total:,} files", done * 10 // total
        if sys.stderr.isatty():
            print(f"\r{line}", end="\n" if done == total else "", file=sys.stderr, flush=True)
        elif tenth != self._last_tenth:
            print(line, file=sys.stderr, flush=True)
        self._last_tenth = tenth
