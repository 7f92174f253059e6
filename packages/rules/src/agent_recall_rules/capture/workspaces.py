"""Lists the packages of a pnpm, npm, Yarn, uv, Cargo or Go workspace."""

import json
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import yaml

# `**` is followed only this deep, so that a search never walks a whole tree of dependencies.
_DEPTHS = ("*", "*/*", "*/*/*")


class Package(NamedTuple):
    folder: str
    """Relative to the repository, with forward slashes."""
    name: str
    """As its manifest gives it, or empty."""


def packages(top: str) -> list[Package]:
    """The members of each workspace that is declared at the top of a repository."""
    root = Path(top)
    return [
        *_members(root, _node_patterns(root), "package.json", _node_name),
        *_members(
            root, _toml_patterns(root / "pyproject.toml", "tool", "uv"), "pyproject.toml", _python_name
        ),
        *_members(root, _toml_patterns(root / "Cargo.toml"), "Cargo.toml", _crate_name),
        *_members(root, _go_patterns(root), "go.mod", _go_name),
    ]


def folders_named(name: str, among: list[Package]) -> list[str]:
    """The folders of the packages with this full name or, failing that, with this last part."""
    name = name.lower()
    exact = [package for package in among if name in (package.name.lower(), package.folder.lower())]
    short = [package for package in among if name in (_last_part(package.name), _last_part(package.folder))]
    return sorted({package.folder for package in exact or short})


def _last_part(name: str) -> str:
    return name.rpartition("/")[2].lower()


def _members(
    root: Path, patterns: list[str], manifest: str, name_in: Callable[[Path], object]
) -> list[Package]:
    included: set[Path] = set()
    excluded: set[Path] = set()
    for pattern in patterns:
        found = _manifests(root, pattern.removeprefix("!"), manifest)
        (excluded if pattern.startswith("!") else included).update(found)
    return [
        Package(folder=file.parent.relative_to(root).as_posix(), name=str(name_in(file) or ""))
        for file in sorted(included - excluded)
        if file.parent != root
    ]


def _manifests(root: Path, pattern: str, manifest: str) -> set[Path]:
    if Path(pattern).anchor or ".." in Path(pattern).parts:
        return set()
    globs = {Path(pattern.replace("**", depth).replace("**", "*"), manifest).as_posix() for depth in _DEPTHS}
    files = {file for glob in globs for file in root.glob(glob)}
    return {file for file in files if "node_modules" not in file.relative_to(root).parts}


def _node_patterns(root: Path) -> list[str]:
    manifest = _parse(root / "package.json", json.loads)
    return [
        *_strings(_parse(root / "pnpm-workspace.yaml", yaml.safe_load), "packages"),
        *_strings(manifest, "workspaces"),
        *_strings(manifest, "workspaces", "packages"),
    ]


def _toml_patterns(file: Path, *table: str) -> list[str]:
    workspace = _value(_parse(file, tomllib.loads), *table, "workspace")
    return [*_strings(workspace, "members"), *(f"!{pattern}" for pattern in _strings(workspace, "exclude"))]


def _go_patterns(root: Path) -> list[str]:
    text = re.sub("//.*", "", _parse(root / "go.work", str) or "")
    directives = re.findall(r"(?m)^\s*use\s*(\([^)]*\)|\S+)", text)
    return [folder.strip('"') for directive in directives for folder in directive.strip("()").split()]


def _node_name(file: Path) -> object:
    return _value(_parse(file, json.loads), "name")


def _python_name(file: Path) -> object:
    return _value(_parse(file, tomllib.loads), "project", "name")


def _crate_name(file: Path) -> object:
    return _value(_parse(file, tomllib.loads), "package", "name")


def _go_name(file: Path) -> object:
    module = re.search(r"(?m)^module\s+(\S+)", _parse(file, str) or "")
    return module and module[1]


def _parse(file: Path, parser: Callable[[str], Any]) -> Any:
    """None for a file that is missing or broken: the rule is then saved as it was worded."""
    try:
        return parser(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, yaml.YAMLError):
        return None


def _value(data: object, *keys: str) -> object:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _strings(data: object, *keys: str) -> list[str]:
    entries = _value(data, *keys)
    return [entry for entry in entries if isinstance(entry, str)] if isinstance(entries, list) else []
