"""Lists the packages of a pnpm, npm, Yarn, uv, Cargo or Go workspace."""

import json
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml

# `**` is followed only this deep, so that a search never walks a whole tree of dependencies.
_DEPTHS = ("*", "*/*", "*/*/*")
_PARSERS: dict[str, Callable[[str], Any]] = {
    ".json": json.loads,
    ".toml": tomllib.loads,
    ".yaml": yaml.safe_load,
}
_NAME_KEYS = {
    "package.json": ["name"],
    "pyproject.toml": ["project", "name"],
    "Cargo.toml": ["package", "name"],
}


def packages(top: str) -> dict[str, set[str]]:
    """The members of each workspace at the top of a repository: by folder, the names in its manifests."""
    root = Path(top)
    members = {
        "package.json": _node_patterns(root),
        "pyproject.toml": _toml_patterns(_value(_read(root / "pyproject.toml"), "tool", "uv", "workspace")),
        "Cargo.toml": _toml_patterns(_value(_read(root / "Cargo.toml"), "workspace")),
        "go.mod": _go_patterns(root),
    }
    found: dict[str, set[str]] = {}
    for manifest, patterns in members.items():
        for file in _members(root, patterns, manifest) - {root / manifest}:
            found.setdefault(file.parent.relative_to(root).as_posix(), set()).add(_name_in(file).lower())
    return found


def folders_named(name: str, among: dict[str, set[str]]) -> list[str]:
    """The folders of the packages with this full name or, failing that, with this last part."""
    spellings = {folder: {folder.lower(), *names} for folder, names in sorted(among.items())}
    exact = [folder for folder, names in spellings.items() if name.lower() in names]
    return exact or [
        folder
        for folder, names in spellings.items()
        if any(each.endswith(f"/{name.lower()}") for each in names)
    ]


def _members(root: Path, patterns: list[str], manifest: str) -> set[Path]:
    included: set[Path] = set()
    excluded: set[Path] = set()
    for pattern in patterns:
        found = _manifests(root, pattern.removeprefix("!"), manifest)
        (excluded if pattern.startswith("!") else included).update(found)
    return included - excluded


def _manifests(root: Path, pattern: str, manifest: str) -> set[Path]:
    if Path(pattern).anchor or ".." in Path(pattern).parts:
        return set()
    globs = {Path(pattern.replace("**", depth).replace("**", "*"), manifest).as_posix() for depth in _DEPTHS}
    files = {file for glob in globs for file in root.glob(glob)}
    return {file for file in files if "node_modules" not in file.relative_to(root).parts}


def _node_patterns(root: Path) -> list[str]:
    manifest = _read(root / "package.json")
    return [
        *_strings(_read(root / "pnpm-workspace.yaml"), "packages"),
        *_strings(manifest, "workspaces"),
        *_strings(manifest, "workspaces", "packages"),
    ]


def _toml_patterns(workspace: object) -> list[str]:
    return [*_strings(workspace, "members"), *(f"!{pattern}" for pattern in _strings(workspace, "exclude"))]


def _go_patterns(root: Path) -> list[str]:
    text = re.sub("//.*", "", _read(root / "go.work") or "")
    directives = re.findall(r"(?m)^\s*use\s*(\([^)]*\)|\S+)", text)
    return [folder.strip('"') for directive in directives for folder in directive.strip("()").split()]


def _name_in(manifest: Path) -> str:
    data = _read(manifest)
    if manifest.name == "go.mod":
        module = re.search(r"(?m)^module\s+(\S+)", data or "")
        return module[1] if module else ""
    return str(_value(data, *_NAME_KEYS[manifest.name]) or "")


def _read(file: Path) -> Any:
    """None for a file that is missing or broken: the rule is then saved as it was worded."""
    try:
        return _PARSERS.get(file.suffix, str)(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, yaml.YAMLError):
        return None


def _value(data: object, *keys: str) -> object:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _strings(data: object, *keys: str) -> list[str]:
    entries = _value(data, *keys)
    return [entry for entry in entries if isinstance(entry, str)] if isinstance(entries, list) else []
