"""Makes what was said and done in a turn fit to keep."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.text.fence import CLOSE, OPEN
from agent_recall_core.text.private import without_private
from agent_recall_core.text.redact import redact
from agent_recall_layers.exchanges import doubt

if TYPE_CHECKING:
    from collections.abc import Callable

    from agent_recall_layers.exchanges.exchange import Exchange

_HEAD, _TAIL = 4000, 2000
# What is cut from a long text is read this far for secrets, so that the cut cannot leave half of one.
_MARGIN = 4000
_GAP = "\n…\n"


def cleaned(text: str) -> str:
    """Without secrets, private passages and our own output. Of a long text, its opening and its end."""
    text = _without_our_output(without_private(text)).replace("\0", "")
    text = redact(_shortened(text, _HEAD + _MARGIN, _TAIL + _MARGIN))
    return "\n".join(line.rstrip() for line in _shortened(text, _HEAD, _TAIL).splitlines()).strip()


def finished(exchange: Exchange, withhold: Callable[[str], str]) -> Exchange:
    """`withhold` takes out the words that the user has forgotten or has called private."""

    def each(items: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(withhold(redact(item)) for item in items)

    return exchange._replace(
        asked=withhold(exchange.asked) if any(map(str.isalnum, exchange.asked)) else "",
        replied=doubt.with_guesses_marked(withhold(cleaned(exchange.replied))),
        branch=redact(exchange.branch),
        changed=each(exchange.changed),
        ran=each(exchange.ran),
        committed=each(exchange.committed),
    )


def _shortened(text: str, head: int, tail: int) -> str:
    return text if len(text) <= head + tail + len(_GAP) else text[:head] + _GAP + text[-tail:]


def _without_our_output(text: str) -> str:
    first, *others = text.split(OPEN)
    return first + "".join(piece.partition(CLOSE)[2] for piece in others)
