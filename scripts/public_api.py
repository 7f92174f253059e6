"""Writes the snapshot of the public API, which is what the manual shows. Run it after a deliberate change."""

import asyncio
import dataclasses
import inspect
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import typer

from agent_recall_cli import app
from agent_recall_core import hookspecs
from agent_recall_core.api import Memory, Result, Store
from agent_recall_mcp import server
from agent_recall_sdk import AgentRecall

TOP = Path(__file__).parents[1]
SNAPSHOT = TOP / "tests" / "release" / "public_api.json"
REQUIRED = "required"
"""Starts the description of a part that callers must supply, so that adding one breaks them."""

_MODULES = (
    "agent_recall_core.api",
    "agent_recall_core.loop",
    "agent_recall_core.plugins",
    "agent_recall_core.testing",
    "agent_recall_rules.settings",
    "agent_recall_rules.testing",
    "agent_recall_layers.testing",
    "agent_recall_cli.testing",
    "agent_recall_sdk",
)
_NOT_FACTS = {"description", "items", "properties", "required"}

Parts = dict[str, str]
Surface = dict[str, Parts]
Items = Iterator[tuple[str, Parts]]


def surface() -> Surface:
    """Each public thing, with a description of each of its parts."""
    with tempfile.TemporaryDirectory() as root:
        store = Store(root)
        program = typer.main.get_group(app.build(store))
        return dict([*_python(root), *_hooks(), *_commands("agent-recall", program), *_mcp(Memory(store))])


def compare(old: Surface, new: Surface) -> tuple[list[str], list[str]]:
    """The changes that break callers, and the additions."""
    breaks = [f"{name} is gone" for name in old if name not in new]
    additions = [name for name in new if name not in old]
    for name in old.keys() & new.keys():
        for part in old[name].keys() | new[name].keys():
            before, after = old[name].get(part), new[name].get(part)
            if after is None:
                breaks.append(f"{name}: {part} is gone")
            elif before is None:
                (breaks if after.startswith(REQUIRED) else additions).append(f"{name}: new {part} ({after})")
            elif before != after:
                breaks.append(f"{name}: {part} was {before!r} and is {after!r}")
    return sorted(breaks), sorted(additions)


@cache
def _shown_code() -> list[str]:
    """The code blocks and spans of the manual, and the examples."""
    pages = (page.read_text("utf-8") for page in [TOP / "README.md", *TOP.glob("docs/**/*.md")])
    code = [span for page in pages for span in re.findall(r"(?s)```.*?```|`[^`]+`", page)]
    return code + [file.read_text("utf-8") for file in TOP.glob("examples/**/*.py")]


@cache
def _documented() -> set[str]:
    return set(re.findall(r"\w+", " ".join(_shown_code())))


@cache
def _documented_members() -> set[str]:
    """The words that are shown as members: beside a dot, called, or alone in a span."""
    found = re.findall(r"\.(\w+)|(\w+)[.(]|`(\w+)`", " ".join(_shown_code()))
    return {word for words in found for word in words if word}


def _python(root: str) -> Items:
    offered = {
        (module, name): getattr(import_module(module), name)
        for module in _MODULES
        for name in import_module(module).__all__
    }
    # The manual promises the result of each operation that it shows, without naming its type.
    shown = [value for (_, name), value in offered.items() if name in _documented()]
    shown += [value for name, value in inspect.getmembers(AgentRecall) if name in _documented()]
    results = {_plain(value.__annotations__.get("return")) for value in shown if inspect.isfunction(value)}
    for (module, name), value in offered.items():
        if name in _documented() or name in results:
            name = f"{module.removeprefix('agent_recall_')}.{name}"
            if inspect.isclass(value):
                yield from _class(name, value)
            else:
                yield name, _signature(value) if inspect.isfunction(value) else {}
    client = AgentRecall("any", root)
    for part in ("palace", "graph"):
        yield from _class(f"sdk.AgentRecall.{part}", type(getattr(client, part)))


def _class(name: str, cls: type) -> Items:
    if issubclass(cls, BaseException):
        yield name, {base.__name__: "base" for base in cls.__mro__[1:-2]}
        return
    if issubclass(cls, Result):  # Callers only read these, so a new field breaks nobody.
        yield name, {field.name: _plain(field.type) for field in dataclasses.fields(cls)}
        return
    is_protocol = getattr(cls, "_is_protocol", False)
    members = {
        member: value
        for member, value in inspect.getmembers(cls)
        if (is_protocol or member in _documented_members())
        and not member.startswith(("_", "test_"))
        and value is not getattr(tuple, member, None)
    }
    parts = {} if is_protocol else _signature(cls)
    for member, value in members.items():
        if is_protocol or not _is_method(value):
            parts.setdefault(member, REQUIRED if is_protocol else "attribute")
    yield name, parts
    # A test holds the async client to the signatures of the other.
    for member, value in members.items():
        if _is_method(value) and not inspect.iscoroutinefunction(value):
            yield f"{name}.{member}", _signature(value)


def _is_method(value: object) -> bool:
    return inspect.isfunction(value) or inspect.ismethod(value)


def _signature(function: Any) -> Parts:
    signature = inspect.signature(function)
    parts = {}
    for place, each in enumerate((each for each in signature.parameters.values() if each.name != "self"), 1):
        is_optional = each.default is not each.empty or each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        words = (
            "" if is_optional else REQUIRED,
            f"#{place}" if each.kind <= each.POSITIONAL_OR_KEYWORD else "",
            "" if each.annotation is each.empty else _plain(each.annotation),
            "" if each.default is each.empty else f"= {each.default!r}",
        )
        parts[each.name] = " ".join(filter(None, words))
    if inspect.isroutine(function):
        parts["->"] = _plain(signature.return_annotation)
    return parts


def _plain(annotation: object) -> str:
    """A type without the modules that its names come from, which are private and differ between Pythons."""
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    return re.sub(r"\b(?:[a-z_]\w*\.)+(?=\w)", "", re.sub(r"ForwardRef\('(.*?)'.*?\)", r"\1", text))


def _hooks() -> Items:
    for name, value in vars(hookspecs).items():
        if options := getattr(value, "agent_recall_spec", None):
            # A plugin names only the arguments that it needs.
            parts = {part: _plain(kind) for part, kind in value.__annotations__.items()}
            yield f"hook {name}", {**parts, "answers": "first" if options["firstresult"] else "all"}


def _commands(name: str, command: Any) -> Items:
    parts = {}
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for each in command.params:
        default = "" if each.default in (None, False, "") else f" = {each.default!r}"
        kind = _plain(each.type_descriptor.annotation)
        description = f"{REQUIRED} {kind}" if each.required else kind + default
        spellings = (
            [f"#{arguments.index(each) + 1}"] if each in arguments else each.opts + each.secondary_opts
        )
        parts |= dict.fromkeys(spellings, description)
    yield name, parts
    for word, inner in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {word}", inner)


def _mcp(memory: Memory) -> Items:
    usage = subprocess.check_output([sys.executable, "-m", "agent_recall_mcp", "--help"], encoding="utf-8")
    yield "agent-recall-mcp", dict.fromkeys(re.findall(r"\[(--?[\w-]+)", usage), "option")
    default = server.build(memory)
    yield "mcp default tools", {tool.name: "tool" for tool in asyncio.run(default.list_tools())}
    for tool in asyncio.run(server.build(memory, full=True, legacy=True).list_tools()):
        yield f"mcp tool {tool.name}", dict(_schema(tool.input_schema))
    for prompt in asyncio.run(default.list_prompts()):
        parts = {each.name: REQUIRED if each.required else "optional" for each in prompt.arguments or ()}
        yield f"mcp prompt {prompt.name}", parts
    for resource in asyncio.run(default.list_resources()):
        yield f"mcp resource {resource.uri}", {}
    for template in asyncio.run(default.list_resource_templates()):
        yield f"mcp resource {template.uri_template}", {}


def _schema(schema: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each argument of a JSON schema, at any depth, without its prose."""
    for name, value in schema.get("properties", {}).items():
        inner = value.get("items", value)
        stated = {**inner, **value}
        facts = [f"{key}={stated[key]}" for key in sorted(stated.keys() - _NOT_FACTS)]
        facts += [f"of {inner.get('type')}"] * (inner is not value)
        yield prefix + name, " ".join([REQUIRED] * (name in schema.get("required", ())) + facts)
        yield from _schema(inner, f"{prefix}{name}.")


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(parts)}" for name, parts in sorted(surface().items()))
    SNAPSHOT.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8", newline="\n")
