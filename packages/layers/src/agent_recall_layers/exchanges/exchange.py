"""One turn of a session, and the markdown section that holds it."""

from typing import NamedTuple

from agent_recall_core.records import Record

KIND = "exchange"
DISPUTED = ", disputed in the next turn"
_QUOTED = {"asked": "Asked:", "replied": "Replied:"}
_LISTED = {"changed": "Changed: ", "ran": "Ran: ", "committed": "Committed: "}
_BRANCH = "Branch: "
_SEPARATOR = " · "
_STAMP_LENGTH = len("2026-03-02T09:14:05.120Z")


class Exchange(NamedTuple):
    at: str
    asked: str = ""
    replied: str = ""
    branch: str = ""
    changed: tuple[str, ...] = ()
    ran: tuple[str, ...] = ()
    committed: tuple[str, ...] = ()
    is_disputed: bool = False
    """Whether the next turn doubted or took back the reply."""

    @property
    def is_empty(self) -> bool:
        return not (self.asked or self.replied or self.changed or self.committed)

    @property
    def heading(self) -> str:
        """Recall shows it with every part of the exchange."""
        return self.at + DISPUTED * self.is_disputed


def render(exchange: Exchange) -> str:
    """What was said is quoted, so that its own headings and code fences cannot reach the next section."""
    blocks = [f"## {exchange.heading}"]
    for field, label in _QUOTED.items():
        if text := getattr(exchange, field):
            blocks.append("\n".join([label, *(f"> {line}".rstrip() for line in text.splitlines())]))
    facts = [_BRANCH + exchange.branch] if exchange.branch else []
    for field, label in _LISTED.items():
        if items := getattr(exchange, field):
            facts.append(label + _SEPARATOR.join(items))
    return "\n\n".join(filter(None, [*blocks, "\n".join(facts)]))


def split(text: str) -> list[str]:
    """The sections of a session's file. Joined by blank lines, they make it up again."""
    first, *others = text.strip().split("\n\n## ")
    return [first, *(f"## {section}" for section in others)] if first else []


def parse(section: str) -> Exchange | None:
    """Read a section, passing over lines that a person added. None if we did not write it."""
    heading, *lines = section.removeprefix("## ").split("\n")
    at = heading.removesuffix(DISPUTED)
    if len(at) != _STAMP_LENGTH or not at.endswith("Z"):
        return None
    quoted: dict[str, list[str]] = {label: [] for label in _QUOTED.values()}
    facts: dict[str, str] = {}
    current: list[str] = []
    for line in lines:
        if line.startswith(">"):
            current.append(line[2:])
        elif line in quoted:
            current = quoted[line]
        else:
            label, colon, value = line.partition(": ")
            facts[label + colon] = value
    asked, replied = ("\n".join(quoted[label]) for label in _QUOTED.values())
    changed, ran, committed = (
        tuple(filter(None, facts.get(label, "").split(_SEPARATOR))) for label in _LISTED.values()
    )
    return Exchange(
        at=at,
        asked=asked,
        replied=replied,
        branch=facts.get(_BRANCH, ""),
        changed=changed,
        ran=ran,
        committed=committed,
        is_disputed=heading != at,
    )


def is_from_transcript(record: Record) -> bool:
    return record.field("source") == "transcript" or "--hook-end--" in record.path
