"""Reads what a clause is about. Every word must be accounted for, or there is no subject."""

from collections.abc import Iterator
from typing import NamedTuple

from agent_recall_rules.compile import literals, places
from agent_recall_rules.compile.grammar import Grammar
from agent_recall_rules.compile.words import Word, Words, split_list
from agent_recall_rules.guards.check import Check

_FILE_VERBS = ("edit", "read", "delete", "create", "commit")
_LONGEST_SUBJECT = 24


class Subject(NamedTuple):
    checks: list[Check]
    """What would stop it."""
    commands: tuple[str, ...] = ()
    """Those that the rule spells out."""
    names: tuple[str, ...] = ()
    """The programs and libraries that it names as a whole."""
    place: Check | None = None


def read_subject(words: Words, grammar: Grammar) -> Subject | None:
    if not words or len(words) > _LONGEST_SUBJECT:
        return None
    if whole := _alternatives(words, grammar):
        return whole
    for rest, place in places.split_place(words, grammar):
        if in_place := _files_in(rest, place, grammar):
            return in_place
        subject = _alternatives(rest, grammar)
        if subject and (checks := places.narrowed(subject.checks, place)):
            return subject._replace(checks=checks, place=place)
    return _by_means(words, grammar)


def _by_means(words: Words, grammar: Grammar) -> Subject | None:
    """In "silence the linter with eslint-disable" the means is the subject, since the rest is all it does."""
    for start, end in grammar.spans(words, "means"):
        means = _alternatives(words[end:], grammar) if start else None
        is_shortcut = all(grammar.has(part, "shortcut") for part in (words[:start], words[end:]))
        if means and not means.names and (is_shortcut or grammar.is_phrase(words[:start], "purpose")):
            return means
    return None


def _alternatives(words: Words, grammar: Grammar) -> Subject | None:
    """One thing, or a list: of objects ("use npm or yarn"), of verbs ("read or edit .env") or of both."""
    if single := _single(words, grammar):
        return single
    items = split_list(words)
    if len(items) < 2 or not all(items):
        return None
    first, last = items[0], items[-1]
    readings = [[first, *(first[:size] + item for item in items[1:])] for size in (1, 2) if size < len(first)]
    if all(len(item) == 1 for item in items[:-1]) and len(last) > 1:
        readings.insert(0, [*(item + last[1:] for item in items[:-1]), last])
    # What follows the last item may hold for all of them, as in "commit or push to main".
    if (not grammar.has(last, "place") and not grammar.opening(last, *_FILE_VERBS)) or len(first) > 1:
        readings.append(items)
    for reading in readings:
        subjects = [subject for item in reading if (subject := _single(item, grammar))]
        if len(subjects) == len(reading):
            return Subject(
                checks=[check for subject in subjects for check in subject.checks],
                commands=tuple(command for subject in subjects for command in subject.commands),
                names=tuple(name for subject in subjects for name in subject.names),
            )
    return None


def _single(words: Words, grammar: Grammar) -> Subject | None:
    words = grammar.bare(words)
    for reading in dict.fromkeys([words, grammar.without(words, "light")]):
        if reading and (subject := next(_readings(reading, grammar), None)):
            return subject
    return None


def _readings(words: Words, grammar: Grammar) -> Iterator[Subject]:
    """What is spelled out comes first, which also spares a hook the larger tables."""
    used = grammar.after(words, "use", "run", "call") or ()
    if grammar.opening(used, "run"):  # In Chinese, "don't use run" is "need not run".
        used = ()
    handled = {verb: named for verb in _FILE_VERBS if (named := grammar.after(words, verb))}
    yield from _commands(words, grammar, is_run=False)
    yield from _commands(used, grammar, is_run=bool(grammar.opening(words, "run")))
    for verb, named in handled.items():
        if places.paths(named, grammar):
            yield from _files(verb, named, grammar)
    for named in filter(None, (words, used)):
        yield from _known("actions", named, grammar)
        if tool := literals.tool(named):
            yield Subject([{"tool": [tool]}])
        if named == words or words[0].plain != "run":
            yield from _content(named, grammar)
    if used and grammar.opening(words, "run"):  # "Kick off the build"
        yield from _known("actions", (Word("run"), *used), grammar)
    for verb, named in handled.items():
        yield from _files(verb, named, grammar)
        if verb == "delete" or (verb == "edit" and len(named) > 1):  # "Fiddle with git config"
            yield from _known("actions", (Word(verb), *named), grammar)
    yield from _additions(grammar.after(words, "add") or (), grammar)


def _additions(words: Words, grammar: Grammar) -> Iterator[Subject]:
    """What can be added to a file, a commit's message or a command."""
    if not words or words[-1].plain == "any":
        return
    yield from _content(words, grammar)
    yield from (each for each in _known("actions", words, grammar) if "message" in each.checks[0])
    if len(words) == 1 and literals.is_flag(words[0]):
        yield from _commands(words, grammar, is_run=False)


def _known(table: str, words: Words, grammar: Grammar) -> Iterator[Subject]:
    if checks := grammar.vocabulary.checks(table, grammar.key(words)):
        yield Subject(checks)


def _without_noun(words: Words, grammar: Grammar) -> Words:
    """The `--force` of "the --force flag"."""
    return words[:-1] if len(words) > 1 and grammar.is_phrase(words[-1:], "noun") else words


def _commands(words: Words, grammar: Grammar, *, is_run: bool) -> Iterator[Subject]:
    vocabulary = grammar.vocabulary
    if not literals.command(words, vocabulary, is_run=is_run):
        words = _without_noun(words, grammar)
    if len(words) > 2 and words[-2].plain == "with" and literals.is_flag(words[-1]):
        words = (*words[:-2], words[-1])
    elif len(words) > 2 and words[1].plain in ("with", "to", "on") and literals.is_flag(words[0]):
        words = (*words[2:], words[0])
    command = literals.command(words, vocabulary, is_run=is_run)
    if not command:
        return
    name = literals.name(words, vocabulary)
    patterns = [f"* {each}" if each.startswith("-") else each for each in vocabulary.patterns(command)]
    yield Subject([{"command": patterns}], commands=(command,), names=(name,) if name else ())


def _content(words: Words, grammar: Grammar) -> Iterator[Subject]:
    vocabulary = grammar.vocabulary
    for reading in dict.fromkeys([words, _without_noun(words, grammar)]):
        name = literals.name(reading, vocabulary)
        if vocabulary.is_name("libraries", name):
            yield Subject([{"imports": [name]}], names=(name,))
        # In backticks, `Any` is not `any`, and `comments` is someone's variable.
        is_exact = not reading[0].quoted or (reading[0].text.islower() and not reading[0].text.endswith("s"))
        # In "mock modules" the noun is an object, and does not say what a mock is.
        if is_exact and (reading == words or reading[0].quoted or grammar.is_phrase(words[-1:], "syntax")):
            yield from _known("code", reading, grammar)
        if len(reading) == 1 and (code := literals.code(reading[0], vocabulary)):
            yield Subject([{"code": [code]}])


def _files(verb: str, words: Words, grammar: Grammar) -> Iterator[Subject]:
    existing = grammar.after(words, "existing")
    words = existing or words
    key = grammar.key(words)
    kinds = grammar.vocabulary.checks("files", key.removesuffix(" file").removesuffix(" folder"))
    kind = kinds[0].get("paths", []) if kinds else []
    spelled = places.paths(grammar.after(words, "derived") or words, grammar)
    # "Don't write tests" and "don't print secrets" are not about files of that name.
    if not spelled and verb in ("create", "read") and not key.endswith(" file") and ".env" not in kind:
        return
    if verb == "create" and key.endswith(" folder") and "/" not in key:  # "A temp folder" is no name.
        return
    if globs := kind or spelled:
        # "Don't edit migrations" leaves new ones free, and the vocabulary says which kinds are like that.
        spares_new = bool(existing or (kind and not spelled and "access" in kinds[0]))
        yield Subject([_file_check(verb, globs, spares_new=spares_new)])


def _files_in(words: Words, place: Check, grammar: Grammar) -> Subject | None:
    """For "edit anything in vendor/"."""
    folders = place.get("paths", [])
    if not folders or not all(places.is_folder(glob) and glob[0] != "!" for glob in folders):
        return None
    for verb in _FILE_VERBS:
        named = grammar.after(words, verb)
        if named is None:
            continue
        existing = grammar.after(named, "existing")
        if not grammar.bare(grammar.without(existing or named, "light", "contents", "derived")):
            return Subject([_file_check(verb, folders, spares_new=bool(existing))])
    return None


def _file_check(verb: str, globs: list[str], *, spares_new: bool) -> Check:
    if verb == "commit":
        return {"command": ["git add", "git commit"], "paths": globs}
    if verb == "edit" and not spares_new:
        return {"paths": globs}
    return {"paths": globs, "access": [verb]}
