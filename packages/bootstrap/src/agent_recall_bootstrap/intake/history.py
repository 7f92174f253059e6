"""What was imported before, and what the user has thrown out since. Both are events, and hold no text."""

from agent_recall_core.index.passages import derived_id, kind_of
from agent_recall_core.index.sync import is_log
from agent_recall_core.records import Event, Record
from agent_recall_core.store import layout
from agent_recall_core.types.contracts import Storage
from agent_recall_rules.ledger import rulefile


class History:
    """Read from the logs and not from the index, which a scan must not write to."""

    def __init__(self, storage: Storage) -> None:
        self.forgotten: set[str] = set()
        imports = []
        for path in filter(is_log, storage.scan(layout.EVENTS)):
            events, _ = storage.read_events(path, "") or ([], "")
            self.forgotten.update(event.subject for event in events if event.type == "forgotten")
            imports += [event for event in events if event.type == "imported"]
        latest = {event.subject: event for event in sorted(imports, key=lambda event: event.at)}
        self.digests = {subject: event.id.rpartition(":")[2] for subject, event in latest.items()}
        """The digest of each memory's text when it was last imported."""
        self.texts = {(event.project, self.digests[subject]) for subject, event in latest.items()}


def imported(memory_id: str, project: str, digest: str) -> Event:
    return Event.of("imported", memory_id, project, occasion=digest)


def rule_id(project: str, text: str) -> str:
    """The same for the same words, whichever source they come from."""
    return derived_id("import", project, "".join(filter(str.isalnum, text.casefold())))


def tombstones(record: Record) -> list[Event]:
    """For a forgotten rule: events that keep its words from being mined from a transcript."""
    if kind_of(record) != "correction":
        return []
    rule = rulefile.parse(record)
    wordings = filter(None, (rule.text, rule.said))
    return [Event.of("forgotten", rule_id(rule.project, text), rule.project) for text in wordings]
