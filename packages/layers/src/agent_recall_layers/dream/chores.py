"""The upkeep that other layers ask for."""

from collections.abc import Iterator
from functools import partial

from agent_recall_core.memory import Store
from agent_recall_core.plugins import Chore, Layer
from agent_recall_core.text.redact import redact
from agent_recall_layers.dream import reports
from agent_recall_layers.dream.findings import Finding, found


def plan(layer: Layer, store: Store) -> Iterator[Finding]:
    for chore in layer.upkeep(store):
        if chore.section not in reports.SECTIONS:
            raise ValueError(
                f"a Chore's section is one of {', '.join(reports.SECTIONS)}, not {chore.section!r}"
            )
        yield found(chore.section, redact(chore.text), chore.ids, partial(_run, chore))


def _run(chore: Chore) -> bool:
    chore.run()
    return True
