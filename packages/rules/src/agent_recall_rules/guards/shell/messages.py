"""The message of a commit or a pull request, however the command passes it.

It comes from `-m`, `-F`, `--trailer`, `--title`, `--body` and `--body-file`, also through a heredoc, a
pipe, a variable or a file that the same command writes. Its parts are joined by blank lines.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_rules.guards.shell.command import Command
from agent_recall_rules.guards.shell.stage import UNKNOWN

if TYPE_CHECKING:
    from agent_recall_rules.guards.call import ToolCall

_GIT_SUBCOMMANDS = (["commit"], ["tag"], ["merge"])
# With these, git or an editor supplies the subject or may change anything.
_GIT_REWRITES = ("--fixup", "--squash", "-e", "--edit")
_HOST_FILLS = (
    "-f",
    "--fill",
    "--fill-first",
    "--fill-verbose",
    "-w",
    "--web",
    "-e",
    "--editor",
    "-T",
    "--template",
)
_SIGN_OFF = "Signed-off-by: Committer <committer@example.com>"


def writes_message(command: Command) -> bool:
    """Whether it commits, or writes a pull request or an issue."""
    if command.program == "git":
        return command.operands[:1] == ["commit"]
    kind, verb = [*command.operands, "", ""][:2]
    return kind in ("pr", "mr", "issue") and verb in ("create", "new", "edit", "update", "comment")


def with_inline_message(command: Command, call: ToolCall) -> Command:
    """A commit as if its whole message stood after one `--message`, with `$` for what is unknown."""
    if command.program != "git" or not writes_message(command) or not command.values("-m", "-F", "--file"):
        return command
    inline = Command(command.program, command.words, command.stage, command.via)
    inline.flags["--message"] = [read_message(command, call).replace(UNKNOWN, "$")]
    return inline


def read_message(command: Command, call: ToolCall) -> str:
    """`UNKNOWN` marks each part that the command does not give."""
    has_text = command.operands[:1] in _GIT_SUBCOMMANDS or command.program in ("gh", "glab")
    if not has_text:
        return UNKNOWN
    paragraphs = (
        _git_paragraphs(command, call) if command.program == "git" else _title_and_body(command, call)
    )
    return "\n\n".join(paragraph.strip() for paragraph in paragraphs if paragraph.strip())


def _git_paragraphs(command: Command, call: ToolCall) -> list[str]:
    paragraphs = _given(command, call, ("-m", "--message"), files=("-F", "--file"))
    if not paragraphs or any(flag in command.flags for flag in _GIT_REWRITES):
        paragraphs.insert(0, UNKNOWN)
    trailers = [_trailer(text) for text in _given(command, call, ("--trailer",))]
    if "--signoff" in command.flags:
        trailers.append(_SIGN_OFF)
    return [*paragraphs, "\n".join(trailers)]


def _trailer(text: str) -> str:
    """Git writes `Key=value` as `Key: value`."""
    key, equals, value = text.partition("=")
    return f"{key}: {value}" if equals and ":" not in key else text


def _title_and_body(command: Command, call: ToolCall) -> list[str]:
    title = _given(command, call, ("-t", "--title", "--subject"))[-1:]
    flags = ("-b", "--body") if command.program == "gh" else ("-d", "--description", "-m", "--message")
    body = _given(command, call, flags, files=("-F", "--body-file"))[-1:]
    is_new = command.operands[1:2] in (["create"], ["new"])
    is_filled = not is_new or not title or any(flag in command.flags for flag in _HOST_FILLS)
    return (title or [UNKNOWN]) + (body or [UNKNOWN] * is_filled)


def _given(
    command: Command, call: ToolCall, flags: tuple[str, ...], files: tuple[str, ...] = ()
) -> list[str]:
    texts, paths = command.values(*flags), command.values(*files)
    if not paths and not command.stage.unexpanded:
        return texts
    effects = call.shell_effects
    return [effects.expand(text, command.stage) for text in texts] + [
        effects.read(path, command) for path in paths
    ]
