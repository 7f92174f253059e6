"""Guards for what a rule asks for: a choice among rivals, a convention, a flag, or a step to take first."""

from agent_recall_rules.compile import literals, places
from agent_recall_rules.compile.grammar import Grammar
from agent_recall_rules.compile.subjects import Subject, read_subject
from agent_recall_rules.compile.vocabulary import Family, Vocabulary
from agent_recall_rules.compile.words import Word, Words, plain
from agent_recall_rules.guards.check import Check

_LONGEST_JOB = 8
_MOMENTS: dict[str, Check] = {
    "commit": {"command": ["git commit"], "changed": ["*"]},
    "push": {"command": ["git push"], "changed": ["*"]},
    "finish": {"at": "stop", "changed": ["*"]},
}


def convention(words: Words, grammar: Grammar) -> list[Check]:
    for reading in (words, grammar.after(words, "use")):
        if reading and (checks := grammar.vocabulary.checks("conventions", grammar.key(reading))):
            return checks
    return _placement(words, grammar)


def _placement(words: Words, grammar: Grammar) -> list[Check]:
    """For "tests go in tests/": such a file may be created nowhere else."""
    for start, end in grammar.spans(words, "belongs"):
        folders = places.paths(words[end:], grammar)
        kind = grammar.vocabulary.checks("placeable", grammar.key(words[:start]).removesuffix(" file"))
        if kind and folders and all(map(places.is_folder, folders)):
            return places.narrowed(
                [kind[0] | {"access": ["create"]}], {"paths": [f"!{each}" for each in folders]}
            )
    return []


def tool_for_job(words: Words, grammar: Grammar) -> tuple[Subject, Family] | None:
    """For "use date-fns for dates" and "dates are date-fns", where the job is all that the tool does."""
    for at, word in enumerate(words[:_LONGEST_JOB]):
        if word.plain in ("for", "as", "to") and not grammar.is_phrase(words[:at], "done_with"):
            tool, job = words[:at], words[at + 1 :]
        elif at and (named := grammar.after(words[at:], "done_with")):
            job, tool = grammar.after(words[:at], "use", "run") or words[:at], named
        else:
            continue
        job = grammar.without(grammar.after(job, "run", "manage") or job, "light")
        families = grammar.vocabulary.jobs.find(grammar.key(job)) if job else []
        subject = read_subject(tool, grammar) if families else None
        for family in families:
            if subject and (subject.names or subject.commands) and set(subject.names) <= set(family.names):
                return subject, family
    return None


def against_rivals(names: tuple[str, ...], vocabulary: Vocabulary, family: Family | None) -> list[Check]:
    """What choosing these tools rules out. A tool that does several jobs rules out nothing by itself."""
    checks: list[Check] = []
    for name in names:
        families = [family] if family else [each for each in vocabulary.families if name in each.names]
        if len(families) != 1 or name not in families[0].exclusive:
            continue
        rivals = [rival for rival in families[0].names if rival not in names]
        programs = [rival for rival in rivals if vocabulary.is_name("programs", rival)]
        libraries = [rival for rival in rivals if rival not in programs]
        if programs:
            checks.append({"command": programs})
        if libraries:
            checks.append({"imports": libraries})
    return checks


def required_flag(words: Words, grammar: Grammar, link: str) -> list[Check]:
    """For "always run pytest with -x", and with the other `link`, "never run pytest without -x"."""
    said = plain(words)
    at = said.index(link) if link in said else 0
    flags = grammar.without(grammar.bare(words[at + 1 :]), "noun", "explicit")
    parts = [part for word in flags for part in word.text.split()]
    if not at or not 0 < len(parts) < 3 or not literals.is_flag(Word(parts[0])):
        return []
    if len(flags) > 1 and (
        parts[1].endswith("ly") or parts[1].startswith("-") or grammar.has(flags, "condition")
    ):
        return []
    subject = read_subject(words[:at], grammar)
    if not subject or any(check.keys() != {"command"} for check in subject.checks):
        return []
    return [check | {"requires": ["=".join(parts)]} for check in subject.checks]


def wanted_flag(words: Words, grammar: Grammar, *, is_habit: bool) -> list[Check]:
    """For "always run X with -y", "always pass -y to X" and "every X call needs -y"."""
    said = plain(words)
    if len(words) > 3 and said[0] in ("pass", "add", "use") and said[2] in ("to", "with", "on", "for"):
        words = (*words[3:], Word("with"), words[1])
    elif len(words) > 2 and (needs := list(grammar.spans(words, "needs"))):
        start, end = needs[0]
        words, is_habit = (*words[:start], Word("with"), *words[end:]), True
    return required_flag(words, grammar, link="with") if is_habit else []


def step_first(words: Words, grammar: Grammar, link: str) -> tuple[Subject, list[Check]] | None:
    """For "run X before you commit", and with the other `link`, "never commit without running X"."""
    said = plain(words)
    if link not in said:
        return None
    step, moment = words[: said.index(link)], words[said.index(link) + 1 :]
    if link == "without":
        step, moment = moment, step
    step = tuple(word for word in step if word.plain != "first")
    moments = _moments(moment, grammar)
    subject = read_subject(_unchained(step), grammar) if moments and grammar.opening(step, "run") else None
    if not subject or subject.place or len(subject.commands) != len(subject.checks):
        return None
    is_choice = "or" in plain(step) and "and" not in plain(step)
    needs = [list(subject.commands)] if is_choice else [[command] for command in subject.commands]
    return subject, [moment | {"without_running": need} for moment in moments for need in needs]


def _unchained(words: Words) -> Words:
    """`a && b` as `a` and `b`."""
    unchained: list[Word] = []
    for word in words:
        for position, part in enumerate(word.text.split(" && ")):
            unchained += [Word("and")] * bool(position) + [word._replace(text=part)]
    return tuple(unchained)


def _moments(words: Words, grammar: Grammar) -> list[Check]:
    moments = []
    for part in " ".join(word.text for word in words).replace(" and ", " or ").split(" or "):
        roles = grammar.vocabulary.roles.find(grammar.vocabulary.normalizer.key(part))
        found = [check for name, check in _MOMENTS.items() if f"before_{name}" in roles]
        if not found:
            return []
        moments += found
    return moments
