"""Works out what a rule is about. That takes a while, so it is done once and kept in the snapshot."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from agent_recall_core.text.tokens import STOP_WORDS, keywords
from agent_recall_rules.guards.check import Check
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.language.phrases import word_set
from agent_recall_rules.ledger.relevance import plain_words
from agent_recall_rules.ledger.rule import Subject
from agent_recall_rules.ledger.topics import Topic, topics_of
from agent_recall_rules.requests.clauses import read_clauses
from agent_recall_rules.requests.markers import KINDS_OF, LIGHT, VERBS

# Words that make a sentence a rule, and say nothing of what it is about.
_RULE_WORDS = """no not never always don't must use only ever stop instead now here project repo ask first
    make sure want need keep run thing anymore denies asks warns
    不要 以后 永远 必须 禁止 直接 要用 项目"""
# Programs that nearly every session runs, or whose names are everyday words. Their subcommand must match too.
_COMMON_PROGRAMS = word_set(
    """git gh go make cargo cd ls cat echo test time sort head tail which date diff file less more find touch
    type set source export env sleep true tree watch install print read wait yes"""
)
# With one of these keys, a check does not ban its command or its paths as such.
_CONDITIONS = ("changed", "message", "requires", "without_running", "without_changing")
_USUAL_FOLDERS = word_set("src lib app apps packages docs tests test scripts config")
_QUOTED = r"`([^`\n]+)`"
_PATH = r"(?<![\w:/.@-])(?:[\w.*-]+/[\w.*/-]*|[\w*-]*\.[a-z][\w.]*)"
_EXTENSIONS = """py js jsx ts tsx json yml yaml toml md txt css scss html sql sh go rs java kt rb php cs c h
    cpp lock xml ini cfg conf tf proto csv ipynb vue swift gradle"""
_PLACES = (
    r"([\w-]+)`? ?(?:folder|directory|file|目录)",
    r"\b(?:touch|edit|modify|out of) (?:the |my |our )?([\w-]+)(?![\w-]*[/.]\w)",
    r"\b(LICENSE|README|CHANGELOG|CODEOWNERS|Makefile|Dockerfile)\b",
)
_IDENTIFIER = r"\b(?:[a-z]+[A-Z]\w+|[a-z]+_[a-z_]+|TODO|FIXME)\b"
_AFTER_A_VERB = r"\b(?:use|using|run|running|call|calling|via|through|with|not|never|prefer) ([a-z][\w.-]+)"


def terms_of(text: str, guard: Guard | None = None) -> list[str]:
    """The terms by which a goal or another rule is found to bear on the rule."""
    generic = set(keywords(_RULE_WORDS))
    return [term for term in keywords(f"{text} {guard.describe() if guard else ''}") if term not in generic]


def subject_of(text: str, guard: Guard | None) -> Subject:
    checks = guard.checks if guard else []
    guarded = _entries(
        checks, "command", "paths", "changed", "imports", "code", "text", "tool", "without_running"
    )
    topics = topics_of(text) or topics_of(" ".join(guarded))
    found: dict[str, set[str]] = defaultdict(set)
    _add_stances(found, text, checks)
    for topic in topics:
        for family in topic.families:
            _add_family(found, family, topic.names)
    _add_guarded_calls(found, checks)
    _add_named_calls(found, text)
    if not found["runs"]:
        found["files"].update(kind for topic in topics for kind in topic.entries("kinds"))
    for topic in topics:
        _add_topic(found, topic)
    found["runs"].update(_possible_programs(text))
    found["files"].update(_possible_places(text))
    return {field: "\n".join(sorted(filter(None, values))) for field, values in found.items() if values}


def _add_topic(found: dict[str, set[str]], topic: Topic) -> None:
    for phrase in topic.entries("asks"):
        terms = keywords(phrase)
        is_one_shared_word = " " not in phrase and len(terms) == 1 and terms[0] in found["terms"]
        if not is_one_shared_word:
            found["asks"].add(" ".join(plain_words(phrase)))
    found["hints"].update(_terms(topic.entries("hints")))
    for field in ("runs", "files", "code", "tools"):
        found[field].update(topic.entries(field))


def _add_stances(found: dict[str, set[str]], text: str, checks: list[Check]) -> None:
    """What the rule is for and against. Its guard knows better than its grammar."""
    clauses = read_clauses(text)
    wanted = {term for clause in clauses for term in clause.terms("for")}
    banned = {term for clause in clauses for term in clause.terms("against")}
    found["terms"] = {term for clause in clauses for term in clause.terms()}
    found["verbs"] = {VERBS.get(phrase.follows, "") for clause in clauses for phrase in clause.phrases} - {""}
    if any(clause.has("ask") for clause in clauses):  # What must be asked for is otherwise banned.
        wanted, banned = set(), set(found["terms"])
    plain = [check for check in checks if check.keys().isdisjoint(_CONDITIONS)]
    stopped = _terms(_entries(plain, "command", "paths", "imports", "code")) & found["terms"]
    demanded = _terms(_entries(checks, "instead", "requires", "without_running", "without_changing"))
    found["banned"] = banned | (stopped - demanded)
    found["terms"] |= _terms(pattern.split()[0] for pattern in _entries(checks, "without_running"))
    found["wanted"] = (wanted | (demanded & found["terms"])) - found["banned"]


def _add_family(found: dict[str, set[str]], family: list[str], names: list[str]) -> None:
    """A rule that names one tool or library is on the subject of all that do its job."""
    named = [member for member in family if _terms([member]) <= found["terms"]]
    if _terms(named) & found["wanted"]:
        found["rivals"] |= _terms(family) - found["terms"]
    unmistakable = set(names).intersection(family)
    if named and unmistakable:
        found["names"] |= _terms(filter(str.isalnum, unmistakable))
        found["runs"] |= unmistakable.union(named) - _COMMON_PROGRAMS
        found["imports"].update(family)


def _add_guarded_calls(found: dict[str, set[str]], checks: list[Check]) -> None:
    for pattern in _entries(checks, "command", "without_running"):
        found["runs"].update(_command_keys(pattern))
    # Where a command is guarded, the paths only narrow it.
    about_files = [check for check in checks if "command" not in check]
    globs = _entries(about_files, "paths", "changed") + _entries(checks, "without_changing")
    found["files"].update(glob for glob in globs if glob.strip("*/"))
    found["imports"].update(_entries(checks, "imports"))
    found["code"].update(
        text for text in _entries(checks, "code", "text") if len(text.strip()) > 3 and text.isprintable()
    )
    found["tools"].update(name.lower() for name in _entries(checks, "tool"))


def _add_named_calls(found: dict[str, set[str]], text: str) -> None:
    """The commands, paths and code that the rule's own words spell out."""
    for path in re.findall(_PATH, text, re.ASCII):
        path = path.rstrip(".")
        extension = path.rpartition(".")[2]
        if path.removeprefix(".") in _EXTENSIONS.split():
            found["files"].add(f"*{path}")
        elif path.startswith(".") or extension in _EXTENSIONS.split() or _is_folder(path, text):
            found["files"].add(path)
        elif len(path) > 5 and "/" not in path:
            found["code"].add(path)
    found["code"].update(re.findall(_IDENTIFIER, text, re.ASCII))
    for quoted in re.findall(_QUOTED, text):
        if re.fullmatch(r"[a-z][\w-]*( \S+)+", quoted):
            found["runs"].update(_command_keys(quoted))
        if re.fullmatch(r"[@\w][\w@/.-]+", quoted):
            found["imports"].add(quoted.lower())
        if len(quoted) > 3 and not re.fullmatch(r"[A-Za-z][a-z ]*", quoted):
            found["code"].add(quoted.removesuffix(")"))


def _is_folder(path: str, text: str) -> bool:
    """True for "vendor/" and "web/src", but not for "and/or"."""
    is_marked = path.endswith(("/", "*")) or f"`{path}`" in text
    return "/" in path and (is_marked or not _USUAL_FOLDERS.isdisjoint(path.split("/")))


def _possible_programs(text: str) -> set[str]:
    """Words that stand where the name of a program would. One that names none never matches a call."""
    lowered = text.lower()
    words = {word.rstrip(".") for word in re.findall(_AFTER_A_VERB, lowered.replace("`", ""))}
    pairs = re.findall(r"\b(?:git|gh|cargo|go|make) [a-z][\w-]+", lowered)
    pairs = [pair for pair in pairs if not _is_plain(pair.split()[1])]
    scripts = [f"* {name}" for name in re.findall(r"([\w:-]+) (?:script|task|target)\b", lowered)]
    return {word for word in words - _COMMON_PROGRAMS if not _is_plain(word)}.union(pairs, scripts)


def _possible_places(text: str) -> set[str]:
    """Words that stand where the name of a file or folder would."""
    names = [name for pattern in _PLACES for name in re.findall(pattern, text, re.ASCII)]
    return {glob for name in names if not _is_plain(name.lower()) for glob in (f"{name}/", f"{name}.*")}


def _is_plain(word: str) -> bool:
    return word in STOP_WORDS or word in LIGHT or word in KINDS_OF


def _command_keys(pattern: str) -> Iterator[str]:
    """Each program of a pattern, with its subcommand if it has one."""
    programs, *rest = pattern.lower().split()
    operands = [word for word in rest if word != "run"]
    has_subcommand = operands and re.fullmatch(r"[a-z][\w|:-]*", operands[0])
    for program in programs.split("|"):
        if has_subcommand:
            yield from (f"{program} {subcommand}" for subcommand in operands[0].split("|"))
        elif program != "git":
            yield program.rpartition("/")[2]


def _entries(checks: list[Check], *keys: str) -> list[str]:
    """The literal entries under these keys: no patterns, and no exclusions."""
    entries: list[str] = []
    for check in checks:
        for key, value in check.items():
            if key in keys and isinstance(value, list):
                entries += value
    return [entry for entry in entries if not entry.startswith(("re:", "!"))]


def _terms(entries: Iterable[str]) -> set[str]:
    return {term for entry in entries for term in keywords(entry.lower().replace("--no-", "no"))}
