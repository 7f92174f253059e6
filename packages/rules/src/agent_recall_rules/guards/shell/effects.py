"""What a script does to files, and what those files hold as it goes.

Most commands name their files, so `listing` is imported only for a search of the disk.
"""

from collections.abc import Iterator

from agent_recall_rules.guards.effect import FileEffect
from agent_recall_rules.guards.globs import change_directory
from agent_recall_rules.guards.scope import Scope, read_small_file
from agent_recall_rules.guards.shell import files
from agent_recall_rules.guards.shell.command import UNKNOWN, Command, Stage

# A command can write one text to many files, and each is searched.
_MAX_REPEATED = 500_000
_MAX_DISK_SEARCHES = 32
_MAX_PATH = 4096
_PATCHERS = ("patch", "apply_patch", "applypatch")
_GIT_PATCHERS = (["apply"], ["am"])
_HANDED_OVER = "{}"


class ShellEffects:
    def __init__(self, commands: list[Command], scope: Scope) -> None:
        self.effects: list[FileEffect] = []
        self.by_command: dict[Command, list[FileEffect]] = {}
        self.limit_passed = ""
        self._scope = scope
        self._room = _MAX_REPEATED
        self._texts: set[str] = set()
        self._disk_searches = 0
        self._changes: dict[str, list[tuple[Stage, FileEffect]]] = {}
        self._order = {command.stage: index for index, command in enumerate(commands)}
        for command in commands:
            if command is command.stage.commands[0]:
                self._add_redirects(command)
            if not (command.is_remote or command.dry_run_flags or command.asks_for_help):
                self._add_operands(command)

    def read(self, path: str, command: Command) -> str:
        """What a file holds when the command runs. `-` is its input. Unknown parts are marked."""
        stage = command.stage
        if path not in ("-", "/dev/stdin"):
            return self.expand(path, stage) if path.startswith("<(") else self._text_of(path, command)
        if stage.stdin:
            return self.expand(stage.stdin, stage)
        for operator, target in stage.redirects:
            if operator == "<":
                return self._text_of(target, stage.commands[0])
        return self._output(stage.source)

    def expand(self, text: str, stage: Stage) -> str:
        """The text with what its substitutions print, as for `$(cat notes.md)`. Unknown parts are marked."""
        for written in sorted(stage.unexpanded, key=len, reverse=True)[:64]:
            if written in text:
                text = text.replace(written, self._output(stage.unexpanded[written]).rstrip("\n"), 1)
                text = text.replace(written, UNKNOWN)
        return text

    def _output(self, stage: Stage | None) -> str:
        if not stage or not stage.commands:
            return UNKNOWN
        if stage.output:
            return self.expand(stage.output, stage)
        command = stage.commands[0]
        if command.program == "cat" and len(command.operands) == 1 and command.operands != ["-"]:
            return self._text_of(command.operands[0], command)
        return UNKNOWN

    def _text_of(self, path: str, command: Command) -> str:
        located = self._scope.locate(path, command.directory).path
        text = read_small_file(located) or UNKNOWN
        for stage, effect in self._changes.get(located, ()):
            if self._order[stage] < self._order[command.stage]:
                written = effect.new + UNKNOWN * (effect.is_partial or not effect.new)
                text = {"write": written, "append": text + written}.get(effect.kind, UNKNOWN)
        return text

    def _add_redirects(self, command: Command) -> None:
        stage = command.stage
        printed = stage.output if stage.redirects else ""
        for operator, target in stage.redirects:
            kind = "read" if operator == "<" else "append" if ">>" in operator else "write"
            text = "" if kind == "read" else printed
            for path in _loop_values(target, stage):
                self._add(kind, change_directory(stage.directory, path), stage.commands[-1], text)

    def _add_operands(self, command: Command) -> None:
        if command.program in _PATCHERS or (
            command.program == "git" and command.operands[:1] in _GIT_PATCHERS
        ):
            self._add_patch(command)
            return
        if command.program == "find" and "-delete" in command.flags:
            for path in self._listed(command, "delete"):
                self._add("delete", path, command)
        start = len(self.effects)
        for kind, words in files.accesses(_with_handed_over(command), self._folder(command)):
            new, old = _written_text(command) if words and kind not in ("read", "delete") else ("", "")
            for path in self._paths(words, command, kind):
                self._add(kind, path, command, new, old)
                if kind == "delete" and _deletes_folders(command) and self._may_search():
                    from agent_recall_rules.guards.shell import listing

                    for inner in listing.contents(self._scope.locate(path).path, self._scope.root):
                        self._add(kind, inner, command)
        if command.program in ("mv", "git"):
            _pair_moves(self.effects[start:])

    def _paths(self, words: list[str], command: Command, kind: str) -> Iterator[str]:
        """The paths that the words stand for, from where the script starts."""
        is_search = command.program in ("grep", "rg")
        names = command.values("--include", "-g", "--glob", "--iglob") if is_search else []
        if names and self._may_search():
            from agent_recall_rules.guards.shell import listing

            for path in listing.filtered(words or ["."], names, self._folder(command)):
                yield change_directory(command.directory, path)
        # A formatter has its own list of files to ignore, so only what is spelled out counts.
        is_formatter = bool(files.formatter_name(command))
        for word in words:
            for value in _loop_values(word, command.stage):
                if lister := _lister(value, command):
                    yield from self._listed(lister, "format" if is_formatter else kind)
                elif is_formatter:
                    yield change_directory(command.directory, value)
                else:
                    yield from self._expand_wildcards(value, command)

    def _expand_wildcards(self, word: str, command: Command) -> list[str]:
        if not (any(sign in word for sign in "*?[{") and len(word) < _MAX_PATH and self._may_search()):
            return [change_directory(command.directory, word)]
        from agent_recall_rules.guards.shell import listing

        paths = listing.expand(word, self._folder(command))
        return [change_directory(command.directory, path) for path in paths]

    def _listed(self, lister: Command, purpose: str) -> list[str]:
        if not self._may_search():
            return []
        from agent_recall_rules.guards.shell import listing

        words = listing.listed_by(lister, self._folder(lister), purpose)
        if lister.program == "find":
            return [change_directory(lister.directory, word) for word in words]
        return [path for word in words for path in self._expand_wildcards(word, lister)]

    def _add_patch(self, command: Command) -> None:
        from agent_recall_rules.guards import patches

        if not command.flags.keys().isdisjoint(("--check", "--stat", "--numstat", "--cached")):
            return
        if command.program not in ("git", "patch"):
            changes = patches.read_apply_patch(command.input or "".join(command.operands[:1]))
        else:
            sources = command.values("-i", "--input") or command.operands[1:9] or ["-"]
            strip = "".join(command.values("-p")[-1:])
            changes = patches.read_diff(
                "\n".join(self.read(source, command) for source in sources),
                strip=int(strip[:2]) if strip.isdecimal() else 1,
                reverse="-R" in command.flags or "--reverse" in command.flags,
            )
        if command.program == "patch" and command.operands:  # the file is named, whatever the patch says
            changes = [("edit", command.operands[0], *change[2:]) for change in changes or [("", "", "", "")]]
        folder = "".join(command.values("--directory")[-1:]) if command.program == "git" else ""
        for kind, path, new, old in changes:
            self._add(
                kind, change_directory(command.directory, change_directory(folder, path)), command, new, old
            )

    def _add(self, kind: str, path: str, command: Command, new: str = "", old: str = "") -> None:
        if path in ("", "-") or path.startswith("/dev/") or path.endswith((_HANDED_OVER, "/-")):
            return
        if new in self._texts:
            self._room -= len(new)
            if self._room < 0:
                self.limit_passed = f"writes more than {_MAX_REPEATED:,} characters of repeated text"
                new = ""
        self._texts.add(new)
        stages = [command.stage, command.stage.source or command.stage]
        effect = FileEffect(
            kind,
            self._scope.locate(path[:_MAX_PATH]),
            new,
            old,
            is_partial=bool(new) and any(stage.unexpanded for stage in stages),
        )
        self.effects.append(effect)
        self.by_command.setdefault(command, []).append(effect)
        if kind != "read":
            self._changes.setdefault(effect.location.path, []).append((command.stage, effect))

    def _folder(self, command: Command) -> str:
        return self._scope.locate(".", command.directory).path

    def _may_search(self) -> bool:
        self._disk_searches += 1
        return self._disk_searches <= _MAX_DISK_SEARCHES


def _with_handed_over(command: Command) -> Command:
    """The command with a placeholder for the files that `xargs` hands to it."""
    runner = next((outer for outer in command.stage.commands if outer.program == "xargs"), command)
    if runner is command:
        return command
    placeholders = runner.values("-I")[:1]
    words = [_HANDED_OVER if word in placeholders else word for word in command.words]
    return Command(
        command.program, words if placeholders else [*words, _HANDED_OVER], command.stage, command.via
    )


def _lister(word: str, command: Command) -> Command | None:
    """The command that lists the files for which this word stands."""
    stage = command.stage
    if word == _HANDED_OVER and stage.commands[0].program == "find":
        return stage.commands[0]
    printer = stage.source if word == _HANDED_OVER else stage.unexpanded.get(word)
    while printer and printer.words[:1] in (["sort"], ["uniq"]):
        printer = printer.source
    is_lister = printer and printer.commands and not word.startswith(("$(mktemp", "$(pwd", "$(git rev-parse"))
    return printer.commands[0] if printer and is_lister else None


def _loop_values(word: str, stage: Stage) -> list[str]:
    for values in stage.loops[:4]:
        if values[-1] in word:
            return [value.join(word.rsplit(values[-1], 1)) for value in values]
    return [word]


def _pair_moves(effects: list[FileEffect]) -> None:
    sources, targets = ([effect for effect in effects if effect.kind == kind] for kind in ("delete", "write"))
    for source, target in zip(sources, targets, strict=False):
        source.destination = target.location


def _deletes_folders(command: Command) -> bool:
    is_recursive = "--recursive" in command.flags or "-r" in command.flags
    return command.program in ("trash", "rimraf") or (command.program in ("rm", "git") and is_recursive)


def _written_text(command: Command) -> tuple[str, str]:
    """The text that the command adds to its files, and the text that it replaces."""
    if command.program in ("set-content", "add-content"):
        return "\n".join(command.operands[1:]) or command.input, ""
    if command.program not in ("sed", "perl"):
        return command.input if command.program in ("tee", "sponge", "out-file", "dd") else "", ""
    added, replaced = [], []
    for script in files.script_of(command):
        script = script.lstrip("0123456789,$")
        parts = script.split(script[1]) if script.startswith("s") and len(script) > 1 else []
        if len(parts) > 2:
            added.append(parts[2])
            replaced.append(parts[1].replace("\\", ""))
        else:
            added.append(script.partition("a\\")[2] or script.partition("i\\")[2])
    return "\n".join(added), "\n".join(replaced)
