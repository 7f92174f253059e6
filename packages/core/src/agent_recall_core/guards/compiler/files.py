"""Finds the files, code and libraries that a clause names."""

from itertools import pairwise

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.language.cues import FILLER, Cues, has_no_object, locate
from agent_recall_core.guards.language.words import Word, word_set
from agent_recall_core.guards.vocabulary import code, tools

_KINDS = Cues(code.FILE_KINDS)
_CONSTRUCTS = Cues(code.CONSTRUCTS)
_EXTENSIONS = word_set(code.EXTENSIONS)
_NOT_PATHS = word_set("node.js next.js vue.js and/or ci/cd e.g i.e process.env .only .skip .then console.log")
_CHANGES = (
    "edit|touch|modify|change|hand-edit|alter|rewrite|overwrite|"
    "update|mess|alone|off limits|off-limits|hands off|"
    "read-only|readonly|frozen|stay out|keep out|generated|auto-generated|patch|vendored|regenerate|by hand|"
    "owns|overwritten|byte for byte|untouched|unchanged|immutable|is mine|are mine|stay off|keep your|tweak"
)
_BRANDS = word_set("github gitlab typescript javascript postgresql mongodb graphql fastapi openai nodejs")
_CREATES = "create|new|generate|write|add|put|make|save|dump|another|enough with"
_READS = "read|open|look|cat|print|view|access|peek|show"


def is_path(word: Word) -> bool:
    text = word.low
    if text in _NOT_PATHS or any(sign in text for sign in " (=:") or text[0] in "-@" or len(text) < 3:
        return False
    return "/" in text or ("." in text and text.rpartition(".")[2] in _EXTENSIONS) or text[0] == "."


def named_paths(words: list[Word], *, kinds: bool = True) -> list[str]:
    paths = []
    for word, following in pairwise([*words, Word(".")]):
        if word.low == ".env":
            paths += code.FILE_KINDS["env file|dotenv|.env"]
        elif is_path(word):
            is_extension = word.low[0] == "." and word.low.rpartition(".")[2] in _EXTENSIONS
            paths.append(f"*{word.text}" if is_extension else word.text.removeprefix("./") or "./")
        elif word.low == "repository" and following.low == "root":
            paths.append("./*.*")
        elif "folder" in following.forms and not word.is_any(FILLER) and word.low.isascii():
            paths.append("./*.*" if word.low == "root" else f"{word.text}/")
    if paths or not kinds:
        return paths
    return [glob for hit in _KINDS.find(words) for glob in code.FILE_KINDS[hit.cue]]


def protected_files(words: list[Word]) -> list[Check]:
    paths = named_paths(words)
    if not paths:
        return []
    if locate(words, "commit|stage|git add|check in") and not locate(words, _CHANGES):
        is_object = any(map(is_path, words)) or locate(words, "lockfile|env file|node_modules|dist|folder")
        return [{"command": ["git add|commit"], "paths": paths}] if is_object else []
    access = []
    if locate(words, _READS) and not locate(words, "read only|only read"):
        access.append("read")
    if locate(words, _CHANGES):
        is_history = locate(words, "existing|old|applied|already|past|merged|committed|shipped")
        access.append("edit" if is_history else "write")
    elif locate(words, "delete|remove|rm|wipe"):
        access.append("delete")
    elif _is_made(words):
        access.append("write" if locate(words, "write|add") and not locate(words, "new") else "create")
    if access == ["write"]:
        return [{"paths": paths}]
    return [{"paths": paths, "access": access}] if access else []


def banned_content(words: list[Word]) -> list[Check]:
    checks: list[Check] = []
    hits = _CONSTRUCTS.find(words)
    scope = _scope(words)
    for hit in hits:
        key, literals, files = code.CONSTRUCTS[hit.cue]
        check: Check = {"code": literals} if key == "code" else {"text": literals}
        checks.append(check | {"paths": files} if files else check)
    taken = {position for hit in hits for position in hit.head}
    others = [word for position, word in enumerate(words) if position not in taken]
    if libraries := named_libraries(words):
        checks.append({"imports": libraries})
    if not locate(words, f"{_CHANGES}|delete|remove|rename|run"):
        for word in others:
            if word.low not in libraries and word.low != "any" and (literal := _literal(word)):
                is_prose = literal[0] in "#/@" or " " in literal or (word.is_quoted and literal.isalpha())
                checks.append({"text": [literal]} if is_prose else {"code": [literal]})
    return [check | {"paths": scope} if scope else check for check in checks]


def named_libraries(words: list[Word]) -> list[str]:
    found = []
    for position, word in enumerate(words):
        name = word.low.removesuffix(".js")
        before, after = words[max(position - 1, 0) : position], words[position + 1 : position + 2]
        is_named = locate(after, "library|package|crate|module") and locate(words, "use|import")
        is_imported = locate(before, "import") or locate(
            words[max(position - 2, 0) : position], "import from"
        )
        if name in tools.AMBIGUOUS_LIBRARIES:
            is_object = not before or locate(
                before, "use|not|no|dropped|of|than|over|or|off|from|more|add|with"
            )
            is_library = is_named or is_imported or (is_object and not locate(after, "to the|that|without"))
        else:
            is_plain = (
                word.is_any(FILLER | _QUALIFIERS) or not name.isascii() or word.is_chinese or name == "*"
            )
            is_new = (
                (is_named or is_imported)
                and not is_plain
                and has_no_object(words, position + 1 + bool(is_named))
            )
            is_library = name in tools.LIBRARIES or is_new or (name[0] == "@" and "/" in name)
        if is_library:
            found.append(name)
    return found


_QUALIFIERS = word_set("new external third-party other another extra standard heavy unused old deprecated")


def _literal(word: Word) -> str:
    """The code that a word stands for, if its form shows that it is code."""
    text = word.text
    if (
        is_path(word)
        or text[0] == "-"
        or word.low in tools.PROGRAMS
        or (word.is_chinese and not word.is_quoted)
    ):
        return ""
    if text.endswith("()"):
        return text[:-1]
    has_hump = any(low.islower() and high.isupper() for low, high in pairwise(text))
    is_camel_case = has_hump and text.isalnum() and len(text) > 5 and word.low not in _BRANDS
    is_dotted = "." in text and all(len(part) > 1 and part.isidentifier() for part in text.split("."))
    is_code = is_camel_case or (is_dotted and not text.endswith(".js")) or text in (".only", ".skip", ".then")
    if text.endswith("_") and len(text) > 4:  # a prefix such as sk_live_
        return text
    return text if word.is_quoted or is_code or "=" in text[1:-1] or text[0] == "@" or text[-1] == "!" else ""


def _scope(words: list[Word]) -> list[str]:
    if outside := locate(words, "outside|except"):
        return [f"!{glob}" for glob in named_paths(words[outside.stop :]) if glob[0] != "!"]
    if locate(words, "production code|non-test|library code"):
        return [f"!{glob}" for glob in code.TEST_FILES]
    inside = locate(words, "in|under|inside|within")
    return named_paths(words, kinds=False) or (named_paths(words[inside.stop :]) if inside else [])


def _is_made(words: list[Word]) -> bool:
    """Whether the files are what is made, unlike in "don't write comments in main.py"."""
    verb = locate(words, _CREATES)
    rest = [
        word for word in words[verb.stop :] if not word.is_any(FILLER | word_set("new file extra random"))
    ]
    if locate(words, "write those|write them|write it|write that|add those|add them|add it|put it"):
        return False
    if not verb or not rest:
        return bool(verb) or bool(locate(words, "no more|no") and locate(words, "file"))
    return bool(
        named_paths(rest[:1]) or rest[0].low == "root" or (rest[1:] and locate(rest[1:2], "file|folder|doc"))
    )
