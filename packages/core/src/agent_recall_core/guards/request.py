"""Tells whether a prompt explicitly asks for what a guard forbids."""

from functools import lru_cache

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.guard import Guard

# A request is typed, so it stands at the start or the end of a long paste.
_EDGE = 1000
_PUNCTUATION = b"|/*{},.:;!?()`'\"=-_@<>"
_SEPARATORS = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_TOO_COMMON = frozenset(("the", "a", "in", "up", "get", "mcp", "src"))


def is_requested(guard: Guard, prompt: str) -> bool:
    """True for "go ahead and force push"; not for a ban, complaint, question or pasted log."""
    typed = prompt if len(prompt) <= 2 * _EDGE else _without_middle(prompt)
    said = _words(typed)
    if not any(_shares_a_word(check, said) for check in guard.checks) and not _has_chinese_request(typed):
        return False
    from agent_recall_core.guards.orders import orders_violation  # loads the language tables

    return orders_violation(guard, typed)


def _without_middle(prompt: str) -> str:
    head, tail = prompt[:_EDGE].rpartition("\n")[0], prompt[-_EDGE:].partition("\n")[2]
    reopened = "```\n" * (prompt[len(head) : len(prompt) - len(tail)].count("```") % 2)
    return f"{head}\n{reopened}{tail}"


def _shares_a_word(check: Check, said: frozenset[str]) -> bool:
    # The program alone says little when a pattern goes on: "make" is not `make deploy`.
    commands = [text.partition(" ")[2] or text for text in check.get("command", ())]
    names = (
        commands
        or check.get("code")
        or check.get("text")
        or check.get("imports")
        or check.get("paths")
        or [*check.get("tool", ()), "subagent"]
    )
    return not said.isdisjoint(_split(" ".join(names)))


def _split(text: str) -> list[str]:
    return text.lower().encode(errors="replace").translate(_SEPARATORS).decode().split()


@lru_cache(maxsize=2)
def _words(prompt: str) -> frozenset[str]:
    latin = _split(prompt.encode("ascii", "replace").decode())
    return frozenset(latin + [f"{word}s" for word in latin]) - _TOO_COMMON


@lru_cache(maxsize=2)
def _has_chinese_request(prompt: str) -> bool:
    return any(verb in prompt for verb in ("推", "提交", "部署", "发布", "合并", "迁移"))
