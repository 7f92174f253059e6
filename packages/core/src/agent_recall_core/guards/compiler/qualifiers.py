"""Confines a check to what its clause singles out, or drops it where that can't be told from a call."""

from itertools import pairwise

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.compiler.files import named_kinds, named_paths, spelled_paths
from agent_recall_core.guards.language.cues import is_light, locate
from agent_recall_core.guards.language.words import Word, word_set
from agent_recall_core.guards.vocabulary import tools

_CONTENT = {"code", "text", "imports"}
# A command has to name these, where it may reach a volume or a service without doing so.
_RESOURCES = word_set("bucket table namespace context profile queue topic collection")
_NAMED_RESOURCES = _RESOURCES | word_set("cluster database container service workspace app host server")
_NOT_NAMES = word_set(
    """s3 gcs sql database postgres kubernetes kube kubectl aws whole entire existing old new same wrong right
    current real live production staging shared whichever single explicit end-to-end e2e long-running"""
)
# These pick out some cases by what no call shows.
_UNSEEN = """you did not|you have not|you dont own|someone else|other people|that is not yours
    larger than|bigger than|longer than|more than|older than|only where|as long as|for every little"""
_FILE_COMMANDS = ("rm|unlink|rimraf", "mv")


def qualified(checks: list[Check], words: list[Word], context: list[Word]) -> list[Check]:
    """`words` are the clause that the checks come from, and `context` is the whole rule."""
    if locate(words, _UNSEEN) and not locate(words, "rather you|prefer you|if you"):
        return []
    found = (_qualify(check, words, context) for check in checks)
    return [check for check in found if check]


def _qualify(check: Check, words: list[Word], context: list[Word]) -> Check | None:
    if "command" in check:
        return _qualify_command(check, words, context)
    if "tool" in check or _CONTENT.isdisjoint(check):
        return check
    folders = _places(words, "in|under|inside|within")
    paths = check.get("paths", [])
    if folders and not any(glob.strip("!*") in path for glob in folders for path in paths):
        return check | {"paths": folders + [glob for glob in paths if glob[0] == "!"]}
    return check


def _qualify_command(check: Check, words: list[Word], context: list[Word]) -> Check | None:
    if "paths" in check:
        return check
    if check["command"][0] in _FILE_COMMANDS and check["command"] != ["mv"]:
        return _on_files(check, words, context)
    if locate(words, "like|even|including"):
        return check
    written = str(check).lower()
    referred = context if locate(words, "from it|in it|on it|to it|there") else words
    names = [name for name in _resource_names(referred) if name not in written]
    if names and "requires" not in check:
        return _on_resources(check, names)
    folders = [glob.rstrip("/*") for glob in _places(words, "against|in|inside|under")]
    targets = [target for target in folders + _targets(words) if target.lower() not in written]
    return check | {"text": targets} if targets and "text" not in check else check


def _on_files(check: Check, words: list[Word], context: list[Word]) -> Check | None:
    """A ban on deleting that names no files means those that the rest of the rule is about."""
    if locate(words, "file|anything"):
        return check
    if paths := named_paths(context) or named_kinds(context):
        return check | {"paths": paths}
    has_object = locate(words, "them|those|these|one") or any(map(_is_unknown_chinese, words))
    return None if has_object else check


def _targets(words: list[Word]) -> list[str]:
    """The "shop-eu" that ends "never deploy to shop-eu"."""
    return [
        word.low
        for before, word, after in zip(words, words[1:], [*words[2:], Word("and")], strict=False)
        if before.low in ("on", "against", "to", "from", "in") and _is_identifier(word) and is_light(after)
    ]


def _is_identifier(word: Word) -> bool:
    is_joined = word.low.replace("-", "").replace("_", "").isalnum() and not word.low.isalnum()
    return is_joined and word.low[0].isalpha() and word.low not in _NOT_NAMES and not word.is_stance


def _is_unknown_chinese(word: Word) -> bool:
    return word.is_chinese and not word.low.isascii()


def _on_resources(check: Check, names: list[str]) -> Check:
    statements = [text for text in check.get("text", ()) if " " in text or text in ("truncate", "update")]
    if not statements:
        return check | {"text": names}
    # `text` is taken by the statement, so the name goes into the pattern.
    return check | {"command": [f"{pattern} *{name}*" for pattern in check["command"] for name in names]}


def _resource_names(words: list[Word]) -> list[str]:
    """The "invoices" of "the invoices table", and the "eu-2" of "the eu-2 cluster"."""
    names = []
    for (before, word), noun in zip(pairwise(words), words[2:], strict=False):
        if is_light(word) or word.low in _NOT_NAMES or word.low in tools.PROGRAMS or not word.low.isascii():
            continue
        is_identifier = word.is_quoted or _is_identifier(word)
        is_singled_out = before.low == "the" and noun.low in _RESOURCES
        if word.low[0].isalnum() and (is_singled_out or (is_identifier and noun.low in _NAMED_RESOURCES)):
            names.append(word.low)
    return names


def _places(words: list[Word], prepositions: str) -> list[str]:
    """The paths that follow one of the prepositions."""
    return [
        glob
        for position, globs in spelled_paths(words).items()
        if locate(words[max(position - 2, 0) : position], prepositions)
        for glob in globs
        if "/" in glob
    ]
