"""Which of a command's arguments are files, and what it does to them.

An option's value is neither a flag nor a file, so `rsync --exclude .env` does not read `.env`. Which
options take a value is known only for common programs. PowerShell is read with the POSIX grammar and its
file cmdlets.
"""

import os

from agent_recall_rules.guards.globs import resolve
from agent_recall_rules.guards.shell.command import Command

_DELETERS = {"rm", "rmdir", "unlink", "shred", "trash", "rimraf"}
_COPIERS = {"cp", "install", "rsync", "scp", "ln"}
_EDITORS = {"truncate", "vi", "vim", "nano", "ed", "dos2unix", "chmod", "chown"}
_WRITERS = {"tee", "touch", "mkdir", "sponge", "set-content", "add-content", "out-file", "new-item"}
_READERS = {
    *("cat", "head", "tail", "less", "more", "bat", "nl", "tac", "strings", "xxd", "od", "base64", "hexdump"),
    *("source", ".", "diff", "cut", "sort", "uniq", "type", "open", "paste", "rev", "column"),
}
# Their first operand is a pattern or a script, unless a flag gives it.
_FILTERS = {"grep", "rg", "ag", "sed", "awk", "jq", "yq", "perl"}
_SCRIPT_FLAGS = ("-e", "--regexp", "--expression", "-f", "--file")
# A formatter, and the flags of which one makes it rewrite its operands; none if it does so by default.
_FORMATTERS = {
    **dict.fromkeys(("black", "isort", "rustfmt", "ruff format", "terraform fmt", "deno fmt"), ""),
    **dict.fromkeys(("prettier", "gofmt", "goimports", "gofumpt", "shfmt"), "--write -w"),
    **dict.fromkeys(("biome format", "biome check", "biome lint"), "--write --fix --apply"),
    **dict.fromkeys(("eslint", "stylelint", "markdownlint", "ruff check", "ruff"), "--fix"),
    **dict.fromkeys(("clang-format", "autopep8", "autoflake", "yapf"), "-i --in-place"),
    "rubocop": "-a -A",
}
_CHECK_FLAGS = ("--check", "--check-only", "--diff", "-check")
_OUTPUT_FLAGS = {"curl": ("-o", "--output"), "wget": ("-O", "-P"), "sort": ("-o",), "unzip": ("-d",)}

# A kind of effect, and the paths that it has.
Accesses = list[tuple[str, list[str]]]


def accesses(command: Command, folder: str) -> Accesses:
    """`folder` is where the command runs. The kind "write" makes the file, or replaces it if it exists."""
    program, operands = command.program, command.operands
    if program in _DELETERS:
        return [("delete", operands)]
    if program == "mv" or program in _COPIERS:
        return _transfer(command, operands, folder)
    if program in _WRITERS:
        return [("append" if "-a" in command.flags or program == "add-content" else "write", operands)]
    if program in _FILTERS:
        return _filter(command)
    if formatter := formatter_name(command):
        return _format(command, formatter)
    if program in _EDITORS:
        return [("edit", operands)]
    if program == "git":
        return _git(command, folder)
    if program in ("tar", "zip"):
        return _tar(command) if program == "tar" else _zip(command)
    if program == "dd":
        named = [word.partition("=") for word in operands]
        kinds = {"if": "read", "of": "write"}
        return [(kinds[key], [path]) for key, _, path in named if key in kinds]
    reads = operands if program in _READERS else _uploads(command) if program == "curl" else []
    return [("write", command.values(*_OUTPUT_FLAGS.get(program, ()))), ("read", reads)]


def formatter_name(command: Command) -> str:
    with_subcommand = " ".join([command.program, *command.operands[:1]])
    return next((name for name in (with_subcommand, command.program) if name in _FORMATTERS), "")


def script_of(command: Command) -> list[str]:
    """The scripts or patterns of a filter such as `sed`."""
    return command.values(*_SCRIPT_FLAGS) or [word for word in command.operands if word][:1]


def _filter(command: Command) -> Accesses:
    if "--files" in command.flags:  # `rg` only lists names
        return []
    # On macOS, `sed -i ''` has an empty operand.
    files = [word for word in command.operands if word]
    if command.program == "jq":
        files = files[2 * sum(word in ("--arg", "--argjson") for word in command.words) :]
        files = files if "-f" in command.flags else files[1:]
    elif command.program == "yq" or not command.values(*_SCRIPT_FLAGS):
        files = files[1:]
    is_in_place = command.program in ("sed", "perl", "yq", "awk") and any(
        flag in command.flags for flag in ("--in-place", "--inplace", "-i")
    )
    return [("edit" if is_in_place else "read", files)]


def _format(command: Command, formatter: str) -> Accesses:
    needed = _FORMATTERS[formatter].split()
    rewrites = not needed or any(flag in command.flags for flag in needed)
    if not rewrites or any(flag in command.flags for flag in _CHECK_FLAGS):
        return []
    return [("edit", command.operands[formatter.count(" ") :])]


def _transfer(command: Command, operands: list[str], folder: str) -> Accesses:
    if len(operands) < 2:
        return []
    named = command.flags.get("-t") if command.program in ("cp", "mv", "install", "ln") else None
    target = (named or operands)[-1][:4096]
    sources = [path for path in operands if path != target]
    if named or target.endswith(("/", ".")) or len(sources) > 1 or os.path.isdir(resolve(target, folder)):
        written = [f"{target}/{path.rpartition('/')[2]}" for path in sources]
    else:
        written = [target]
    if command.program in ("scp", "rsync"):  # `host:path` lies on another machine
        sources, written = ([path for path in paths if ":" not in path[2:]] for paths in (sources, written))
    return [("delete" if command.program in ("mv", "git") else "read", sources), ("write", written)]


def _git(command: Command, folder: str) -> Accesses:
    subcommand, flags = "".join(command.operands[:1]), command.flags
    # A pathspec that starts with a colon may exclude.
    paths = [path for path in command.operands[1:] if not path.startswith(":")]
    if subcommand == "rm" and "--cached" not in flags:
        return [("delete", paths)]
    if subcommand == "mv":
        return _transfer(command, paths, folder)
    if subcommand == "restore" and ("--staged" not in flags or "--worktree" in flags or "-W" in flags):
        return [("edit", paths)]
    if subcommand == "checkout" and flags.keys().isdisjoint(("-b", "-B", "--orphan")):
        # Without `--`, a first operand may be a branch.
        named = paths if len(paths) == 1 and os.path.isfile(resolve(paths[0], folder)) else paths[1:]
        return [("edit", [path for path in flags.get("--", named) if path in paths])]
    if subcommand in ("show", "cat-file"):
        return [("read", [path.partition(":")[2] for path in command.operands[1:] if ":" in path])]
    if subcommand == "grep":
        return [("read", paths if command.values(*_SCRIPT_FLAGS) else paths[1:])]
    shows_text = flags.keys().isdisjoint(("--stat", "--name-only", "--name-status", "--quiet"))
    return [("read", paths)] if subcommand in ("diff", "blame") and shows_text else []


def _tar(command: Command) -> Accesses:
    operands, archives = command.operands, command.values("-f", "--file")
    modes = {flag.lstrip("-") for flag in command.flags}
    if command.words[:1] == operands[:1] != []:  # the old style, as in `tar czf out.tgz src`
        modes |= set(operands[0])
        end = 2 if "f" in operands[0] else 1
        archives, operands = archives + operands[1:end], operands[end:]
    folder = [".", *command.values("-C", "--directory")][-1]
    members = [path if path.startswith(("/", "~")) else f"{folder}/{path}" for path in operands]
    if modes & {"x", "extract"}:
        return [("read" if modes & {"O", "to-stdout"} else "write", members or [folder])]
    return [("write", archives), ("read", members)] if modes & {"c", "create"} else []


def _zip(command: Command) -> Accesses:
    kept = command.words[: command.words.index("-x")] if "-x" in command.words else command.words
    paths = [word for word in kept if not word.startswith("-")]
    return [("write", paths[:1]), ("read", paths[1:])]


def _uploads(command: Command) -> list[str]:
    data = command.values("-d", "--data", "--data-binary", "--json")
    paths = [value[1:] for value in data if value.startswith("@")]
    paths += [value.partition("=@")[2] for value in command.values("-F", "--form")]
    return paths + command.values("-T", "--upload-file")
