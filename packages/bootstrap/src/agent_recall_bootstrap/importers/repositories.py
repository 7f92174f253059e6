"""Git repositories: what each is, and what was last done in it. A scan starts no git and opens no file."""

import os
import re
import subprocess
import tomllib
from collections.abc import Iterator
from functools import partial
from typing import Any

from agent_recall_bootstrap.importers import markdown
from agent_recall_bootstrap.lenient import front_matter, mapping, text
from agent_recall_bootstrap.reading import json_or_nothing, text_or_nothing
from agent_recall_core.api import redact
from agent_recall_core.plugins import Finding, Scan

_COMMITS = 15
_GIT_SECONDS = 20
_LANGUAGE_OF_MANIFEST = {
    "Cargo.toml": "Rust",
    "go.mod": "Go",
    "pyproject.toml": "Python",
    "setup.py": "Python",
    "requirements.txt": "Python",
    "Gemfile": "Ruby",
    "composer.json": "PHP",
    "mix.exs": "Elixir",
    "pubspec.yaml": "Dart",
    "Package.swift": "Swift",
    "build.gradle.kts": "Kotlin",
    "build.gradle": "Java",
    "pom.xml": "Java",
    "tsconfig.json": "TypeScript",
    "package.json": "JavaScript",
}
_LANGUAGE_OF_SUFFIX = {
    ".py": "Python",
    ".ts": "TypeScript",
    ".tsx": "TypeScript",
    ".js": "JavaScript",
    ".go": "Go",
    ".rs": "Rust",
    ".rb": "Ruby",
    ".java": "Java",
    ".kt": "Kotlin",
    ".swift": "Swift",
    ".php": "PHP",
    ".c": "C",
    ".cpp": "C++",
    ".cc": "C++",
    ".cs": "C#",
    ".sh": "Shell",
    ".lua": "Lua",
    ".zig": "Zig",
}


def find(home: str, scan: Scan) -> Iterator[Finding]:
    for folder in scan.projects:
        git = os.path.join(folder, ".git")
        if os.path.exists(git):
            identity = Finding(git, title="Identity", folder=folder, kind="identity")
            yield identity._replace(load=partial(_identity, identity))
            if _may_have_commits(git):
                history = identity._replace(title="Recent history", kind="journal")
                yield history._replace(load=partial(_history, history))


def _may_have_commits(git: str) -> bool:
    signs = (os.path.join(git, name) for name in ("logs", "packed-refs"))
    return any(map(os.path.exists, signs)) or os.path.isfile(git)


def _identity(finding: Finding) -> Finding:
    folder = finding.folder
    package = _package(folder)
    name = text(package.get("name")) or os.path.basename(folder)
    description, language = text(package.get("description")) or _introduction(folder), _language(folder)
    parts = (f"# {name}", description, language and f"Language: {language}")
    return finding._replace(text="\n\n".join(filter(None, parts)))


def _package(folder: str) -> dict[str, Any]:
    """The table of the first manifest that has a name or a description."""
    python, rust = (_toml(os.path.join(folder, name)) for name in ("pyproject.toml", "Cargo.toml"))
    tables = (
        python.get("project"),
        mapping(python.get("tool")).get("poetry"),
        rust.get("package"),
        *(json_or_nothing(os.path.join(folder, name)) for name in ("package.json", "composer.json")),
    )
    return next((table for table in map(mapping, tables) if table.keys() & {"name", "description"}), {})


def _toml(path: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text_or_nothing(path))
    except (ValueError, RecursionError):
        return {}


def _introduction(folder: str) -> str:
    """The README's first paragraph of prose."""
    names = ("README.md", "readme.md", "Readme.md", "README.rst", "README.txt", "README")
    readme = next(filter(None, (text_or_nothing(os.path.join(folder, name)) for name in names)), "")
    # Without headings of either style, badges, HTML and directives.
    body = re.sub(
        r"(?m)^(?:.*\n[=~-]{3,}$|[ \t]*(?:#|\[?!\[|<|\.\. |\|).*)", "", front_matter(redact(readme))[1]
    )
    paragraphs = (
        markdown.plain(part.strip("\n >")) for part in markdown.without_code_blocks(body).split("\n\n")
    )
    return next(filter(None, paragraphs), "")[:400]


def _language(folder: str) -> str:
    for name, language in _LANGUAGE_OF_MANIFEST.items():
        if os.path.exists(os.path.join(folder, name)):
            return language
    try:
        paths = _git(folder, "ls-files", "-z").split("\0")
    except (OSError, subprocess.SubprocessError):
        return ""
    found = [each for path in paths if (each := _LANGUAGE_OF_SUFFIX.get(os.path.splitext(path)[1]))]
    return max(sorted(set(found)), key=found.count, default="")


def _history(finding: Finding) -> Finding:
    try:
        log = _git(
            finding.folder, "log", f"-{_COMMITS}", "--no-mailmap", "--date=short", "--format=%cd %h %s"
        )
    except subprocess.CalledProcessError as error:
        reason = error.stderr.strip().partition("\n")[0]
        return finding._replace(problem=f"git cannot read its history ({reason})")
    except (OSError, subprocess.SubprocessError):
        return finding._replace(problem="git is not installed, or did not answer")
    commits = log.strip().split("\n")
    day, _, latest = commits[0].partition(" ")
    listed = "\n".join(f"- {commit[:200]}" for commit in commits)
    brief = f"Imported from git. The latest commit: {latest.partition(' ')[2][:200]}"
    return finding._replace(text=f"## Brief\n\n{brief}\n\n## Recent commits\n\n{listed}", date=day)


def _git(folder: str, *arguments: str) -> str:
    # A repository's own settings can name programs for git to run.
    command = ["git", "-c", "core.fsmonitor=false", "-c", "log.showSignature=false", *arguments]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    return subprocess.run(
        command,
        cwd=folder,
        env={**environment, "GIT_NO_LAZY_FETCH": "1", "GIT_CEILING_DIRECTORIES": os.path.dirname(folder)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=_GIT_SECONDS,
        check=True,
    ).stdout
