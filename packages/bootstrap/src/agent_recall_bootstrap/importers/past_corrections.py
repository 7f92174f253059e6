"""Mines past transcripts for the corrections that the user typed, and counts the repeats."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from agent_recall_bootstrap.reading import UnreadableError, check
from agent_recall_core.plugins import Finding, PromptContext, Scan, Turn
from agent_recall_rules.transcripts import file_of

_SOURCE = "past sessions"
# Beyond this a prompt is mostly pasted text, and what was typed stands at its ends.
_EDGE = 10_000


class _Tally:
    """Holds only the rules, so memory does not grow with the transcripts."""

    def __init__(self, scan: Scan) -> None:
        self._detect = lru_cache(maxsize=512)(scan.detect)
        self._counted: set[str] = set()
        self._times: Counter[tuple[str, str]] = Counter()
        self._confidence: dict[str, float] = {}

    def add(self, turns: Iterable[Turn], reached: Callable[[int], None]) -> None:
        context = PromptContext()
        for turn in turns:
            reached(turn.offset)
            if turn.call:
                context = PromptContext(last_action=turn.action[:300])
            elif turn.kind == "interrupt":
                context = context._replace(interrupted=True)
            else:
                self._count(turn, context._replace(rejected_tool=turn.kind == "feedback"))
                context = context._replace(interrupted=False)

    def findings(self) -> Iterator[Finding]:
        """The surest first, which is the order that ties in the count keep."""
        for (cwd, rule), times in sorted(self._times.items(), key=lambda item: -self._confidence[item[0][1]]):
            yield Finding(_SOURCE, rule, folder=cwd, kind="rule", times=times)

    def _count(self, turn: Turn, context: PromptContext) -> None:
        if turn.id in self._counted:  # A resumed session repeats the turns of the one before.
            return
        text = turn.text if len(turn.text) <= 2 * _EDGE else f"{turn.text[:_EDGE]}\n{turn.text[-_EDGE:]}"
        for found in self._detect(text, context):
            self._counted.update(filter(None, [turn.id]))
            self._times[turn.cwd.replace("\0", ""), found.rule] += 1
            self._confidence[found.rule] = found.confidence


def find(home: str, scan: Scan) -> Iterator[Finding]:
    transcripts = []
    for reader in scan.readers:
        for path in reader.find(home):
            try:
                transcripts.append((reader, path, check(file_of(path))))
            except UnreadableError as error:
                yield Finding(path, problem=str(error))
    tally, done, total = _Tally(scan), 0, sum(size for *_, size in transcripts)

    def reached(offset: int) -> None:
        scan.progress(done + min(offset, size), total)

    for reader, path, size in transcripts:
        try:
            tally.add((turn.public() for turn in reader.read(path)), reached)
        except Exception as error:  # The reader may be a stranger's plugin, or the file a broken archive.
            yield Finding(path, problem=f"it cannot be read to its end ({error})")
        reached(size)
        done += size
    yield from tally.findings()
