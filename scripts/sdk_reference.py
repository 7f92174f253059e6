"""Writes docs/reference/sdk.md from the SDK's signatures and docstrings. Run it after changing one."""

import dataclasses
import inspect
import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args, get_type_hints

import agent_recall_sdk
from agent_recall_sdk import AgentRecall

PAGE = Path(__file__).parent.parent / "docs" / "reference" / "sdk.md"
_WIDTH = 100
_OPENING = """\
# Python SDK

<!-- Written by scripts/sdk_reference.py. Change the signatures and docstrings, then run that. -->

Import `AgentRecall` from `agent_recall_sdk`. `AsyncAgentRecall` has the same methods, and you await its
operations. Both are context managers. An operation returns one of the [results](#results), on which
`to_dict()` gives plain data and `card()` gives text for a person or a model.
"""


def render() -> str:
    with tempfile.TemporaryDirectory() as root, AgentRecall("any", root) as client:
        owners = {
            "AgentRecall": client,
            "AgentRecall.palace": client.palace,
            "AgentRecall.graph": client.graph,
        }
        methods = {title: _methods(owner) for title, owner in owners.items()}
    lines = [_OPENING, *_code("AgentRecall", AgentRecall), inspect.getdoc(AgentRecall.__init__) or ""]
    results: dict[str, type] = {}
    for title, found in methods.items():
        prefix = title.removeprefix("AgentRecall").lstrip(".")
        lines += ["", f"## {title}"]
        for name, method in found.items():
            name = f"{prefix}.{name}" if prefix else name
            lines += ["", f"### {name}", "", *_code(name, method), inspect.getdoc(method) or ""]
            _collect(get_type_hints(method).get("return"), results)

    lines += ["", "## Results", "", "| Type | Fields |", "|---|---|"]
    for _, result in sorted(results.items()):
        fields = ", ".join(f"`{each.name}: {_plain(each.type)}`" for each in dataclasses.fields(result))
        lines.append(f"| `{result.__name__}` | " + fields.replace("|", "\\|") + " |")

    lines += ["", "## Errors", "", "| Error | Meaning |", "|---|---|"]
    for name, value in inspect.getmembers(agent_recall_sdk, inspect.isclass):
        if issubclass(value, Exception):
            lines.append(f"| `{name}` | {' '.join((value.__doc__ or '').split())} |")
    return "\n".join(lines) + "\n"


def _methods(owner: object) -> dict[str, Callable[..., Any]]:
    return {name: each for name, each in inspect.getmembers(owner, inspect.ismethod) if name[0] != "_"}


def _code(name: str, function: Callable[..., Any]) -> list[str]:
    signature = inspect.signature(function)
    parts = []
    for each in signature.parameters.values():
        if each.kind is each.KEYWORD_ONLY and "*" not in parts:
            parts.append("*")
        default = "" if each.default is each.empty else f" = {each.default!r}"
        parts.append(f"{each.name}: {_plain(each.annotation)}{default}")
    returns = "" if inspect.isclass(function) else f" -> {_plain(signature.return_annotation)}"
    text = f"{name}({', '.join(parts)}){returns}"
    if len(text) > _WIDTH:
        text = "\n".join([f"{name}(", *(f"    {part}," for part in parts), f"){returns}"])
    return ["```text", text, "```", ""]


def _collect(annotation: Any, results: dict[str, type]) -> None:
    """Add the dataclasses that a type names, and those that their fields name."""
    for inner in get_args(annotation):
        _collect(inner, results)
    if isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        key = f"{annotation.__name__} {annotation.__module__}"
        if key not in results:
            results[key] = annotation
            for hint in get_type_hints(annotation).values():
                _collect(hint, results)


def _plain(annotation: object) -> str:
    """A type without the modules that its names come from, which are private and differ between Pythons."""
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    return re.sub(r"\b(?:[a-z_]\w*\.)+(?=\w)", "", re.sub(r"ForwardRef\('(.*?)'.*?\)", r"\1", text))


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8", newline="\n")
