"""`config`: read and change settings."""

from dataclasses import dataclass

from agent_recall_core.api import Memory, Result, StoreError
from agent_recall_core.results import rows
from agent_recall_core.store import layout
from agent_recall_core.store.config import save_value
from agent_recall_rules import settings


@dataclass(frozen=True)
class Configuration(Result):
    project: str
    guards: str
    capture: bool
    reflect_every: int
    ambient: bool
    clean_slate: bool
    exchanges: str

    def card(self) -> str:
        switch = {True: "on", False: "off"}
        lines = rows(
            ("guards", self.guards),
            ("capture", switch[self.capture]),
            ("exchanges", self.exchanges),
            ("ambient", switch[self.ambient]),
            ("clean_slate", switch[self.clean_slate]),
            ("reflect_every", str(self.reflect_every)),
        )
        return "\n".join([f"Settings in {self.project}", *lines])


def config(
    memory: Memory,
    name: str | None = None,
    value: str | bool | int | None = None,
    *,
    everywhere: bool = False,
) -> Configuration:
    """Show the settings that hold in this project, after setting one for it or `everywhere`."""
    if name is not None and (value is not None or name not in settings.Settings._fields):
        parsed = settings.parse(name, value)
        with memory.store.storage.lock() if everywhere else memory.writing():
            save_value(memory.store.root, layout.GLOBAL if everywhere else memory.project, name, parsed)
    current = settings.of(memory)
    if current.problem and value is None:
        raise StoreError(current.problem)
    values = {name: value for name, value in current._asdict().items() if name != "problem"}
    return Configuration(memory.project, **values)
