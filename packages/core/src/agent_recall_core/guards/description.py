"""Says in one line what a guard stops."""

from agent_recall_core.guards.check import Check

_VERBS = {"deny": "denies", "ask": "asks before", "warn": "warns about"}
_ACCESS = {
    "write": "changing",
    "create": "creating",
    "edit": "editing",
    "delete": "deleting",
    "read": "reading",
    "any": "reading or changing",
}
_SHOWN = 4


def describe(action: str, checks: list[Check]) -> str:
    rest = f"; and {len(checks) - _SHOWN} more" if len(checks) > _SHOWN else ""
    return f"{_VERBS[action]} {'; '.join(map(_describe_check, checks[:_SHOWN]))}{rest}"


def _describe_check(check: Check) -> str:
    paths = [glob for glob in check.get("paths", []) if glob[0] != "!"]
    text = check.get("text", []) + check.get("code", [])
    arguments = [f"{name}={values[0]}" for name, values in check.get("arguments", {}).items()]
    if "command" in check or "tool" in check:
        commands = [" ".join(map(_shorten, pattern.split())) for pattern in check.get("command", [])]
        parts = [("", commands or check["tool"]), ("with", text + arguments), ("on", paths)]
    elif text or "imports" in check:
        parts = [("adding", text), ("importing", check.get("imports", [])), ("in", paths)]
    else:
        parts = [(" or ".join(_ACCESS[access] for access in check.get("access", ["write"])), paths or ["*"])]
    parts += [
        ("on branch", check.get("branch", [])),
        ("without", check.get("requires", [])),
        ("except", check.get("unless", []) + [glob[1:] for glob in check.get("paths", []) if glob[0] == "!"]),
    ]
    return " ".join(f"{label} {_quote(entries)}".strip() for label, entries in parts if entries)


def _shorten(word: str) -> str:
    options = word.split("|")
    return "|".join([*options[:3], "…"]) if len(options) > 4 else word


def _quote(entries: list[str]) -> str:
    shown = ", ".join(f"`{' '.join(entry.split())}`" for entry in entries[:_SHOWN])
    return f"{shown} and {len(entries) - _SHOWN} more" if len(entries) > _SHOWN else shown
