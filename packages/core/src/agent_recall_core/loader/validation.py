"""Checks what a plugin hands over, so that a mistake is reported as that plugin's, with its cause."""

import os

FINDING_KINDS = ("note", "rule", "identity", "journal", "session")

# By shape and not by class, since some of these types are protocols, and others slow to import.
_SHAPES = {
    "classify_memory": ("string", "strip"),
    "clients": ("Client", "name parse render settings_files"),
    "commands": ("Command", "name run"),
    "detect_corrections": ("Detection", "rule confidence clear"),
    "find_imports": ("Finding", "source text kind"),
    "layers": ("Layer", "name kinds order remember brief"),
    "operations": ("mapping", "items"),
    "project_finder": ("ProjectFinder", "owner has_changed record"),
    "rank": ("Ranking", "hits weight"),
    "tools": ("Tool", "name run read_only"),
    "transcript_readers": ("TranscriptReader", "client find read"),
}


def check(hook: str, value: object) -> None:
    """`value` is a hook's answer, or one item of it if the answers of all plugins are collected."""
    if hook == "vocabulary_files" and not isinstance(value, str | os.PathLike):
        raise TypeError(f"{hook} must give a path, not {value!r}")
    expected, attributes = _SHAPES.get(hook, ("", ""))
    for item in value if hook == "detect_corrections" and isinstance(value, list | tuple) else [value]:
        if isinstance(item, type) and hook in ("layers", "clients", "transcript_readers"):
            raise TypeError(f"{hook} must give an instance, {item.__name__}(), and not the class")
        if missing := [name for name in attributes.split() if not hasattr(item, name)]:
            given = type(item).__name__
            raise TypeError(f"{hook} must give a {expected}, but this {given} has no {missing[0]}")
    if hook == "find_imports" and (kind := getattr(value, "kind", "")) not in FINDING_KINDS:
        raise ValueError(f"a Finding's kind is one of {', '.join(FINDING_KINDS)}, not {kind!r}")
    if hook == "layers":
        kinds, order = getattr(value, "kinds", ()), getattr(value, "order", 0)
        names = map(str, kinds) if isinstance(kinds, list | tuple) else [""]
        if not all(name.isidentifier() and name.islower() for name in names):
            raise ValueError(f"a Layer's kinds are a list of lower-case words, like ['todo'], not {kinds!r}")
        if not isinstance(order, int):
            raise TypeError(f"a Layer's order is a whole number, not {order!r}")
