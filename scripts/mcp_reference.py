"""Writes docs/reference/mcp.md from what the server lists. Run it after changing a tool or a prompt."""

import asyncio
import json
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from mcp.types import Tool

from agent_recall_core.api import Memory, Store
from agent_recall_mcp import server

PAGE = Path(__file__).parent.parent / "docs" / "reference" / "mcp.md"
_OPENING = """\
# MCP server

<!-- Written by scripts/mcp_reference.py. Change the server, then run that. -->

`agent-recall-mcp` serves the store over standard input and output, and `agent-recall setup` adds it to your
agents. [`agent-recall mcp`](cli.md#agent-recall-mcp) is the same server, with the same options.

Every tool also takes `project`, to reach another project than that of the working directory.
"""


def render() -> str:
    with tempfile.TemporaryDirectory() as root, closing(Store(root)) as store:
        return "\n".join(asyncio.run(_lines(Memory(store, "any")))) + "\n"


async def _lines(memory: Memory) -> list[str]:
    plain = server.build(memory)
    default = {tool.name: tool for tool in await plain.list_tools()}
    full = await server.build(memory, full=True).list_tools()
    legacy = await server.build(memory, legacy=True).list_tools()
    sets = {
        "Default tools": [tool for tool in full if tool.name in default],
        "Tools added by `--full`": [tool for tool in full if tool.name not in default],
        "Tools added by `--legacy`": [tool for tool in legacy if tool.name not in default],
    }
    lines = [_OPENING, "| Set | Tools |", "|---|---|"]
    for title, tools in sets.items():
        lines.append(_row(title, ", ".join(f"[{tool.name}](#{tool.name})" for tool in tools)))
    lines += ["", "## What the agent is told", "", "```text", server.INSTRUCTIONS, "```"]
    for title, tools in sets.items():
        lines += ["", f"## {title}"]
        for tool in tools:
            lines += _section(tool, as_listed=default.get(tool.name, tool))

    lines += ["", "## Prompts", "", "| Prompt | Arguments | Does |", "|---|---|---|"]
    for prompt in await plain.list_prompts():
        arguments = ", ".join(f"`{each.name}`" for each in prompt.arguments or ())
        lines.append(_row(f"`{prompt.name}`", arguments, prompt.description or ""))
    lines += ["", "## Resources", "", "| Address | Holds |", "|---|---|"]
    for resource in await plain.list_resources():
        lines.append(_row(f"`{resource.uri}`", resource.description or resource.name))
    for template in await plain.list_resource_templates():
        lines.append(_row(f"`{template.uri_template}`", template.description or template.name))
    return lines


def _section(tool: Tool, as_listed: Tool) -> list[str]:
    """`as_listed` is the tool without `--full`, which leaves rare arguments out."""
    lines = ["", f"### {tool.name}", "", tool.description or ""]
    if rows := list(_arguments(tool.input_schema)):
        lines += ["", "| Argument | Type | Notes |", "|---|---|---|", *rows]
    listed = as_listed.input_schema["properties"]
    if rare := [f"`{name}`" for name in tool.input_schema["properties"] if name not in {*listed, "project"}]:
        lines += ["", f"Always accepted, but listed to the agent only with `--full`: {', '.join(rare)}."]
    return lines


def _arguments(schema: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for name, value in schema.get("properties", {}).items():
        if prefix + name == "project":
            continue
        inner = value.get("items", value)
        notes = [value.get("description", "")]
        if choices := inner.get("enum"):
            notes.append(f"One of {', '.join(f'`{choice}`' for choice in choices)}.")
        if name in schema.get("required", ()):
            notes.append("Required.")
        elif value.get("default") not in (None, "", []):
            notes.append(f"Default: `{json.dumps(value['default'])}`.")
        kind = inner.get("type", "any") if inner is value else f"list of {inner.get('type', 'any')}"
        yield _row(f"`{prefix}{name}`", kind, " ".join(filter(None, notes)))
        yield from _arguments(inner, f"{prefix}{name}.")


def _row(*cells: str) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells) + " |"


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8", newline="\n")
