"""Where a rule holds: "in legacy/", "outside tests", "against production"."""

from collections.abc import Iterable, Iterator

from agent_recall_rules.compile import literals
from agent_recall_rules.compile.grammar import Grammar
from agent_recall_rules.compile.words import Words, split_list
from agent_recall_rules.guards.check import Check

_CONTENT = ("code", "text", "imports")


def read_place(words: Words, grammar: Grammar) -> Check | None:
    """The place that all the words give, as the `paths` or the `text` of a check."""
    if named := grammar.after(words, "outside"):
        globs = _named(named, grammar).get("paths", [])
        is_plain = globs and not any(glob.startswith("!") for glob in globs)
        return {"paths": [f"!{glob}" for glob in globs]} if is_plain else None
    named = grammar.after(words, "place")
    place = _named(named, grammar) if named else {}
    # "Import from utils/" and "copy to dist/" do not say where the agent is working.
    is_named = any(not glob.startswith("!") for glob in place.get("paths", ()))
    is_direction = is_named and words[0].plain in ("from", "to", "into")
    return place if place and not is_direction else None


def split_place(words: Words, grammar: Grammar) -> Iterator[tuple[Words, Check]]:
    """Each way to read the words as something and its place."""
    for start, _ in grammar.spans(words, "place", "outside"):
        if place := read_place(words[start:], grammar):
            yield words[:start], place


def paths(words: Words, grammar: Grammar) -> list[str]:
    """The globs for "a/", "a/ and b.py" or "the a folder"."""
    items = split_list(grammar.bare(words))
    noun = grammar.key(items[-1][-1:]) if len(items[-1]) > 1 else ""
    if noun in ("folder", "file"):
        items[-1] = items[-1][:-1]
    globs = []
    for item in items:
        if len(item) != 1:
            return []
        glob = literals.path(item[0], grammar.vocabulary)
        is_name = item[0].text.isascii() and item[0].text.replace("_", "").replace("-", "").isalnum()
        if not glob and noun == "folder" and is_name and not grammar.is_phrase(item, "relative"):
            glob = f"{item[0].text}/"
        if not glob:
            return []
        globs.append(glob)
    return globs


def narrowed(checks: list[Check], place: Check) -> list[Check]:
    """The checks in that place alone. One that cannot be confined to it is dropped."""
    return [check | keys for check in checks if (keys := _confining(check, place))]


def _named(words: Words, grammar: Grammar) -> Check:
    if globs := paths(words, grammar):
        return {"paths": globs}
    key = grammar.key(words).removesuffix(" file")
    checks = grammar.vocabulary.checks("places", key)
    return checks[0] if checks else {}


def _confining(check: Check, place: Check) -> Check:
    if "paths" not in place:
        return place if "command" in check and "text" not in check else {}
    globs, own = place["paths"], check.get("paths", [])
    is_folders = all(is_folder(glob) for glob in globs)
    is_exclusion = all(glob.startswith("!") for glob in globs)
    if "command" in check or "tool" in check:
        return {"within": globs} if is_folders and "command" in check and "within" not in check else {}
    if is_exclusion or all(glob.startswith("!") for glob in own):
        return {"paths": own + globs}
    if is_folders:
        return {} if "within" in check else {"within": globs}
    # A construct's own globs only say which language it is of.
    is_content = any(key in check for key in _CONTENT)
    return {"paths": globs + [glob for glob in own if glob.startswith("!")]} if is_content else {}


def is_folder(glob: str) -> bool:
    last = glob.removeprefix("!").removesuffix("**").rpartition("/")[2]
    return "." not in last[1:] and "*" not in last


def is_below(glob: str, folders: Iterable[str]) -> bool:
    return any(glob.rstrip("/").startswith(f"{folder.rstrip('/')}/") for folder in folders)
