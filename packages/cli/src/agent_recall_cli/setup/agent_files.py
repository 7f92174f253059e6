"""The slash commands, the skill and the plugin that a client reads from its own folder.

Each installed file ends with a checksum. One that does not match is the user's, and is left alone.
"""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from agent_recall_core import api
from agent_recall_layers import api as layers_api

_TEMPLATES = Path(__file__).parent.parent / "agent_files"
_PARTS = ("commands", "skills")
_SIGNATURES = {".md": "\n<!-- agent-recall {} -->\n", ".js": "\n// agent-recall {}\n"}


@dataclass(frozen=True)
class AgentFile:
    path: str
    state: str
    """`added`, `updated`, `current`, `removed`, or `kept` for a file that the user wrote or edited."""


@dataclass(frozen=True)
class AgentFiles(api.Result):
    files: list[AgentFile]
    applied: bool

    def card(self) -> str:
        if not self.files:
            return "No commands of AgentRecall are installed."
        lines = ["Commands for the agent", *(f"  {file.state:<7}  {file.path}" for file in self.files)]
        if any(file.state == "kept" for file in self.files):
            lines.append("A kept file was written or edited by someone else. Delete it to get ours.")
        return "\n".join(lines if self.applied else [*lines, "Nothing was changed."])


def install(folder: Path, cli: str, apply: bool, parts: Sequence[str] = _PARTS) -> AgentFiles:
    """`cli` is the command line that the files tell the agent to run."""
    files = []
    for name, text in texts(cli, parts):
        target, new = folder / name, _signed(text.encode(), name)
        state = _state(target, new)
        if apply and state in ("added", "updated"):
            target.parent.mkdir(parents=True, exist_ok=True)
            api.write_atomically(str(target), new)
        files.append(AgentFile(str(target), state))
    return AgentFiles(files, apply)


def remove(folder: Path, apply: bool) -> AgentFiles:
    files = []
    for target in (folder / name for name, _ in texts("", (*_PARTS, "plugins")) if (folder / name).exists()):
        is_ours = _is_ours(target)
        if apply and is_ours:
            target.unlink()
            with suppress(OSError):  # The folders go too, as far as they are empty.
                for parent in target.relative_to(folder).parents[:-1]:
                    (folder / parent).rmdir()
        files.append(AgentFile(str(target), "removed" if is_ours else "kept"))
    return AgentFiles(files, apply)


def texts(cli: str, parts: Sequence[str] = _PARTS) -> Iterator[tuple[Path, str]]:
    """Each file's relative path and content."""
    for template in sorted(
        path for part in parts for path in (_TEMPLATES / part).rglob("*.*") if path.suffix in _SIGNATURES
    ):
        text = re.sub(
            r"\{\{(\w+)\}\}", lambda found: layers_api.procedure(found[1], cli), template.read_text("utf-8")
        )
        yield template.relative_to(_TEMPLATES), text


def _state(target: Path, new: bytes) -> str:
    if not target.exists():
        return "added"
    old = target.read_bytes()
    return "current" if old == new else "updated" if _is_ours(target) else "kept"


def _signed(text: bytes, file: Path) -> bytes:
    return text + _SIGNATURES[file.suffix].format(hashlib.sha256(text).hexdigest()[:12]).encode()


def _is_ours(file: Path) -> bool:
    data = file.read_bytes().replace(b"\r\n", b"\n")
    opening = _SIGNATURES[file.suffix].partition("{")[0].encode()
    return data == _signed(data.rpartition(opening)[0], file)
