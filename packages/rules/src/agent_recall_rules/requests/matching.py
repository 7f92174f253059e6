"""Matches the orders in a prompt against the checks of a guard."""

from functools import cached_property, lru_cache
from itertools import pairwise

from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.check import Check
from agent_recall_rules.guards.globs import matches
from agent_recall_rules.guards.matching import is_violated
from agent_recall_rules.requests.orders import read_orders
from agent_recall_rules.requests.synonyms import FILLER, IMPLIED, RUNS, meanings, stem

_EDITS = {"edit", "modify", "change", "update", "patch", "overwrite", "regenerate", "touch", "hand-edit"}
_ADDS = {"add", "use", "put", "import", "leave", "insert", "write", "append", "create"}
_READS = {"read", "open", "cat", "show", "look", "print", "check"}
# These verbs mean the command whatever their object. "Merge these functions" does not.
_PLAIN_VERBS = {"commit", "push", "deploy", "publish", "rebase", "amend", "install", "stash", "kill", "seed"}
_WORK = {"pr", "branch", "main", "master", "server", "app", "dev", "package", "database", "origin", "remote"}
_WORK |= {"test", "migrate", "release", "commit", "container", "service", "terraform", "suite", "version"}
# An order to install says nothing of which of these may do it.
_INSTALLERS = {"npm", "pnpm", "yarn", "bun", "pip", "pip3", "uv", "poetry", "conda", "brew", "apt"}
_SEPARATORS = str.maketrans(dict.fromkeys("*/.{},:<>()_@!", " "))


def asks_for(check: Check, prompt: str) -> bool:
    anywhere = check.copy()  # An order seldom says in which folder, or at which moment.
    anywhere.pop("within", None)
    anywhere.pop("at", None)
    # To ask for what the rule wants is no reason to parse a command.
    written = str({**check, "instead": []}).lower()
    return any(order.touches(written) and order.asks_for(anywhere) for order in _orders(prompt))


@lru_cache(maxsize=2)
def _orders(prompt: str) -> list["_Order"]:
    return [_Order(words) for words in read_orders(prompt)]


class _Order:
    def __init__(self, words: list[str]) -> None:
        self.words = words[:24]
        self.lowered = [word.lower() for word in self.words]
        self.verb = self.lowered[0]
        self.content = [stem(word) for word in self.lowered if word not in FILLER]
        self.said = meanings(self.content)
        # The verb and, after "run" or "use", its object: what the order is about.
        self.head = meanings(
            self.content[: 3 if self.verb in RUNS or self.verb in ("make", "restart", "force") else 1]
        ) | (self.said - {*self.content})
        self.head |= {stem(word) for word in self.lowered if word.startswith("-")}
        self._pieces = {piece for word in self.said for piece in word.translate(_SEPARATORS).split()} - RUNS

    def touches(self, written: str) -> bool:
        return any(piece in written for piece in self._pieces if len(piece) > 1)

    def asks_for(self, check: Check) -> bool:
        if "requires" in check and "without" not in self.lowered:
            return False
        if "command" in check:
            return any(is_violated(check, call) for call in self._typed) or self._names_command(check)
        if "tool" in check:
            return any(self._names_tool(name) for name in check["tool"]) and self._fits_arguments(check)
        if added := check.get("code", []) + check.get("text", []) + check.get("imports", []):
            return self.verb in _ADDS and any(self._has_object(text) for text in added)
        return any(is_violated(check, call) for call in self._file_calls) or self._names_files(check)

    @cached_property
    def _typed(self) -> list[ToolCall]:
        """The commands that the order spells out."""
        end = self.lowered.index("without") if "without" in self.lowered else len(self.words)
        starts = [at + 1 for at, word in enumerate(self.lowered[: end - 1]) if word in RUNS]
        starts += [0] * FILLER.isdisjoint(self.lowered[1:2])
        commands = [" ".join(self.words[start:end]) for start in starts]
        commands += [f"git add {path}" for path in self._paths if self.verb in ("commit", "stage")]
        return [ToolCall("Bash", {"command": command}) for command in commands]

    @cached_property
    def _paths(self) -> list[str]:
        objects = [word for word in self.words[1:] if word.lower() not in FILLER]
        placed = [word for before, word in pairwise(self.words) if before in ("in", "to", "into")]
        return [word for word in objects[:1] + placed if "/" in word or "." in word[:-1]]

    @cached_property
    def _file_calls(self) -> list[ToolCall]:
        if self.verb in ("delete", "remove", "rm"):
            return [ToolCall("Bash", {"command": f"rm {path}"}) for path in self._paths]
        if self.verb in _READS:
            return [ToolCall("Read", {"file_path": path}) for path in self._paths]
        names = ("Edit", "Write") if self.verb in _EDITS | _ADDS - {"use", "import"} | {"fix"} else ()
        return [ToolCall(name, {"file_path": path}) for name in names for path in self._paths]

    def _names_command(self, check: Check) -> bool:
        narrowing = [*check.get("text", ()), *check.get("branch", ())]
        if "paths" in check or (
            narrowing and not any({*text.lower().split()} <= self.said for text in narrowing)
        ):
            return False
        if any({*map(stem, text.split())} <= self.said for text in check.get("unless", ())):
            return False
        return any(self._says(pattern, narrowing) for pattern in check["command"])

    def _says(self, pattern: str, narrowing: list[str]) -> bool:
        """Whether the order has a pattern's words in any order, as "force push" has those of its command."""
        program, *rest = pattern.split()
        wanted = [word for word in rest if word[0] != "!" and word != "*"]
        if not wanted:  # a database client, narrowed to a statement such as "drop table"
            return any(text.split()[0].lower() in self.head for text in narrowing if " " in text.strip())
        is_named = not self.said.isdisjoint(program.split("|"))
        if program in _INSTALLERS and "-" not in "".join(wanted):
            return is_named and (self.content == ["use", program] or self.verb in wanted[0].split("|"))
        if self.content == ["merge"]:
            return "merge" in wanted
        found = [self._said_of(word) for word in wanted]
        if not all(found) or all(self.head.isdisjoint(words) for words in found):
            return False
        return len(wanted) > 1 or is_named or wanted[0][0] == "-" or self._means_the_command(found[0])

    def _means_the_command(self, verbs: set[str]) -> bool:
        """A lone subcommand is an everyday word too, and its object tells which is meant."""
        objects = {IMPLIED.get(word, word) for word in self.content[1:]} - verbs
        if self.verb in verbs & _PLAIN_VERBS:
            return "back" not in objects
        if self.verb in ("add", "update"):
            return "package" in objects
        return not objects or not objects.isdisjoint(_WORK)

    def _said_of(self, wanted: str) -> set[str]:
        options = "|".join(stem(option) for option in wanted.lower().split("|"))
        return {word for word in self.said if matches(options, word)}

    def _names_tool(self, name: str) -> bool:
        pieces = {stem(piece) for piece in name.lower().translate(_SEPARATORS).split()} - {"mcp", "message"}
        return bool(pieces) and pieces <= self.said and not pieces.isdisjoint(self.head)

    def _fits_arguments(self, check: Check) -> bool:
        return all(any(map(self._said_of, globs)) for globs in check.get("arguments", {}).values())

    def _has_object(self, text: str) -> bool:
        if text.startswith("!re:"):
            return False
        if text.startswith("re:"):  # Only a pattern that spells out one name, as `\bconsole\.log\(` does.
            text = text[3:].replace("\\b", "").replace("\\s*", "").replace("\\", "").lstrip("^")
        name = stem(text.lower().strip(" .:(<>@#/"))
        return name in [word.strip(".(<>@#/") for word in self.content[1:3]]

    def _names_files(self, check: Check) -> bool:
        """True for "update the changelog"."""
        access = check.get("access", ["write"])
        is_placed = self.verb in _ADDS and self.lowered[-3:-2] in (["to"], ["in"])
        is_asked = (self.verb in _READS and ("read" in access or "any" in access)) or (
            (self.verb in _EDITS or is_placed) and ("write" in access or "edit" in access or "any" in access)
        )
        objects = self.content[-1:] if is_placed else self.content[1:2]
        names = {
            stem(pieces[0])
            for glob in check.get("paths", ())
            if not glob.startswith(("!", "re:"))
            and "/" not in glob.rstrip("/*")
            and (pieces := glob.lower().translate(_SEPARATORS).split())
        }
        return is_asked and not names.isdisjoint(meanings(objects))
