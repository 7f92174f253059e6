"""Says in one line what a guard stops."""

from agent_recall_rules.guards import regex
from agent_recall_rules.guards.check import Check
from agent_recall_rules.guards.globs import included

_VERBS = {"deny": "denies", "ask": "asks before", "warn": "warns about", "remind": "shows the rule before"}
_ACCESS = {
    "write": "changing",
    "create": "creating",
    "edit": "editing",
    "delete": "deleting",
    "read": "reading",
    "any": "reading or changing",
}
_SHOWN = 4
_MAX_PATTERN = 60

# A phrase, and the entries that it introduces. One without entries is left out.
_Part = tuple[str, list[str]]


def describe(action: str, checks: list[Check]) -> str:
    rest = f"; and {len(checks) - _SHOWN} more" if len(checks) > _SHOWN else ""
    return f"{_VERBS[action]} {'; '.join(map(_describe_check, checks[:_SHOWN]))}{rest}"


def _describe_check(check: Check) -> str:
    excluded = _excluded(check.get("paths", []) + check.get("changed", []))
    parts = [
        *_subject(check),
        *_text_parts("whose message has", "whose message lacks", check.get("message", [])),
        *_text_parts("with a reply that has", "with a reply that lacks", check.get("reply", [])),
        ("within", included(check.get("within", []))),
        ("outside", _excluded(check.get("within", []))),
        ("on branch", check.get("branch", [])),
        ("after changing", included(check.get("changed", []))),
        ("without", check.get("requires", [])),
        ("without running", check.get("without_running", [])),
        ("without changing", included(check.get("without_changing", []))),
        ("except", check.get("unless", []) + excluded),
    ]
    phrases = [f"{label} {_quote(entries)}".strip() for label, entries in parts if entries]
    return " ".join(["ending the turn", *phrases] if "at" in check else phrases)


def _subject(check: Check) -> list[_Part]:
    if "at" in check:
        return []
    paths = included(check.get("paths", []))
    text = check.get("text", []) + check.get("code", [])
    if "command" in check or "tool" in check:
        commands = [" ".join(map(_shorten, pattern.split())) for pattern in check.get("command", [])]
        arguments = [f"{name}={values[0]}" for name, values in check.get("arguments", {}).items()]
        narrowing = _text_parts("with", "without", text + arguments)
        return [("", commands or check["tool"]), *narrowing, ("on", paths)]
    if text or "imports" in check:
        content = _text_parts("adding", "leaving out", text)
        return [*content, ("importing", check.get("imports", [])), ("in", paths)]
    return [(" or ".join(_ACCESS[access] for access in check.get("access", ["write"])), paths or ["*"])]


def _text_parts(present: str, absent: str, entries: list[str]) -> list[_Part]:
    wanted = [entry for entry in entries if not entry.startswith(regex.ABSENT)]
    missing = [entry[1:] for entry in entries if entry.startswith(regex.ABSENT)]
    return [(present, wanted), (f"or {absent}" if wanted else absent, missing)]


def _excluded(globs: list[str]) -> list[str]:
    return [glob[1:] for glob in globs if glob[0] == "!"]


def _shorten(word: str) -> str:
    options = word.split("|")
    return "|".join([*options[:3], "…"]) if len(options) > 4 else word


def _quote(entries: list[str]) -> str:
    shown = ", ".join(f"`{_show(entry)}`" for entry in entries[:_SHOWN])
    return f"{shown} and {len(entries) - _SHOWN} more" if len(entries) > _SHOWN else shown


def _show(entry: str) -> str:
    if not regex.is_pattern(entry):
        return " ".join(entry.split())
    pattern = entry.removeprefix(regex.PRESENT).replace("\n", "\\n")
    return f"/{pattern[:_MAX_PATTERN]}…/" if len(pattern) > _MAX_PATTERN else f"/{pattern}/"
