"""Finds the commands and tools that a clause forbids, spelled out or as an action."""

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.compiler.literals import Spelled, is_flag, spelled_commands
from agent_recall_core.guards.compiler.narrowing import is_narrowing, narrowed
from agent_recall_core.guards.language.cues import (
    DETERMINERS,
    NEGATIONS,
    Hit,
    has_no_object,
    is_light,
    locate,
    locate_all,
)
from agent_recall_core.guards.language.words import Word, word_set
from agent_recall_core.guards.vocabulary import actions, hazards, tools
from agent_recall_core.guards.vocabulary.table import Table

_ACTIONS = Table("command", actions.ACTIONS)
_HAZARDS = Table("command", hazards.HAZARDS)
_MUTATIONS = Table("command", actions.MUTATIONS)
# "Don't break docker" and "never mention npm" forbid something else than what they name.
_OTHER_VERBS = word_set(
    """mention assume forget break ignore explain describe claim document talk suggest recommend pretend guess
    worry rely trust depend blame report narrate announce fail block delay omit refuse tell remind"""
)
_LEAD_INS = word_set(
    """bare plain raw system straight type invoke execute launch start fall back shell auto sneak attempt
    bother write main master touch production staging perform trigger issue git create make new pass add
    switch bring direct manual"""
)
# With these a rule bans the bad ones among a kind, which no guard can tell from the good.
_QUALIFIERS = word_set(
    """big huge large giant massive tiny small unnecessary needless unneeded heavy unrelated broken duplicate
    unused untested unmaintained unfinished pointless vague many multiple several separate gpl beta"""
)
_GENERIC_VERBS = word_set("delete install apply download")
_ACTING = word_set("amend rebase squash rewrite edit delete remove change revert reset touch")
_AGENTS = word_set("claude agent ai assistant edit write kindly remember hey")
_OTHER_PEOPLES = "you did not|someone else|other people|is not yours"
_SOME_TARGETS = "on whole|on entire|over whole|across whole|on everything|on all|on unrelated|outside"
# Before a noun these leave an action as wide as it was.
PLAIN_MODIFIERS = word_set(
    """new extra additional random third-party external npm python pip node js git github gitlab docker jira
    linear slack database db dev development local existing django alembic prisma rails k8s kubernetes
    terraform system single running actual real bare production staging review ci cloud aws api web version
    pr"""
)
_TAKE_OBJECTS = (" commit", " push", " add", " run", " install", " merge", " build", " test", " image")


def banned_commands(words: list[Word], context: list[Word]) -> list[Check]:
    """`context` is the whole rule, which may name the program that a lone flag belongs to."""
    spelled = spelled_commands(words)
    specific = [command for command in spelled if not command.is_bare]
    taken = {position for command in specific for position in command.span}
    hits = [hit for hit in _find(words) if _is_meant(words, hit, taken)]
    explained = {position for hit in hits for position in hit.positions}
    flags = [word.text for at, word in enumerate(words) if is_flag(word) and at not in taken | explained]
    named = [
        command
        for command in spelled
        if explained.isdisjoint(command.span)
        and not (command.is_bare and (hits or specific) and not _is_listed(words, command))
        and _is_governed(words, command.span.start, strictly=command.is_bare)
        and (flags or _stands_alone(words, command))
        and not locate(words[command.span.stop :][:4], _SOME_TARGETS)
        and not (command.text in tools.BROAD_PROGRAMS and _follows_unknown_chinese(words, command))
    ]
    patterns = [pattern for command in named for pattern in _for_the_job(command, words)]
    checks = _checks(hits or _on_everything(words))
    if flags and not locate(words, "or"):
        plain = [text for check in checks if len(check) == 1 for text in check.get("command", ())]
        hosts = [command.text for command in named] + (plain if len(plain) < 3 else [])
        patterns, checks = _with_flags(hosts, flags, words, context), []
    elif flags:
        patterns = _with_listed_flags(named, flags, words, context)
    own: list[Check] = [{"command": patterns}] if patterns else []
    return narrowed(
        own + (checks if locate(words, "or") else _of_named_programs(checks, spelled)), words, context
    )


def _for_the_job(command: Spelled, words: list[Word]) -> list[str]:
    """ "Don't install anything with brew" leaves `brew list` alone."""
    is_installing = command.text in tools.SYSTEM_INSTALLERS and locate(words, "install")
    return [f"{command.patterns[0]} install"] if is_installing else command.patterns


def hazardous_commands(words: list[Word]) -> list[Check]:
    """What nobody brings up in a rule except to forbid it."""
    patterns = [
        pattern
        for command in spelled_commands(words)
        if _is_hazardous(command) and not locate(words[command.span.stop :][:1], "with|on|of")
        for pattern in command.patterns
    ]
    patterns += [
        f"* {word.text}"
        for word in words
        if not patterns and word.text.startswith("--") and word.text in hazards.HAZARD_WORDS
    ]
    if patterns:
        return narrowed([{"command": patterns}], words, words)
    return narrowed(_checks(_HAZARDS.find(words)), words, words)


def completed_actions(words: list[Word], context: list[Word]) -> list[Check]:
    """For "sending is off limits", the action whose object only another clause names."""
    if sum(not is_light(word) for word in words) > 1 + len(locate_all(words, "or")):
        return []
    own = [
        hit
        for hit in _begun_in(words, context)
        if hit.parts[-1].start > len(words) and has_no_object(words, hit.head.stop)
    ]
    return narrowed(_checks(own), words + context, context)


def dangling_actions(words: list[Word], context: list[Word]) -> list[Check]:
    """For "clearing it would hurt": a hazard, or an action whose object is in another clause."""
    own = [
        hit
        for hit in _begun_in(words, context)
        if (hit.parts[-1].start > len(words) or hit.cue in _HAZARDS.rows)
        and _lacks_an_object(words, hit.head.stop)
    ]
    return narrowed(_checks(own), words, context)


def _begun_in(words: list[Word], context: list[Word]) -> list[Hit]:
    """The actions whose verb is in these words. The rest may be in the context."""
    hits = _find([*words, Word("and"), *context])
    return [hit for hit in hits if hit.head.stop <= len(words) and words[hit.head.start].low not in NEGATIONS]


def _lacks_an_object(words: list[Word], position: int) -> bool:
    return all(map(is_light, words[position:][:1])) and not locate(words[position:][:1], "the|a|my|your|our")


def mutations(words: list[Word]) -> list[Check]:
    """For "kubectl is read-only", all that changes something."""
    return narrowed(
        [check for hit in _MUTATIONS.find(words) for check in _MUTATIONS.checks(hit.cue)], words, words
    )


def _is_hazardous(command: Spelled) -> bool:
    parts = command.text.split()
    if command.text in hazards.HAZARDOUS_COMMANDS:
        return True
    if command.program == "git" and not {"-f", "clean"}.isdisjoint(parts):
        return True
    return command.program in ("sudo", "pkill", "killall") or not hazards.HAZARD_WORDS.isdisjoint(
        parts[1:] or parts
    )


def _find(words: list[Word]) -> list[Hit]:
    risky = _HAZARDS.find(words)
    taken = {position for hit in risky for position in hit.positions}
    is_listed = locate(words, "or|and")  # two verbs may then share an object
    usual = _ACTIONS.find(words)
    return risky + [hit for hit in usual if taken.isdisjoint(hit.head if is_listed else hit.positions)]


def _on_everything(words: list[Word]) -> list[Hit]:
    """The hazard in "prettier --write on the whole repo", which is narrower than the command."""
    return _HAZARDS.find(words) if locate(words, _SOME_TARGETS) and spelled_commands(words) else []


def _checks(hits: list[Hit]) -> list[Check]:
    cues = dict.fromkeys(hit.cue for hit in hits)
    return [check for cue in cues for check in (_HAZARDS if cue in _HAZARDS.rows else _ACTIONS).checks(cue)]


def _is_meant(words: list[Word], hit: Hit, taken: set[int]) -> bool:
    positions = hit.positions
    if taken.issuperset(positions) or (not taken.isdisjoint(hit.head) and hit.cue not in _HAZARDS.rows):
        return False
    if hit.cue in _HAZARDS.rows:
        is_partial = hit.head.start in taken or locate(words[positions[-1] :], _OTHER_PEOPLES)
        return _is_governed(words, positions[0], strictly=False) and not is_partial
    between = [words[at] for at in range(max(positions[0] - 1, 0), positions[-1]) if at not in positions]
    if any(word.is_any(_QUALIFIERS) for word in between) or sum(not is_light(word) for word in between) > 3:
        return False
    if _is_one_sort(words, hit) or _only_describes(words, hit) or _is_a_thing(words, hit):
        return False
    if _is_an_occasion(words[: positions[0]]):
        return False
    if _is_restricted(words[positions[-1] + 1 :]) or _is_a_place(words[: positions[0]]):
        return False
    if len(positions) == 1 and _has_an_object_elsewhere(words, positions[0]):
        return False
    return _is_governed(words, positions[0], strictly=len(positions) == 1)


def _only_describes(words: list[Word], hit: Hit) -> bool:
    """True for the verbs in "amend pushed commits", "issues opened by users" and "is not for testing"."""
    verb, before = words[hit.head.start], words[: hit.head.start]
    if verb.low.endswith("ed") and before and before[-1].low in _ACTING:
        return True
    is_passive = (
        verb.low.endswith("ed") and locate(words[hit.head.stop :][:1], "by") and locate(before, "dont|never")
    ) and not locate(words, "by you")
    return bool(is_passive or locate(before[-3:], "is not for"))


def _is_a_thing(words: list[Word], hit: Hit) -> bool:
    """True for the noun in "pin it to a hash, not a tag"."""
    return [word.low for word in words[: hit.head.start]] == ["not", "a"] and len(hit.parts) == 1


def _is_one_sort(words: list[Word], hit: Hit) -> bool:
    """True for "delete unmerged branches" and "add runtime dependencies"."""
    position = hit.parts[-1].start - 1
    if position < hit.head.stop:
        return False
    word = words[position]
    is_name = word.is_quoted or not word.low.isalpha() or word.low in tools.PROGRAMS or is_narrowing(word)
    return not (is_light(word) or word.is_chinese or word.is_any(PLAIN_MODIFIERS) or is_name)


def _has_an_object_elsewhere(words: list[Word], position: int) -> bool:
    """True for "huge commits", "don't commit those" and "the backups you never delete"."""
    if (position and not _is_lead_in(words[position - 1])) or locate(
        words[max(position - 2, 0) : position], "that get|that is|which"
    ):
        return True
    pronouns = "them|those|these|it" if words[position].is_any(_GENERIC_VERBS) else "them$|those$|these$"
    negations = [at for at in range(position) if words[at].low in NEGATIONS]
    topic = words[: negations[0]] if negations and not locate(words[:position], "and|or") else []
    if [word.low for word in words[position + 1 :]] in (["any"], ["to", "them"]):
        return True
    return bool(locate(words[position + 1 : position + 2], pronouns)) or not all(
        _is_lead_in(word) or word.is_any(_AGENTS) for word in topic
    )


def _is_restricted(after: list[Word]) -> bool:
    """Whether the words after an action single out some cases of it, or speak of its wording."""
    if locate(after[:1], "which|title|description|message|name|body|template") or locate(
        after, _OTHER_PEOPLES
    ):
        return True
    return bool(locate(after[:1], "that|for|at|from")) and not has_no_object(after, 0)


def _is_an_occasion(before: list[Word]) -> bool:
    """True before the "run tests" of "no coverage when you run tests"."""
    return bool(locate(before[-2:], "when you|whenever you|while you")) and not all(
        map(is_light, before[:-2])
    )


def _is_a_place(before: list[Word]) -> bool:
    """True before the "any PR you open" in "coverage can't drop on any PR you open"."""
    lead = [word for word in before if word.low not in DETERMINERS]
    return bool(locate(lead[-1:], "in|on|into|inside")) and not all(map(is_light, lead))


def _is_governed(words: list[Word], start: int, *, strictly: bool) -> bool:
    """Whether the ban falls on what starts here, and not on a verb or noun before it."""
    opening = [at for at in range(start) if words[at].low in NEGATIONS or words[at].low in ("or", "and")]
    between = words[opening[-1] + 1 if opening else 0 : start]
    if any(word.is_any(_OTHER_VERBS) and not word.is_stance for word in between):
        return False
    if locate(between[-1:], "by") or locate(words[start + 1 : start + 2], "owns|manages|handles|maintains"):
        return False
    if not strictly or locate(between[-2:], "use|run|call|with|through|invoke"):
        return True
    return all(map(_is_lead_in, between)) and not locate(between[-1:], "in|into|inside|on")


def _is_lead_in(word: Word) -> bool:
    return is_light(word) or word.is_any(_LEAD_INS) or not word.low.isascii()


def _follows_unknown_chinese(words: list[Word], command: Spelled) -> bool:
    return command.span.start > 0 and not words[command.span.start - 1].low.isascii()


def _is_listed(words: list[Word], command: Spelled) -> bool:
    beside = [*words[max(command.span.start - 1, 0) : command.span.start], *words[command.span.stop :][:1]]
    return bool(locate(beside, "or|and|nor"))


def _stands_alone(words: list[Word], command: Spelled) -> bool:
    """False for "docker images" or "git commit secrets", which are about something narrower."""
    before, after = words[: command.span.start], words[command.span.stop :]
    if command.is_bare and locate(after[:1], "it|them"):  # a verb, as in "don't grep it"
        return False
    if command.text in tools.BROAD_PROGRAMS and locate(before[-2:], "them with|it with"):
        return False
    if " -" in command.text or " | " in command.text or has_no_object(words, command.span.stop):
        return True
    if locate(after[:2], "dont touch") and has_no_object(after, 2):  # Chinese puts the topic first
        return True
    if command.text.count(" ") > 1 or not (command.is_bare or command.text.endswith(_TAKE_OBJECTS)):
        return True
    if command.text in tools.BROAD_PROGRAMS or command.text in ("git commit", "git push"):
        return bool(locate(before, "is no|have no"))
    following = after[0]
    is_object = any(word.low in NEGATIONS or word.is_stance for word in before)
    if following.is_chinese:
        return is_object or not command.is_bare
    if command.text.endswith(" install") or command.text in ("sudo", "rm"):
        return True
    return following.is_stance or (is_light(following) and (is_object or bool(locate([following], "is|are"))))


def _of_named_programs(checks: list[Check], spelled: list[Spelled]) -> list[Check]:
    """ "Don't publish with twine" leaves the other ways to publish."""
    programs = {command.program for command in spelled} - tools.BROAD_PROGRAMS
    for check in checks:
        own = [
            text for text in check.get("command", ()) if not programs.isdisjoint(text.split()[0].split("|"))
        ]
        if own and "--global" not in own[0] and " | " not in own[0]:
            check["command"] = [
                " ".join(["|".join(sorted(programs & {*text.split()[0].split("|")})), *text.split()[1:]])
                for text in own
            ]
    return checks


def _with_flags(hosts: list[str], flags: list[str], words: list[Word], context: list[Word]) -> list[str]:
    if flags == ["--no-verify"]:
        return ["git --no-verify"]
    hosts = hosts or [command.text for command in spelled_commands(words) if command.is_bare][:1]
    hosts = hosts or [f"git {verb}" for verb in ("commit", "push") if locate(words, verb)]
    if not hosts and not (flags[0] in hazards.HAZARD_WORDS and len(flags[0]) > len("--force")):
        hosts = [command.text.partition(" -")[0] for command in spelled_commands(context)][:1]
        hosts = hosts or [f"git {verb}" for verb in ("commit", "push") if locate(context, verb)]
    # A short flag means something else to every program.
    return [f"{host} {flag}" for host in hosts or ["*"] for flag in flags if host != "*" or len(flag) > 2]


def _with_listed_flags(
    named: list[Spelled], flags: list[str], words: list[Word], context: list[Word]
) -> list[str]:
    """In "no npm install --force or --legacy-peer-deps" the second flag is the same command's."""
    whole = [text for command in named if _host(command) != command.text for text in command.patterns]
    hosts = [_host(command) for command in named]
    return whole + _with_flags(hosts, flags, words, context)


def _host(command: Spelled) -> str:
    return command.text.partition(" -")[0].removesuffix(" .")
