"""Where the clients keep their instruction files, and which folder each one speaks for."""

import os
from collections.abc import Iterator

from agent_recall_bootstrap.folders import VENDORED, claude_folder, codex_folder, files_below, subfolders
from agent_recall_rules import git_commands

_AGENTS = ("AGENTS.md", "AGENTS.override.md")
# A folder among these holds any number of files.
_IN_PROJECT = (
    *("CLAUDE.md", "CLAUDE.local.md", *_AGENTS, "GEMINI.md", "QWEN.md", "HERMES.md", ".hermes.md"),
    *(".cursorrules", ".windsurfrules", ".clinerules", ".roorules", ".rules"),
    *(".claude/CLAUDE.md", ".claude/rules", ".cursor/rules", ".gemini/GEMINI.md", ".qwen/QWEN.md"),
    *(".github/copilot-instructions.md", ".github/instructions"),
    *(".windsurf/rules", ".devin/rules", ".roo/rules", ".kiro/steering", ".continue/rules"),
)
_IN_HOME = (
    *(".gemini/GEMINI.md", ".qwen/QWEN.md", ".copilot/copilot-instructions.md", ".config/opencode/AGENTS.md"),
    *(".codeium/windsurf/memories/global_rules.md", "Documents/Cline/Rules"),
)
_NOT_THE_PROJECTS_OWN = VENDORED | {"third_party", "third-party", "vendored", "fixtures", "testdata"}


def personal(home: str) -> list[str]:
    return [
        *_present(claude_folder(home), ("CLAUDE.md", "rules")),
        *_present(codex_folder(home), _AGENTS),
        *_present(home, _IN_HOME),
    ]


def in_project(top: str, home: str) -> list[str]:
    """Those at the top first. A repository is searched throughout, unless it is the home folder."""
    is_searched = os.path.exists(os.path.join(top, ".git")) and top != os.path.realpath(home)
    folders = [top, *_own_folders(top)] if is_searched else [top]
    return [path for folder in folders for path in _present(folder, _IN_PROJECT)]


def folder_of(path: str) -> str:
    """The folder that a file speaks for, from the top of its repository; "" for the whole project."""
    parts: list[str] = []
    folder = os.path.dirname(path)
    while not os.path.exists(os.path.join(folder, ".git")):
        folder, name = os.path.split(folder)
        if not name:
            return ""
        parts = [] if name.startswith(".") else [name, *parts]
    return "/".join(parts)


def _present(folder: str, wanted: tuple[str, ...]) -> Iterator[str]:
    try:
        names = set(os.listdir(folder))
    except OSError:
        return
    for name in wanted:
        path = os.path.join(folder, *name.split("/"))
        if name.partition("/")[0] in names and os.path.lexists(path):
            yield from files_below(path, ".md", ".mdc") if os.path.isdir(path) else [path]


def _own_folders(top: str) -> Iterator[str]:
    """All below the top that are not hidden, ignored, vendored or another repository."""
    waiting = subfolders(top, skip=_NOT_THE_PROJECTS_OWN)
    if not waiting:
        return
    listing = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    # A repository's own settings can name a program for git to run.
    ignored = git_commands.paths(top, "-c", "core.fsmonitor=false", *listing)
    left_out = {os.path.normpath(os.path.join(top, name)) for name in ignored}
    for folder in waiting:  # The list grows as folders are entered.
        if folder not in left_out and not os.path.exists(os.path.join(folder, ".git")):
            yield folder
            waiting += subfolders(folder, skip=_NOT_THE_PROJECTS_OWN)
