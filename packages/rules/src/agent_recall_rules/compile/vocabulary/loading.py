"""Reads the vocabulary's files: the package's own, then those of plugins and of the user."""

import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from agent_recall_core.errors import InputError
from agent_recall_core.store import files
from agent_recall_rules.guards.guard import Guard

Tables = dict[str, dict[str, Any]]

# For each table of things, the key of a guard that a bare string or a list of strings stands for.
DEFAULT_KEYS = {
    "actions": "command",
    "code": "code",
    "conventions": "command",
    "files": "paths",
    "patterns": "command",
    "placeable": "paths",
    "places": "paths",
}
WORD_TABLES = ("chinese", "grammar", "names", "rivals", "settings", "synonyms")
# The compiler asks these by their keys, so one that the built-in file lacks is a slip.
_CLOSED_TABLES = ("grammar", "names")

_built_in: Tables = {}


def files_in(folder: str) -> list[str]:
    if not os.path.isdir(folder):
        return []
    names = [name for name in os.listdir(folder) if name.endswith(".toml") and not name.startswith(".")]
    return [os.path.join(folder, name) for name in sorted(names)]


def stamp(path: str) -> tuple[str, int, int]:
    """What changes when the file does."""
    try:
        status = os.stat(path)
    except OSError:
        return path, 0, 0
    return path, status.st_mtime_ns, status.st_size


def built_in() -> Tables:
    """The tables in the package's own files, which its tests have checked."""
    if not _built_in:
        found: Tables = {}
        for tables in map(_read, files_in(os.path.dirname(__file__))):
            found |= {table: entries | found.get(table, {}) for table, entries in tables.items()}
        _built_in.update(found)  # All at once, since another thread may be looking.
    return _built_in


def load_built_in(copy: str) -> None:
    """Take the package's files from a copy in JSON, or make that copy. A hook has no time to parse TOML."""
    stamps = [list(stamp(path)) for path in files_in(os.path.dirname(__file__))]
    with suppress(OSError, ValueError, TypeError):
        copied, tables = files.read_json(copy)
        if copied == stamps:
            _built_in.update(tables)
            return
    with suppress(OSError):
        files.write(copy, json.dumps([stamps, built_in()]).encode(), durable=False)


def additions(paths: Iterable[str], report: Callable[[str, str], None]) -> list[Tables]:
    """The files of plugins and of the user. One that is at fault is reported, and left out whole."""
    found = []
    for path in paths:
        tables, problem = _checked(stamp(path))
        if problem:
            report(f"vocabulary {os.path.basename(path)}", f"{problem} The file is ignored: {path}")
        else:
            found.append(tables)
    return found


def as_guard(table: str, meaning: object) -> object:
    """An entry's value in the format of a guard."""
    entries = meaning if isinstance(meaning, list) else [meaning]
    patterns = [entry for entry in entries if not isinstance(entry, dict)]
    guards = [entry for entry in entries if isinstance(entry, dict)]
    return [{DEFAULT_KEYS[table]: patterns}, *guards] if patterns else guards


def validate(tables: Tables) -> None:
    for table, entries in tables.items():
        if table not in (*DEFAULT_KEYS, *WORD_TABLES) or not isinstance(entries, dict):
            known = ", ".join(f"[{name}]" for name in sorted([*DEFAULT_KEYS, *WORD_TABLES]))
            raise InputError(f'"{table}" is not one of the tables {known}.')
        for phrase, meaning in entries.items():
            try:
                _validate_entry(table, phrase, meaning)
            except InputError as error:
                raise InputError(f'In [{table}], "{phrase}": {error}') from None


def _validate_entry(table: str, phrase: str, meaning: object) -> None:
    if not phrase.strip():
        raise InputError("The key is empty.")
    if table in DEFAULT_KEYS:
        Guard.parse(as_guard(table, meaning))
    elif not isinstance(meaning, str) or not meaning.strip():
        raise InputError("The value must be a string of words.")
    elif table in _CLOSED_TABLES and phrase not in built_in()[table]:
        raise InputError(f"The key must be one of {', '.join(built_in()[table])}.")


@lru_cache(maxsize=64)
def _checked(stamped: tuple[str, int, int]) -> tuple[Tables, str]:
    try:
        tables = _read(stamped[0])
        validate(tables)
    except InputError as error:
        return {}, str(error)
    except (OSError, ValueError, RecursionError) as error:
        return {}, f"It cannot be read as TOML: {error}."
    return tables, ""


def _read(path: str) -> Tables:
    import tomllib

    with open(path, encoding="utf-8-sig") as file:
        return tomllib.loads(file.read())
