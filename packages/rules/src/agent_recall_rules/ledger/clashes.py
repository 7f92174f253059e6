"""How a new rule stands to those that exist: which it repeats, ends, makes an exception to, or may defy."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from agent_recall_core.memory import Store
from agent_recall_rules.comparison import exceptions
from agent_recall_rules.comparison.compare import relate
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.ledger import rulebook
from agent_recall_rules.ledger.rule import Rule, in_force
from agent_recall_rules.ledger.vocabulary import vocabulary_of


class Clashes(NamedTuple):
    ended: Sequence[Rule] = ()
    """Rules that it takes the place of. A project's rule overrides a global one in that project alone."""
    excepted: Sequence[tuple[Rule, list[str]]] = ()
    """Rules whose guards would no longer hold in these folders."""
    doubtful: Sequence[Rule] = ()
    """Rules that may conflict with it. Both hold until someone decides."""

    @property
    def loosened(self) -> list[Rule]:
        """The binding rules that would end or give way."""
        affected = [*self.ended, *(rule for rule, _ in self.excepted)]
        return [rule for rule in affected if rule.status == "active"]


def find(store: Store, project: str, text: str, guard: Guard | None, replaces: Sequence[str] = ()) -> Clashes:
    """The clashes of a rule for this project, or for all. It `replaces` some whatever its words say."""
    loaded = rulebook.load(store, project) if project else rulebook.load_all(store)
    binding = in_force(loaded) if project else [rule for rule in loaded if rule.status == "active"]
    waiting = [
        rule for rule in loaded if rule.is_live and rule.status == "candidate" and rule.project == project
    ]
    ended, excepted, doubtful = [], [], []
    vocabulary = vocabulary_of(store)
    for rule in (rule for rule in (*binding, *waiting) if not rule.problem):
        found = "opposite" if rule.id in replaces else relate(rule.text, rule.guard, text, guard, vocabulary)
        if found == "opposite":
            ended.append(rule)
        elif rule.status != "active" or found == "same":
            continue
        elif found == "exception" and (folders := _excepted_folders(store, rule, text)):
            excepted.append((rule, folders))
        elif found or stops_what_it_asks_for(guard, rule):
            doubtful.append(rule)
    return Clashes(ended, excepted, doubtful)


def with_team(rules: Iterable[Rule], text: str, guard: Guard | None, store: Store) -> list[Rule]:
    """The team's rules that it goes against. It cannot end them, so the user has to hear of each."""
    vocabulary = vocabulary_of(store)
    return [
        rule
        for rule in rules
        if rule.in_repository and rule.status == "active"
        if relate(rule.text, rule.guard, text, guard, vocabulary) not in (None, "same")
        or stops_what_it_asks_for(guard, rule)
    ]


def related(
    rules: Iterable[Rule], text: str, guard: Guard | None, wanted: str, store: Store | None = None
) -> list[Rule]:
    vocabulary = vocabulary_of(store) if store else None
    return [rule for rule in rules if relate(rule.text, rule.guard, text, guard, vocabulary) == wanted]


def relation_of(rule: Rule, text: str, guard: Guard | None, store: Store | None = None) -> str | None:
    """`same`, `opposite`, `exception`, `clash`, or None. With a store, its own vocabulary counts too."""
    return relate(rule.text, rule.guard, text, guard, vocabulary_of(store) if store else None)


def stops_what_it_asks_for(guard: Guard | None, rule: Rule) -> bool:
    """Whether a guard stops the very command that a rule wants in place of another."""
    if not guard or not rule.guard or guard.action == "remind" or guard.history_checks:
        return False
    wanted = {each for check in rule.guard.checks if "command" in check for each in check.get("instead", ())}
    if not any("command" in check for check in guard.checks):  # A program's bare name touches no file.
        wanted = {command for command in wanted if " " in command}
    return any(guard.violated_by(ToolCall("Bash", {"command": command})) for command in wanted)


def _excepted_folders(store: Store, rule: Rule, text: str) -> list[str]:
    narrowed = exceptions.excepted(rule.guard, text, vocabulary_of(store)) if rule.guard else None
    return sorted(_excluded_folders(narrowed) - _excluded_folders(rule.guard))


def _excluded_folders(guard: Guard | None) -> set[str]:
    checks = guard.checks if guard else []
    return {glob[1:] for check in checks for glob in check.get("within", ()) if glob[0] == "!"}
