"""Packs this machine's daily logs of a past month into one. Ids are kept, so an event in both counts once.

A packed line holds one session's day. Each of its `runs` is a time, a type, an id and the subjects that
share them. An id that starts with `+` goes on from `type:subject:session`, and one that starts with `=` is
whole.
"""

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from agent_recall_core import clock
from agent_recall_core.api import Event, Store
from agent_recall_core.store import events, files, layout
from agent_recall_core.store.events import REST, WHOLE
from agent_recall_layers.dream.findings import Finding

_KNOWN_FIELDS = {*Event._fields, "runs"}


def plan(store: Store) -> Iterator[Finding]:
    """Pack whole months at a time, since removing a log makes every index read all events again."""
    folder, writer = os.path.join(store.root, layout.EVENTS), events.writer(store.root)
    open_month = clock.now(-1)[:7]
    months = defaultdict(list)
    for name in files.names_in(folder):
        daily = re.fullmatch(rf"(\d{{4}}-\d\d)-\d\d--{writer}(?:-\d+)?\.jsonl", name)
        if daily and daily[1] < open_month:
            months[daily[1]].append(os.path.join(folder, name))
    for month, logs in months.items():
        act = partial(_compact, store, os.path.join(folder, f"{month}--{writer}.jsonl"), logs)
        yield Finding("crystallized", f"Compacted this machine's events of {month}", act=act)


def _compact(store: Store, target: str, logs: list[str]) -> bool:
    contents = {path: files.read(path) or b"" for path in (target, *logs)}
    packable: list[Event] = []
    verbatim = []  # What is damaged, or from a newer version.
    for line in (line for data in contents.values() for line in data.splitlines() if line.strip()):
        [row] = files.json_lines(line) or [{}]
        if row.keys() <= _KNOWN_FIELDS and (held := events.unpack(row)):
            packable += held
        else:
            verbatim.append(line)
    lines = [*(line.encode() for line in _pack(packable)), *dict.fromkeys(verbatim)]
    files.write(target, b"".join(line + b"\n" for line in lines))
    store.index.refresh_counts()  # A reader that listed the logs before must not come up short.
    for path in logs:
        if files.read(path) == contents[path]:
            files.remove(path)
    store.index.refresh_counts()  # Or the next hook would have to.
    return True


def _pack(packable: Iterable[Event]) -> list[str]:
    """Lines that say what repeats only once. Each holds runs of `[at, type, id, subject, subject, ...]`."""
    packs: dict[tuple[str, str, str], dict[tuple[str, str, str], list[str]]] = {}
    for event in sorted(set(packable), key=lambda event: (event.at, event)):
        usual = f"{event.type}:{event.subject}:{event.session}"
        short_id = REST + event.id.removeprefix(usual) if event.id.startswith(usual) else WHOLE + event.id
        runs = packs.setdefault((event.at[:10], event.project, event.session), {})
        runs.setdefault((event.at, event.type, short_id), []).append(event.subject)
    rows = (
        {"project": project, "session": session, "runs": [[*run, *runs[run]] for run in runs]}
        for (_, project, session), runs in packs.items()
    )
    return [json.dumps(row, separators=(",", ":")) for row in rows]
