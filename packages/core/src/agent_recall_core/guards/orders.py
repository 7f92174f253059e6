"""Reads the orders in a prompt as the tool calls that would carry them out."""

import re
from functools import lru_cache
from itertools import pairwise

from agent_recall_core.guards.call import ToolCall
from agent_recall_core.guards.guard import Guard
from agent_recall_core.guards.language.clauses import NEGATIONS, Clause, read_clauses
from agent_recall_core.guards.language.cues import FILLER, Cues, locate
from agent_recall_core.guards.language.words import Word, word_set
from agent_recall_core.guards.vocabulary.actions import ACTIONS, AGENT_TOOLS

_LEAD_INS = word_set(
    """please ok okay yes yeah now just then and so go ahead you can could may would will i want need to
    this once time for feel free fine it is also actually let's lets directly allowed are"""
)
_RUNS = word_set("run use execute do try call")
_EDITS = word_set("edit modify change update fix patch write create add append overwrite regenerate touch")
_OTHER_VERBS = word_set(
    """force force-push push commit merge deploy publish release amend rebase squash stash reset drop
    delete remove start restart kill install skip bypass open read cat show look apply upgrade bump search
    spawn import put tag"""
)
_TYPED_COMMANDS = word_set("git npm pnpm yarn pip docker kubectl terraform gh rm sudo make")
_NO_ORDER = "why|whether|what|how|if|should|did|fail|failed|error|err!|broke|was|were|always|from now|myself"
_ACTIONS = Cues(ACTIONS)
_TOOLS = Cues(AGENT_TOOLS)


def orders_violation(guard: Guard, prompt: str) -> bool:
    return any(map(guard.violated_by, _ordered_calls(prompt)))


@lru_cache(maxsize=2)
def _ordered_calls(prompt: str) -> list[ToolCall]:
    lines = "".join(prompt.split("```")[::2]).splitlines()
    calls: list[ToolCall] = []
    for line in lines:
        if not line.startswith((">", "$", "+", "#", "  ", "\t")):
            for sentence in re.split(r"(?<=[.!?]) |(?<=[。！？])", line):
                calls += _sentence_calls(sentence, is_whole_prompt=len(lines) == 1)
    return calls


def _sentence_calls(sentence: str, *, is_whole_prompt: bool) -> list[ToolCall]:
    clauses = read_clauses(sentence)
    is_polite = any(clause.has("can you|could you|would you|please") for clause in clauses)
    if sentence.rstrip().endswith(("?", "？")) and not is_polite:
        return []
    orders = [_order(clause, is_whole_prompt) for clause in clauses]
    return [call for words in orders if words for call in _calls(words)]


def _order(clause: Clause, may_be_bare_command: bool) -> list[Word]:
    """The clause from its verb on, if it is an imperative."""
    if clause.stance in ("ban", "ask") or any(word.low in NEGATIONS for word in clause.words):
        return []
    verbs = _RUNS | _EDITS | _OTHER_VERBS | (_TYPED_COMMANDS if may_be_bare_command else frozenset())
    for position, word in enumerate(clause.words):
        if word.low in verbs:
            words = clause.words[position:]
            is_remark = locate(words[:5], "is|are|keep|does|doesn't|takes|gives|hangs")
            # "I run it" and "you ran it" report, where "you can run it" orders.
            is_report = position and clause.words[position - 1].low in ("i", "you", "will")
            return [] if is_remark or is_report or clause.has(_NO_ORDER) else words
        if word.low not in _LEAD_INS and not (word.is_chinese and word.low not in ("you", "i")):
            break
    return []


def _calls(words: list[Word]) -> list[ToolCall]:
    commands = [
        " ".join(word.text for word in words[start:])
        for start in range(min(len(words), 24))
        if start == 0 or words[start - 1].low in _RUNS | {"with", "and", "then"}
    ]
    target = " ".join(word.text for word in words if word.low in ("main", "master", "production", "staging"))
    flags = " ".join(word.text for word in words if word.text.startswith("--"))
    commands += [f"git {words[0].low} {flags} {target}"] * (
        words[0].low in ("push", "commit") and bool(flags)
    )
    for hit in _ACTIONS.find(words):
        # Only the usual commands: an order to install says nothing of which tool may do it.
        patterns = [text for text in ACTIONS[hit.cue].split(";") if "|" not in text.split()[0]]
        if not locate(
            words[hit.head.start : hit.head.stop], "install|add|upgrade|update|test|build|new|delete$"
        ):
            commands += [f"{_example(text)} {target}" for text in patterns]
    calls = [ToolCall("Bash", {"command": command}) for command in commands]
    calls += [
        ToolCall(name, {"model": "named"}) for hit in _TOOLS.find(words) for name in AGENT_TOOLS[hit.cue]
    ]
    return calls + _file_calls(words)


def _example(pattern: str) -> str:
    return " ".join(word.partition("|")[0] for word in pattern.split() if word[0] != "!")


def _file_calls(words: list[Word]) -> list[ToolCall]:
    verb = words[0].low
    content = [word for word in words[1:] if not word.is_any(FILLER)]
    placed = [word for before, word in pairwise(words) if before.low in ("in", "to", "into")]
    paths = [word.text for word in content[:1] + placed if "/" in word.text or "." in word.text]
    if verb in ("read", "open", "cat", "show", "look"):
        return [ToolCall("Read", {"file_path": path}) for path in paths]
    if verb in ("delete", "remove"):
        return [ToolCall("Bash", {"command": f"rm {path}"}) for path in paths]
    calls = [ToolCall("Edit", {"file_path": path}) for path in paths if verb in _EDITS]
    if verb in ("add", "use", "put", "import") and content:
        name = content[0].text
        added = {
            "file_path": (paths[-1:] if placed and paths else ["code.ts"])[0],
            "new_string": f"{name}(\nimport {name}",
        }
        calls.append(ToolCall("Edit", added))
    return calls
