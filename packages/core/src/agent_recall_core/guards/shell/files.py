"""What a shell command does to files."""

from collections.abc import Iterator

from agent_recall_core.guards.shell.command import Command, literal_output

_DELETERS = {"rm", "rmdir", "unlink", "shred", "trash", "rimraf"}
_COPIERS = {"cp", "install", "rsync", "scp", "ln"}
_EDITORS = {
    "truncate",
    "chmod",
    "chown",
    "vi",
    "vim",
    "nano",
    "patch",
    "dos2unix",
    "black",
    "isort",
    "rustfmt",
}
_WRITERS = {"tee", "touch", "mkdir", "sponge", "set-content", "add-content", "out-file", "new-item"}
_READERS = {"cat", "head", "tail", "less", "more", "bat", "nl", "tac", "strings", "xxd", "od", "base64"}
_READERS |= {"source", ".", "diff", "cut", "sort", "uniq", "hexdump", "type", "open"}
# Their first operand is a pattern or a script, unless a flag gives it.
_FILTERS = {"grep", "rg", "ag", "sed", "awk", "jq", "yq", "perl"}
_IN_PLACE_FLAGS = {
    **dict.fromkeys(("sed", "perl", "yq", "awk", "clang-format"), ("--in-place", "--inplace", "-i")),
    **dict.fromkeys(("prettier", "gofmt", "biome"), ("--write", "-w")),
    **dict.fromkeys(("eslint", "ruff"), ("--fix",)),
}
_OUTPUT_FLAGS = {"curl": ("-o", "--output"), "wget": ("-O", "-P"), "sort": ("-o",), "unzip": ("-d",)}


def file_effects(command: Command) -> Iterator[tuple[str, str, str]]:
    """Yield (kind, path, added text). The kind "write" makes the file, or replaces it if it exists."""
    printed = literal_output(command.stage) if command.stage.redirects else ""
    for operator, target in command.stage.redirects:
        if operator == "<":
            yield "read", target, ""
        elif not target.startswith("/dev/"):
            yield "append" if ">>" in operator else "write", target, printed
    if not command.is_remote:
        for kind, paths in _operand_effects(command):
            text = _written_text(command) if kind != "read" else ""
            yield from ((kind, path, text) for path in paths)


def _operand_effects(command: Command) -> list[tuple[str, list[str]]]:
    program, operands, flags = command.program, command.operands, command.flags
    if program in _DELETERS:
        return [("delete", operands + _found_paths(command))]
    if program == "mv" or program in _COPIERS:
        return _transfer_effects(command)
    if program in _WRITERS:
        return [("append" if "-a" in flags or program == "add-content" else "write", operands)]
    if program == "git":
        return _git_effects(command)
    if program == "find" and ("-delete" in flags or "rm" in operands):
        return [("delete", _find_targets(command))]
    if program == "dd":
        return [("write", [word[3:] for word in operands if word.startswith("of=")])]
    if program in _FILTERS and "-f" not in flags:
        operands = [word for word in operands if word][1:]
    if any(flag in flags for flag in _IN_PLACE_FLAGS.get(program, ())):
        settings = flags.get("-c", []) + flags.get("--config", [])
        return [("edit", [path for path in operands if path not in settings] + _found_paths(command))]
    if program in _EDITORS and "--check" not in flags:
        return [("edit", operands)]
    outputs = [path for flag in _OUTPUT_FLAGS.get(program, ()) for path in flags.get(flag, ())]
    return [("write", outputs), ("read", operands if program in _READERS or program in _FILTERS else [])]


def _transfer_effects(command: Command) -> list[tuple[str, list[str]]]:
    if len(command.operands) < 2:
        return []
    target = (command.flags.get("-t") or command.operands)[-1][:4096]
    sources = [path for path in command.operands if path != target]
    is_folder = target.endswith(("/", ".")) or len(sources) > 1
    written = [f"{target}/{path.rpartition('/')[2]}" for path in sources] if is_folder else [target]
    return [("delete" if command.program == "mv" else "read", sources), ("write", written)]


def _git_effects(command: Command) -> list[tuple[str, list[str]]]:
    subcommand, paths = command.operands[:1], command.operands[1:]
    if subcommand == ["rm"] and "--cached" not in command.flags:
        return [("delete", paths)]
    if subcommand == ["mv"]:
        return [("delete", paths[:-1]), ("write", paths[-1:])]
    return []


def _find_targets(command: Command) -> list[str]:
    folder = command.operands[0] if command.operands and 0 not in command.maybe_values else "."
    return [f"{folder[:4096]}/{name}" for name in command.flags.get("-name", ())[:8]] or [folder]


def _found_paths(command: Command) -> list[str]:
    """What `find ... | xargs` hands over."""
    finders = [feeder for feeder in command.upstream if feeder.program == "find" and "xargs" in command.via]
    return _find_targets(finders[0]) if finders else []


def _written_text(command: Command) -> str:
    if command.program in ("set-content", "add-content"):
        return "\n".join(command.operands[1:]) or command.input
    if command.program not in ("sed", "perl"):
        return command.input
    script = next((word for word in command.operands if word), "")
    parts = script.split(script[1]) if script.startswith("s") and len(script) > 1 else []
    if len(parts) > 2:
        return parts[2]
    return script.partition("a\\")[2] or script.partition("i\\")[2]
