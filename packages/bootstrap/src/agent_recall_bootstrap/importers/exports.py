"""The files of other memory tools: a Mem0 export, and the graph of the MCP reference memory server."""

import json
import os
from collections import defaultdict
from collections.abc import Iterator
from glob import escape, glob
from typing import Any

from agent_recall_bootstrap.lenient import day, mapping, mappings, text, texts
from agent_recall_bootstrap.reading import UnreadableError, read_text
from agent_recall_core.api import redact
from agent_recall_core.plugins import Finding, Scan

Rows = list[dict[str, Any]]

_MEGABYTES = 200
# Without MEMORY_FILE_PATH, the server keeps its file beside its own code.
_IN_NPX_CACHE = "_npx/*/node_modules/@modelcontextprotocol/server-memory/dist/memory.json*"
_NPM_CACHES = (".npm", "AppData/Local/npm-cache")
_LISTS = ("results", "memories", "entities", "relations")


def find(home: str, scan: Scan) -> Iterator[Finding]:
    usual = [path for cache in _NPM_CACHES for path in glob(os.path.join(escape(home), cache, _IN_NPX_CACHE))]
    usual += filter(os.path.isfile, [os.environ.get("MEMORY_FILE_PATH", "")])
    for path in dict.fromkeys([*scan.files, *sorted(usual)]):
        if path.lower().endswith((".json", ".jsonl", ".ndjson")):
            try:
                yield from _read(path)
            except UnreadableError as error:
                yield Finding(path, problem=str(error))


def _read(path: str) -> list[Finding]:
    values, damage = _values(read_text(path, _MEGABYTES))
    rows = [row for value in values for row in _rows(value)]
    found = [*_mem0_memories(path, rows), *_graph_entities(path, rows)]
    if damage:
        return [
            *found,
            Finding(path, problem=f"{'part of it' if found else 'it'} is not valid JSON ({damage})"),
        ]
    return found if found or rows else [Finding(path, problem="it holds no memories")]


def _values(document: str) -> tuple[list[Any], str]:
    """The value of a JSON file or those of a JSON lines file, and the first damage."""
    try:
        return [json.loads(document.strip() or "[]")], ""
    except (ValueError, RecursionError) as error:
        whole_damage = str(error)
    values, damaged = [], []
    for number, line in enumerate(document.split("\n"), 1):
        try:
            values.append(json.loads(line.strip() or "null"))
        except (ValueError, RecursionError):
            damaged.append(number)
    if not any(isinstance(value, dict) for value in values):
        return [], whole_damage
    return values, f"line {damaged[0]}" if damaged else ""


def _rows(value: object) -> Rows:
    if isinstance(value, list):
        return [row for item in mappings(value) for row in _rows(item)]
    table = mapping(value)
    listed = [name for name in _LISTS if isinstance(table.get(name), list)]
    if listed and "memory" not in table:
        return [row for name in listed for row in mappings(table[name])]
    return [table] if table else []


def _mem0_memories(path: str, rows: Rows) -> Iterator[Finding]:
    for row in rows:
        # OpenMemory, Mem0's local server, calls the text `content`.
        memory = text(row.get("memory") or ("id" in row and (row.get("content") or row.get("text"))))
        if memory and row.get("state") != "deleted":
            # Keyed without the path, so that a later export adds only what is new.
            key, date = f"mem0 {row.get('id') or memory}", day(row.get("updated_at") or row.get("created_at"))
            yield Finding(path, memory, redact(memory).strip().partition("\n")[0], key=key, date=date)


def _graph_entities(path: str, rows: Rows) -> Iterator[Finding]:
    facts: defaultdict[str, list[str]] = defaultdict(list)
    kinds: dict[str, str] = {}
    for row in rows:
        name, subject, relation = (text(row.get(key)) for key in ("name", "from", "relationType"))
        if name and row.keys() & {"entityType", "observations"}:
            kinds[name] = text(row.get("entityType"))
            facts[name] += texts(row.get("observations"))
        elif subject and relation:
            facts[subject].append(f"{subject} {relation.replace('_', ' ')} {text(row.get('to'))}")
    for name, known in facts.items():
        heading = f"{name} ({kinds[name]})" if kinds.get(name) else name
        listed = "\n".join(f"- {fact}" for fact in dict.fromkeys(known))
        yield Finding(path, f"{heading}\n\n{listed}", name, key=f"graph {os.path.realpath(path)} {name}")
