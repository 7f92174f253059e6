"""Our entries in a client's parsed settings: writing them, knowing them again, and taking them out."""

import copy
import os
import re
import shlex
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from agent_recall_cli.clients import shells

Settings = dict[str, Any]

SERVER_NAME = "agent-recall"
ROOT_VARIABLE = "AGENT_RECALL_ROOT"
_EMBEDDING_KEYS = ("OPENAI_API_KEY", "VOYAGE_API_KEY")
_TOOL_SETS = ("--full", "--legacy")
# Whatever its path, so that an entry from an environment that is gone is known too.
_OUR_HOOK = re.compile(r"""(?:agent-recall(?:\.exe)?['"]?|-m agent_recall_cli) hook(?: |$)""")


class Hooks(NamedTuple):
    nested: bool = True
    """Whether the handlers of an event stand in groups."""
    timeout: int = 0
    """In the client's unit. Without one, a handler is only a command."""
    closing_timeout: int = 0
    """For the end of a session, if the client allows less there."""
    starter: shells.Starter = "shell"

    def add(self, settings: Settings, events: Mapping[str, str], command: Sequence[str]) -> None:
        start = shells.handler(command, self.starter)
        for event, kind in events.items():
            listed = container(settings, ["hooks", event], list)
            ours = [entry for entry in commands_in(listed) if is_our_hook(entry)]
            for existing in ours:
                for outdated in {"shell", "args"} - start.keys():
                    existing.pop(outdated, None)
                existing.update(copy.deepcopy(start))
            if not ours:
                timeout = (kind == "session_end" and self.closing_timeout) or self.timeout
                handler = {"type": "command", **start, "timeout": timeout} if timeout else dict(start)
                listed.append({"hooks": [handler]} if self.nested else handler)

    def remove(self, settings: Settings) -> None:
        discard(settings, ["hooks"], is_our_hook)


class Server(NamedTuple):
    keys: Sequence[str] = ("mcpServers",)
    """The way to the servers."""
    extra: Mapping[str, object] = {}
    one_list: bool = False
    """Whether `command` holds the arguments too."""
    listed: bool = False
    """Whether the servers are a list, in which each has a `name`."""
    forwards: str = ""
    """For a client that keeps keys from its servers, how an entry asks for them by name: `env_vars` for a
    list of names, or else the form of a reference in `env`."""

    def add(self, settings: Settings, command: Sequence[str]) -> None:
        """A server of the same name that is not ours stays, in place of ours."""
        entry = self._entry(settings)
        if entry is None:
            servers, entry = container(settings, self.keys, list if self.listed else dict), {}
            if self.listed:
                servers.append(entry := {"name": SERVER_NAME})
            else:
                servers[SERVER_NAME] = entry
        elif not is_our_server(entry):
            return
        kept = own_options({"command": words_of(entry)})  # Its environment stays as it is.
        words = [*command, *(option for option in kept if option not in command)]
        if root_of(entry) != root_of({"command": list(command)}):  # It would lead the server elsewhere.
            _environment(entry).pop(ROOT_VARIABLE, None)
        for key, value in self.extra.items():
            entry.setdefault(key, copy.deepcopy(value))
        self._ask_for_keys(entry)
        entry.update({"command": words} if self.one_list else {"command": words[0], "args": words[1:]})

    def remove(self, settings: Settings) -> None:
        if (ours := self._entry(settings)) and is_our_server(ours):
            discard(settings, self.keys, lambda entry: entry is ours)

    def _ask_for_keys(self, entry: Settings) -> None:
        if self.forwards == "env_vars":
            names = container(entry, ["env_vars"], list)
            names += [name for name in _EMBEDDING_KEYS if name not in names]
        elif self.forwards:
            for name in _EMBEDDING_KEYS:
                container(entry, ["env"], dict).setdefault(name, self.forwards.replace("NAME", name))

    def _entry(self, settings: Settings) -> Settings | None:
        servers = value_at(settings, self.keys) or {}
        by_name = {each.get("name"): each for each in servers} if self.listed else servers
        found: Settings | None = by_name.get(SERVER_NAME)
        return found


def commands_in(tree: Any) -> Iterator[Settings]:
    """Every hook and local server, however deep it lies."""
    if _is_entry(tree):
        yield tree
    elif isinstance(tree, dict | list):
        for child in tree.values() if isinstance(tree, dict) else tree:
            yield from commands_in(child)


def words_of(entry: Settings) -> list[str]:
    parts = (entry.get("command") or [], entry.get("args") or [])
    return [str(word) for part in parts for word in (part if isinstance(part, list) else [part])]


def is_our_hook(entry: Settings) -> bool:
    return bool(_OUR_HOOK.search(" ".join(words_of(entry))))


def is_our_server(entry: Settings) -> bool:
    program, *arguments = words_of(entry) or [""]
    if os.path.basename(program).removesuffix(".exe") != "agent-recall-mcp":
        return "agent_recall_mcp" in arguments
    # npm installs the TypeScript version's server under the same name.
    return "node_modules" not in os.path.realpath(shutil.which(program) or program)


def root_of(entry: Settings) -> str:
    """The store that a hook or server names, if it names one."""
    root = os.path.expanduser(_setting(entry, "--root", ROOT_VARIABLE))
    # Shells and several clients expand $HOME. A path that is whole already may hold a real dollar sign.
    return root and os.path.normpath(root if os.path.isabs(root) else os.path.expandvars(root))


def own_options(server: Settings) -> list[str]:
    """What the user has added to a server's entry, which must outlast its being written anew."""
    project = _setting(server, "--project", "AGENT_RECALL_PROJECT")
    flags = [flag for flag in _TOOL_SETS if flag in words_of(server)]
    return [*flags, f"--project={project}"] if project else flags


def _setting(entry: Settings, option: str, variable: str) -> str:
    """By an option, or else in the environment."""
    words = words_of(entry)
    if len(words) == 1:  # A hook, which is a line for the shell.
        with suppress(ValueError):
            words = shlex.split(words[0])
    given = dict(pairwise(words)) | dict(word.split("=", 1) for word in words if "=" in word)
    return str(given.get(option) or given.get(variable) or _environment(entry).get(variable) or "")


def _environment(entry: Settings) -> Settings:
    variables = entry.get("env") or entry.get("environment")
    return variables if isinstance(variables, dict) else {}


def discard(settings: Settings, keys: Sequence[str], unwanted: Callable[[Settings], bool]) -> None:
    """Take the unwanted entries out from below `keys`, and the containers that held nothing else."""

    def goes(node: Any, way: Sequence[str], is_item: bool = False) -> bool:
        if _is_entry(node):
            return unwanted(node)
        if isinstance(node, list) and node:
            node[:] = [child for child in node if not goes(child, (), is_item=True)]
            return not node
        if not isinstance(node, dict):
            return False
        gone = [key for key in way[:1] or list(node) if key in node and goes(node[key], way[1:])]
        for key in gone:
            del node[key]
        # An item of a list is a group of hooks, whose matcher means nothing without them.
        return bool(gone) and (is_item or not node)

    goes(settings, keys)


def _is_entry(node: Any) -> bool:
    return isinstance(node, dict) and isinstance(node.get("command"), str | list)


def value_at(settings: Settings, keys: Sequence[str]) -> Any:
    """What lies at `keys`, or None."""
    node: Any = settings
    for key in keys:
        node = (node or {}).get(key)
    return node


def container(settings: Settings, keys: Sequence[str], kind: type) -> Any:
    """What lies at `keys`, made if it is missing. Raises TypeError if it is something else."""
    node: Any = settings
    for key, wanted in zip(keys, [*[dict] * (len(keys) - 1), kind], strict=True):
        if node.get(key) is None:
            node[key] = wanted()
        node = node[key]
        if not isinstance(node, wanted):
            raise TypeError(key)
    return node
