"""The text that a command carries, and above all the message of a commit or a pull request.

A message comes from `-m`, `-F`, `--trailer`, `--title`, `--body` and `--body-file`, also through a heredoc, a
pipe, a variable or a file that the same command writes. Its parts are joined by blank lines.
"""

from agent_recall_rules.guards import content, regex
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.shell.command import UNKNOWN, Command

_GIT_SUBCOMMANDS = (["commit"], ["tag"], ["merge"])
# With these, git or an editor supplies the subject or may change anything.
_GIT_REWRITES = ("--fixup", "--squash", "-e", "--edit")
_HOST_FILLS = ("-f", "--fill", "--fill-first", "--fill-verbose", "-T", "--template")
_HOST_EDITS = ("-w", "--web", "-e", "--editor")
_SIGN_OFF = "Signed-off-by: Committer <committer@example.com>"


def says(entries: list[str], command: Command, call: ToolCall) -> bool:
    said = "\n".join([" ".join(command.via + command.words), command.input, command.stage.directory])
    if command.program not in ("git", "gh", "glab") or not _writes_message(command):
        return holds(entries, f"{said}\n{UNKNOWN}" if command.stage.unexpanded else said)
    message = read_message(command, call)
    return any(_says_in_message(entry, command, message, said) for entry in entries)


def _says_in_message(entry: str, command: Command, message: str, said: str) -> bool:
    """Words are looked for in the message, not in the names of files. A flag or a path may be anywhere."""
    if entry.startswith(regex.ABSENT):
        return holds([entry], message) and holds([entry], said)
    is_prose = entry in content.TEXT_CLASSES or entry.replace(" ", "").isalnum()
    if is_prose:
        said = "\n".join(command.values("--author", "--label", "--base", "--reviewer", "--assignee"))
    return holds([entry], message) or holds([entry], said)


def holds(entries: list[str], text: str) -> bool:
    """Like `content.holds`, but nothing is concluded from the parts of a text that are unknown."""
    if UNKNOWN not in text:
        return content.holds(entries, text)
    patterns = [entry for entry in entries if entry.startswith(regex.PRESENT)]
    found = [match for entry in patterns for match in regex.find_all(entry, text)]
    literals = [entry for entry in entries if not regex.is_pattern(entry)]
    return any(UNKNOWN.encode() not in match for match in found) or content.holds(literals, text)


def _writes_message(command: Command) -> bool:
    """Whether it commits, or writes a pull request or an issue."""
    if command.program == "git":
        return command.operands[:1] == ["commit"]
    kind, verb = [*command.operands, "", ""][:2]
    return kind in ("pr", "mr", "issue") and verb in ("create", "new", "edit", "update", "comment")


def with_inline_message(command: Command, call: ToolCall) -> Command:
    """A commit as if its whole message stood after one `--message`, with `$` for what is unknown."""
    if command.program != "git" or not _writes_message(command) or not command.values("-m", "-F", "--file"):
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
    is_filled = not is_new or not title or any(flag in command.flags for flag in _HOST_FILLS + _HOST_EDITS)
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
