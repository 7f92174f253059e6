"""The few kinds of tool that guards know, and how a client's own tools are turned into them.

The names and their arguments are those of Claude Code, in which guards are stored.
"""

import os
from collections.abc import Mapping

RUN = "PowerShell" if os.name == "nt" else "Bash"
"""With `command`."""
WRITE = "Write"
"""With `file_path` and `content`."""
EDIT = "Edit"
"""With `file_path`, `old_string` and `new_string`; or with a `patch` in the format of `apply_patch`."""
READ = "Read"
"""With `file_path`."""
SEARCH = "Grep"
"""A read of many files, with `pattern`, `path` and `glob`."""
FETCH = "WebFetch"
"""With `url`."""
DELEGATE = "Agent"
"""With `prompt`."""

Arguments = Mapping[str, object]

_PATH = ("file_path", "filePath", "path", "absolute_path", "target_file", "filename")
_COMMAND = ("command", "cmd")
_CONTENT = ("content", "contents", "file_text")
_NEW = ("new_string", "newString", "new_str", "new_text", "newCode", "code")
_OLD = ("old_string", "oldString", "old_str", "old_text")
_PATCH = ("patch", "patchText", "input", "command")
_FOLDER = ("workdir", "dir_path", "directory", "cwd", "working_directory")
_SHELL_SPELLINGS = {"command": (*_COMMAND, "text_input", "input")}
_SPELLINGS: Mapping[str, Mapping[str, tuple[str, ...]]] = {
    "Bash": _SHELL_SPELLINGS,
    "PowerShell": _SHELL_SPELLINGS,
    WRITE: {"file_path": _PATH, "content": _CONTENT},
    EDIT: {"file_path": _PATH, "new_string": _NEW, "old_string": _OLD, "replace_all": ("replaceAll",)},
    READ: {"file_path": _PATH},
    SEARCH: {
        "pattern": ("query",),
        "path": ("dir_path",),
        "glob": ("include", "include_pattern", "includePattern"),
    },
    FETCH: {"url": ("urls",)},
    DELEGATE: {"prompt": ("message", "goal", "task"), "subagent_type": ("agent_type", "agent_name")},
}
_UNDERSTOOD = (*_SPELLINGS, "MultiEdit", "NotebookEdit")
_RUNS = frozenset(("bash", "shell", "terminal", "command", "process"))
_WRITES = frozenset(("write", "create", "save", "edit", "editor", "replace", "insert", "append"))
# With one of these, a tool acts on another machine, or on a code host's copy of the repository.
_ELSEWHERE = frozenset(("host", "hostname", "server", "connection", "container", "pod", "repo", "ssh"))


def mcp_tool(server: str, tool: str) -> str:
    return f"mcp__{server}__{tool}"


def standard_call(
    name: str, arguments: Arguments, kinds: Mapping[str, str], cwd: str = ""
) -> tuple[str, Arguments]:
    """The call as one of our kinds, with its own arguments beside the standard ones.

    `kinds` has the client's tools. Any other keeps its name, unless it plainly runs a command or writes
    a file.
    """
    kind = kinds.get(name) or (name if name in _UNDERSTOOD else _evident_kind(name, arguments))
    if not kind:
        return name, arguments
    if kind == EDIT and (patch := _patch_in(arguments)):
        return kind, {"patch": patch}
    standard = dict(arguments)
    for key, spellings in _SPELLINGS.get(kind, {}).items():
        value = _first(arguments, spellings)
        if value and not standard.get(key):
            standard[key] = value
    if kind in ("Bash", "PowerShell"):
        return kind, _in_its_folder(standard, cwd)
    return kind, standard


def _evident_kind(name: str, arguments: Arguments) -> str:
    words = _words(name.rpartition("__")[2])
    if not _ELSEWHERE.isdisjoint([*_words(name), *arguments]):
        return ""
    runs = isinstance(_first(arguments, _COMMAND), str) and not _first(arguments, _PATH)
    if name.startswith("mcp__"):  # Anything may be behind a server, so its tool has to say so by name.
        return RUN if runs and words & _RUNS else ""
    if _patch_in(arguments):
        return EDIT
    if runs:
        return RUN
    if not (words & _WRITES and _first(arguments, _PATH)):
        return ""
    return EDIT if _first(arguments, (*_NEW, *_OLD)) else WRITE if _first(arguments, _CONTENT) else ""


def _in_its_folder(arguments: Arguments, cwd: str) -> Arguments:
    command, folder = arguments.get("command"), _first(arguments, _FOLDER)
    if not (isinstance(command, str) and isinstance(folder, str)) or folder == cwd:
        return arguments
    quoted = folder.replace("'", "''" if RUN == "PowerShell" else "'\\''")
    return {**arguments, "command": f"cd '{quoted}'; {command}"}


def _patch_in(arguments: Arguments) -> str:
    for key in _PATCH:
        value = arguments.get(key)
        if isinstance(value, str) and value.lstrip().startswith("*** "):
            return value
    return ""


def _first(arguments: Arguments, keys: tuple[str, ...]) -> object:
    return next(filter(None, map(arguments.get, keys)), None)


def _words(name: str) -> set[str]:
    """Of a name in snake, kebab or camel case."""
    spaced = "".join(f" {char}" if char.isupper() else char if char.isalnum() else " " for char in name)
    return set(spaced.lower().split())
