"""What a tool other than the shell does to files: the client's own tools, and those of MCP file servers."""

from collections.abc import Iterator, Mapping

from agent_recall_rules.guards.effect import FileEffect
from agent_recall_rules.guards.globs import Location
from agent_recall_rules.guards.scope import Scope

_KINDS = {"Read": "read", "Grep": "read", "Write": "write"} | dict.fromkeys(
    ("Edit", "MultiEdit", "NotebookEdit"), "edit"
)
_MCP_KINDS = {
    **dict.fromkeys(("read_file", "read_text_file", "read_media_file", "read_multiple_files"), "read"),
    **dict.fromkeys(("write_file", "create_file", "create_text_file", "create_directory"), "write"),
    **dict.fromkeys(("edit_file", "edit_block", "replace_content", "replace_symbol_body"), "edit"),
    **dict.fromkeys(("delete_file", "delete_directory"), "delete"),
    "move_file": "move",
    "copy_file": "copy",
}
_PATH_KEYS = ("file_path", "notebook_path", "path", "relative_path")
_NEW_KEYS = ("new_string", "newText", "new_source", "repl", "body")
_OLD_KEYS = ("old_string", "oldText", "needle")


def tool_effects(tool: str, arguments: Mapping[str, object], scope: Scope) -> Iterator[FileEffect]:
    kind, path = _kind(tool, arguments), _text(arguments, *_PATH_KEYS)
    if kind in ("move", "copy"):
        source, destination = _text(arguments, "source"), _text(arguments, "destination")
        if source and destination:
            target = scope.locate(destination)
            yield FileEffect("delete" if kind == "move" else "read", scope.locate(source), destination=target)
            yield FileEffect("write", target)
    elif kind == "edit" and (patch := _text(arguments, "patch")):
        from agent_recall_rules.guards.patches import read_apply_patch

        for action, name, new, old in read_apply_patch(patch):
            yield FileEffect(action, scope.locate(name), new, old)
    elif kind == "read":
        listed = arguments.get("paths")
        paths = [path, *listed] if isinstance(listed, list) else [path]
        if tool == "Grep" and (names := _text(arguments, "glob")):
            from agent_recall_rules.guards.shell.listing import filtered

            paths += filtered([path or "."], names.split(), scope.locate(".").path)
        yield from (FileEffect(kind, scope.locate(each)) for each in paths if each and isinstance(each, str))
    elif path and kind == "edit":
        yield _edit(arguments, scope.locate(path))
    elif path and kind:
        is_append = arguments.get("mode") == "append"
        yield FileEffect("append" if is_append else kind, scope.locate(path), _text(arguments, "content"))


def _kind(tool: str, arguments: Mapping[str, object]) -> str:
    if not tool.startswith("mcp__"):
        return _KINDS.get(tool, "")
    # A code host's tools have the same names, and act on its copy of the repository.
    if "repo" in arguments or arguments.get("dryRun") is True:
        return ""
    return _MCP_KINDS.get(tool.rpartition("__")[2], "")


def _edit(arguments: Mapping[str, object], location: Location) -> FileEffect:
    listed = arguments.get("edits")
    edits = [edit for edit in listed if isinstance(edit, Mapping)] if isinstance(listed, list) else []
    replacements = [
        (_text(edit, *_OLD_KEYS), _text(edit, *_NEW_KEYS), edit.get("replace_all") is True)
        for edit in edits or [arguments]
    ]
    return FileEffect(
        "edit",
        location,
        new="\n".join(new for _, new, _ in replacements),
        old="\n".join(old for old, _, _ in replacements),
        replacements=replacements,
    )


def _text(arguments: Mapping[str, object], *keys: str) -> str:
    values = (arguments.get(key) for key in keys)
    return next((value for value in values if value and isinstance(value, str)), "")
