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


def rows(*pairs: tuple[str, object]) -> list[str]:
    """The aligned lines of a card, without those that have no value."""
    filled = [(label, value) for label, value in pairs if value]
    width = max((len(label) for label, _ in filled), default=0)
    return [f"  {label:<{width}}  {value}" for label, value in filled]
