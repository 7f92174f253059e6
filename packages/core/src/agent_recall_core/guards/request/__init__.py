"""Tells whether a prompt explicitly asks for what a guard forbids."""

from functools import lru_cache

from agent_recall_core.guards.guard import Guard
from agent_recall_core.guards.request.wording import EDGE, FILLER, RUNS, meanings, stem

_PUNCTUATION = str.maketrans(dict.fromkeys("!\"#$%&'()*+,./:;<=>?@[\\]^_`{|}~’—", " "))
# The keys of a check, which are in every guard, and the "no" of a flag.
_UNTELLING = FILLER | RUNS | {"command", "path", "text", "code", "instead", "no", ""}


def is_requested(guard: Guard, prompt: str) -> bool:
    """True for "go ahead and force push"; not for a ban, complaint, question or pasted log."""
    said = _said(prompt)
    if said is not None and said.isdisjoint(_pieces(_split(str(guard.checks)))):
        return False
    from agent_recall_core.guards.request.asking import asks_for_any  # most prompts never get this far

    return asks_for_any(guard.checks, prompt)


@lru_cache(maxsize=2)
def _said(prompt: str) -> set[str] | None:
    """The telling words of a prompt, or None if it has to be glossed to tell."""
    typed = prompt if len(prompt) <= 2 * EDGE else f"{prompt[:EDGE]} {prompt[-EDGE:]}"
    if not typed.isascii() and any("\u4e00" <= sign <= "\u9fff" for sign in typed):
        return None
    words = [stem(word) for word in _split(typed) if word not in FILLER]
    return _pieces([*meanings(words)]) - _UNTELLING


def _split(text: str) -> list[str]:
    return text.lower().translate(_PUNCTUATION).split()


def _pieces(words: list[str]) -> set[str]:
    return {stem(piece) for piece in " ".join(words).replace("-", " ").split()}
