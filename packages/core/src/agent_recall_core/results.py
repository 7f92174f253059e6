"""What operations return."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Result:
    """The typed outcome of an operation. Its fields are its JSON; its card is what people and agents read."""

    def card(self) -> str:
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Contradiction:
    """A memory in force that a new statement goes against."""

    id: str
    kind: str
    """`decision` or `correction`."""
    date: str
    text: str
    path: str
    reason: str

    def line(self) -> str:
        noun = "Rule" if self.kind == "correction" else "Decision"
        return f'{noun} {self.id} of {self.date}: "{self.text}" ({self.reason})'


def rows(*pairs: tuple[str, object]) -> list[str]:
    """The aligned lines of a card, without those that have no value."""
    filled = [(label, value) for label, value in pairs if value]
    width = max((len(label) for label, _ in filled), default=0)
    return [f"  {label:<{width}}  {value}" for label, value in filled]
