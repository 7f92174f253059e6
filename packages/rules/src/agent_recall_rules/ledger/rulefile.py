"""A rule's markdown file: the rule, then its evidence, with the guard in the front matter."""

from __future__ import annotations

import json
import re
import zlib
from typing import TYPE_CHECKING

from agent_recall_core import clock
from agent_recall_core.errors import InputError
from agent_recall_core.index.passages import date_of, record_id, status_of, without_evidence
from agent_recall_core.kinds import LONGEST_CORRECTION
from agent_recall_core.memory import Store
from agent_recall_core.records import Record
from agent_recall_core.store import frontmatter, layout
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.redact import redact
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.ledger import classification, subject
from agent_recall_rules.ledger.rule import SEVERITIES, STATUSES, Rule, Subject

if TYPE_CHECKING:
    from agent_recall_rules.guards.examples import Examples

EVIDENCE_HEADING = "## Evidence"
MAX_RULE = LONGEST_CORRECTION
_MAX_EVIDENCE = 1000
_MAX_QUOTES = 10


def parse(record: Record, store: Store | None = None, *, earlier: Rule | None = None) -> Rule:
    """Never raises: a rule with a damaged guard or front matter is still a rule, and says what is wrong.

    `earlier` is the rule as the file had it before, if that is known.
    """
    header, body = frontmatter.split(record.body + "\n") if record.problem else ("", record.body)
    prose = re.sub(r"\A#+[ \t]+", "", wording(body))
    text = redact((prose or record.field("rule") or record.field("title"))[: 10 * MAX_RULE])[:MAX_RULE]
    problem = record.problem
    # A typo in the front matter must not bring a retracted rule back.
    salvaged = dict(re.findall(r"(?m)^(id|status): *(\w+)", header))
    status = salvaged.get("status") or status_of(record)
    if status not in STATUSES:
        problem, status = f"its status must be one of {', '.join(STATUSES)}, not {status!r}", "candidate"
    if not text:
        problem, status = problem or "it holds no rule", "candidate"
    origin = _guard_origin(record, text)
    try:
        guard = _guard(record, text, origin, store)
    except InputError as error:
        problem, guard = f"its guard is ignored: {error}", None
    severity = record.field("severity").lower()
    return Rule(
        id=salvaged.get("id") or record_id(record),
        text=text,
        status=status,
        severity=severity if severity in SEVERITIES else classification.severity(text),
        guard=guard,
        path=record.path,
        project=layout.project_of(record.path),
        created=record.field("created") or date_of(record),
        source=record.field("source") or "file",
        failure_class=record.field("failure_class") or classification.failure_class(text),
        said=record.field("said"),
        keywords=subject.terms_of(text, guard),
        subject=_subject(text, guard, earlier) if status == "active" else {},
        overrides=record.items("overrides"),
        carried=_counts(record.meta.get("carried")),
        problem=problem,
        guard_origin=origin,
        reviewed=record.field("reviewed"),
        is_pinned=record.flag("pinned"),
        session=record.field("session"),
        replaces=record.items("replaces"),
        exempts=_exemptions(record.meta.get("exempts")),
    )


def examples_of(record: Record) -> Examples:
    """Raises InputError if a hand edit has damaged them."""
    from agent_recall_rules.guards.examples import Examples

    return Examples.parse(record.meta.get("stops"), record.meta.get("passes"))


def compile_from(text: str, store: Store | None = None) -> Guard | None:
    """The guard that the words give. With a store, the vocabulary of its user and plugins counts too."""
    from agent_recall_rules.compile import compile_guard
    from agent_recall_rules.ledger.vocabulary import vocabulary_of

    return compile_guard(text, vocabulary_of(store) if store else None)


def completed(guard: Guard, text: str, store: Store) -> Guard:
    """A supplied guard, with what its rule offers in place of what it stops."""
    from agent_recall_rules.compile.alternatives import with_alternatives
    from agent_recall_rules.ledger.vocabulary import vocabulary_of

    return with_alternatives(guard, text, vocabulary_of(store))


def wording(body: str) -> str:
    """What stands before the evidence."""
    return without_evidence(_tidied(body))


def evidence(body: str) -> list[str]:
    section = f"\n{_tidied(body)}".partition(f"\n{EVIDENCE_HEADING}\n")[2]
    return [line.removeprefix("- ") for line in section.splitlines() if line.strip()]


def with_wording(body: str, text: str) -> str:
    """The body with other words before its evidence, which stays as it is."""
    # A rule's own text must not pass for the start of its evidence.
    words = re.sub(rf"(?m)^(?={EVIDENCE_HEADING}$)", "#", _tidied(text))
    heading = re.search(rf"(?m)^{EVIDENCE_HEADING}[ \t\xa0]*$", body)
    return f"{words}\n\n{body[heading.start() :]}" if heading else words


def with_quote(body: str, prompt: str, *, rule: str) -> str:
    """The body with one more dated quote at its end: the part of the prompt around the rule's words."""
    if not prompt or len(evidence(body)) >= _MAX_QUOTES:
        return body
    middle = max(prompt.find(rule[:40]), 0)
    # Redacted with a wide margin first, so that the cut cannot leave half a secret unrecognised.
    clean = redact(prompt[max(middle - 20_000, 0) : middle + 20_000])
    start = max(clean.find(rule[:40]) - _MAX_EVIDENCE // 2, 0)
    quote = f"{clock.today()}: {'…' if start else ''}{one_line(clean[start:], _MAX_EVIDENCE)}"
    heading = "" if EVIDENCE_HEADING in _tidied(body).split("\n") else f"\n\n{EVIDENCE_HEADING}\n"
    return body.rstrip("\n") + f"{heading}\n- {quote}"


def compiled_mark(text: str, guard: object) -> str:
    """Kept beside a compiled guard, to tell later whether a person changed the words or the guard."""
    return "-".join(f"{zlib.crc32(json.dumps(part, sort_keys=True).encode()):08x}" for part in (text, guard))


def _subject(text: str, guard: Guard | None, earlier: Rule | None) -> Subject:
    """It is slow to work out, so only a rule that binds has one, and it is kept where it can be."""
    if earlier and earlier.subject and (earlier.text, earlier.guard) == (text, guard):
        return earlier.subject
    return subject.subject_of(text, guard)


def _counts(stated: object) -> dict[str, int]:
    return {key: n for key, n in stated.items() if isinstance(n, int)} if isinstance(stated, dict) else {}


def _tidied(body: str) -> str:
    """Without the unseen spaces of editors and web pages, which would hide the evidence's heading."""
    return "\n".join(line.rstrip() for line in body.replace("\xa0", " ").split("\n"))


def _exemptions(stated: object) -> dict[str, list[str]]:
    listed = stated.items() if isinstance(stated, dict) else ()
    return {str(key): [*map(str, folders)] for key, folders in listed if isinstance(folders, list)}


def _guard_origin(record: Record, text: str) -> str:
    old_words, _, old_guard = record.field("compiled").partition("-")
    words, _, guard = compiled_mark(text, record.meta.get("guard")).partition("-")
    if "guard" not in record.meta or (old_guard == guard and old_words != words):
        return "words"
    if not record.meta["guard"] and record.flag("unguarded"):
        return "declined"
    return "compiled" if old_guard == guard else "stated"


def _guard(record: Record, text: str, origin: str, store: Store | None) -> Guard | None:
    """Its examples are run at each reading, so that an edit by hand cannot arm a guard that fails one."""
    guard = None
    if origin == "words":
        guard = compile_from(text, store)
    elif record.meta["guard"] and record.field("guard").lower() not in ("no", "none", "off", "false"):
        guard = Guard.parse(record.meta["guard"])
    has_examples = record.meta.get("stops") or record.meta.get("passes")
    if guard and has_examples and (failure := examples_of(record).failure(guard)):
        raise InputError(failure)
    return guard
