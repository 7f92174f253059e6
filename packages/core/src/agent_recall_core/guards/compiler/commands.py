"""Finds the commands that a clause names, literally or as an action."""

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.language.cues import FILLER, Cues, Hit, has_no_object, locate
from agent_recall_core.guards.language.words import Word, word_set
from agent_recall_core.guards.vocabulary import actions, tools

_ACTIONS = Cues(actions.ACTIONS)
_SQL = Cues(actions.SQL)
_RUN_VERBS = word_set("use run call execute invoke")
_BRANCHES = word_set("main master develop trunk")
_PURPOSES = word_set("for to in on is are was against")
# Naming an action does not ban it when the clause is about its files or its wording.
_OTHER_TOPICS = "commit message|commit title|pr description|pr title|branch name"


def is_flag(word: Word) -> bool:
    return word.text[0] == "-" and word.text.lstrip("-")[:1].isalnum()


def literal_commands(words: list[Word]) -> list[tuple[str, range]]:
    """Each command that is spelled out, with where it stands."""
    found, position = [], 0
    while position < len(words):
        parts = _command_start(words, position)
        end = position + 1
        while parts and end < len(words) and _continues(parts, words[end]):
            parts.append(words[end].text if is_flag(words[end]) else words[end].low)
            end += 1
        if parts:
            found.append((_as_pattern(" ".join(parts)), range(position, end)))
        position = end
    return found


def banned_commands(words: list[Word], context: list[Word]) -> list[Check]:
    """`context` is the whole rule, which may name the program that a lone flag belongs to."""
    if locate(words, _OTHER_TOPICS):
        return []
    literals = literal_commands(words)
    specific = [(text, span) for text, span in literals if " " in text]
    taken = {position for _, span in specific for position in span}
    flags = [word.text for position, word in enumerate(words) if is_flag(word) and position not in taken]
    hits = [hit for hit in _ACTIONS.find(words) if taken.isdisjoint(hit.head) and not _is_noun(words, hit)]
    patterns = [text for text, span in specific if flags or _stands_alone(words, span, text)]
    patterns += [text for hit in hits for text in actions.ACTIONS[hit.cue].split(";")]
    sql = [text for hit in _SQL.find(words) for text in actions.SQL[hit.cue]]
    programs = [
        text for text, span in literals if " " not in text and (flags or _stands_alone(words, span, text))
    ]
    if not (hits or sql or specific) or locate(words, "or"):
        patterns += programs
    if flags:
        patterns = _with_flags(patterns if len(patterns) < 4 else [], flags, words, context)
    checks = _on_branch(words, context, patterns)
    if sql:
        checks.append({"command": [actions.SQL_CLIENTS], "text": sql})
        checks.append({"tool": ["mcp__*sql*", "mcp__*__*query*"], "text": sql})
    return _in_environment(words, checks)


def _is_noun(words: list[Word], hit: Hit) -> bool:
    """True for the "commits" in "huge commits"."""
    before = words[hit.head.start - 1]
    is_bare = len(hit.head) == 1 and hit.cue.partition("|")[0].endswith("$") and " + " not in hit.cue
    return is_bare and hit.head.start > 0 and not (before.is_any(FILLER) or before.is_chinese)


def _with_flags(hosts: list[str], flags: list[str], words: list[Word], context: list[Word]) -> list[str]:
    hosts = hosts or [f"git {verb}" for verb in ("commit", "push") if locate(words, verb)]
    if not hosts:
        hosts = [text.partition(" -")[0] for text, _ in literal_commands(context)][:1]
    # A short flag means something else to every program.
    return [f"{host} {flag}" for host in hosts or ["*"] for flag in flags if host != "*" or len(flag) > 2]


def _command_start(words: list[Word], position: int) -> list[str]:
    word = words[position]
    name = tools.PROGRAM_NAMES.get(word.low, word.low)
    following = words[position + 1] if position + 1 < len(words) else Word(".")
    is_run = any(each.is_any(_RUN_VERBS) for each in words[max(position - 2, 0) : position])
    is_executed = bool(locate(words[max(position - 2, 0) : position], "run|execute"))
    first = name.split()[0] if name.strip() else ""
    if first in tools.GIT_SUBCOMMANDS and (" -" in name or (is_flag(following) and first != "add")):
        return ["git", word.text]
    if word.is_quoted and " " in name:
        is_known = first in tools.PROGRAMS or first in tools.AMBIGUOUS_PROGRAMS
        return word.text.split() if is_known or is_executed or " -" in name or name[:2] == "./" else []
    if name == "s3" and following.low in tools.SUBCOMMANDS:
        return ["aws", name]
    if ":" in name[1:-1] and name.partition(":")[0] in tools.SUBCOMMANDS:  # a task such as db:reset
        return ["*", word.text]
    if name in tools.PROGRAMS:
        return [name]
    if name in tools.AMBIGUOUS_PROGRAMS:
        takes_target = name in ("make", "just") and is_run and not following.is_any(FILLER)
        is_command = (
            following.low in tools.SUBCOMMANDS and name not in ("just", "find") and following.low != "commit"
        )
        return (
            [name] if takes_target or is_command or is_flag(following) or (is_run and name != "just") else []
        )
    if is_flag(word) or word.is_any(FILLER) or word.is_chinese or not name.isascii():
        return []
    looks_like_program = word.is_quoted or name.endswith("ctl") or any(sign in name for sign in "./_")
    takes_flag = is_flag(following) and (is_run or words[position - 1].low in ("never", "no", "dont"))
    takes_flag = takes_flag and not word.is_any(word_set("pass add with flag"))
    return [word.text] if (is_executed and looks_like_program and name[-1] != "/") or takes_flag else []


def _continues(parts: list[str], word: Word) -> bool:
    if word.is_chinese or not word.low.isascii():
        return False
    if is_flag(word) or word.low in ("|", "--", ".") or parts[-1] == "|":
        return True
    if word.low in tools.SUBCOMMANDS and len(parts) < 4:
        return not parts[-1].startswith("-")
    if word.is_any(FILLER):
        return False
    if parts[-1] in tools.SCRIPT_TAKERS or parts[-1] == "-m" or word.low.isdigit() or ":" in word.low:
        return True
    return word.low == "manage.py" or (parts[0] == "git" and word.low in ("origin", *_BRANCHES))


def _as_pattern(command: str) -> str:
    parts = [part for part in command.replace("|", " | ").split() if part != "..." and part[0] != "<"]
    if "|" in parts and parts[-1] in ("sh", "bash"):
        return "curl|wget | sh|bash|zsh"
    if parts == ["chmod", "777"]:
        return "chmod 777|0777|a+rwx"
    if parts == ["crontab"]:
        return "crontab !-l"
    if parts[:2] == ["git", "stash"] and len(parts) == 2:
        parts += ["!list", "!show"]
    has_runner = parts[:1] == ["npx"] or parts[:2] == ["python", "manage.py"]
    return " ".join(parts[1:] if has_runner and len(parts) > 1 else parts) or command


def _stands_alone(words: list[Word], span: range, text: str) -> bool:
    """False for "docker images" or "git commit secrets", which are about something narrower."""
    following = words[span.stop : span.stop + 1]
    if " -" in text or " | " in text or has_no_object(words, span.stop) or following[0].is_chinese:
        return True
    if " " in text and not text.endswith((" commit", " push", " add", " run", " install", " merge")):
        return True
    return following[0].low in _PURPOSES and text not in ("git", "python", "node", "git commit", "git push")


def _on_branch(words: list[Word], context: list[Word], patterns: list[str]) -> list[Check]:
    said = context if locate(words, "to it|on it|there") else words
    named = [word.low for word in said if word.low in _BRANCHES]
    if not named or locate(words, "from main|from master"):
        return [{"command": patterns}] if patterns else []
    branches = sorted({*named, "main", "master"} if {"main", "master"} & {*named} else {*named})
    pushes = [text for text in patterns if text.startswith("git push") and "origin" not in text]
    local = [text for text in patterns if text in ("git commit", "git merge !--abort")]
    rest = [text for text in patterns if text not in pushes + local]
    checks: list[Check] = [{"command": rest + [f"{text} {'|'.join(branches)}" for text in pushes]}]
    if local and not pushes:
        checks[0]["command"].append(f"git push {'|'.join(branches)}")
    if local:
        checks.append({"command": local, "branch": branches})
    if pushes:
        checks.append({"command": [f"{text} !*/*" for text in pushes], "branch": branches})
    return [check for check in checks if check["command"]]


def _in_environment(words: list[Word], checks: list[Check]) -> list[Check]:
    names = [text for name, texts in actions.ENVIRONMENTS.items() if locate(words, name) for text in texts]
    if (
        names
        and not checks
        and locate(words, "run anything|run command|touch$|ssh|connect|cluster|profile|context|account")
    ):
        checks = [{"command": ["kubectl|helm|ssh|psql|mysql|aws|gcloud|terraform"]}]
    return [check | {"text": names} if names and "text" not in check else check for check in checks]
