"""Finds the code, text and libraries that a clause forbids."""

from itertools import pairwise

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.compiler.files import is_path, named_paths
from agent_recall_core.guards.compiler.literals import spelled_commands
from agent_recall_core.guards.language.cues import DETERMINERS, has_no_object, is_light, locate, locate_all
from agent_recall_core.guards.language.words import Word, unquoted, word_set
from agent_recall_core.guards.vocabulary import constructs, files, libraries
from agent_recall_core.guards.vocabulary.table import Table

_CONSTRUCTS = Table("code", constructs.SMELLS, constructs.CONSTRUCTS)
_SMELLS = Table("code", constructs.SMELLS)
_SCOPES = Table("paths", files.SCOPES)
_BRANDS = word_set(
    """github gitlab typescript javascript postgresql mongodb graphql fastapi openai nodejs camelcase
    pascalcase macos iphone youtube linkedin dynamodb powershell swiftui wordpress mysql devops gitops
    testflight bigquery cocoapods"""
)
_ADJECTIVES = word_set("new external third-party other another extra standard heavy unused old deprecated")
# "Don't remove the TODOs" protects what it names.
_KEEPING = (
    "delete|remove|rename|strip|edit|touch|modify|change|rewrite|break|forget|mention|alone|omit|replace"
)
_PARTS = "module|package|crate|layer|app|code|folder|library"
_EVERYWHERE = """new|whole|entire|committed|actual|real|final|source|rust|go|java|kotlin|swift|ruby|php|c|js
    library|javascript|react|vue|node|django|rails|async|frontend|backend|server|ui|client|runtime"""
_AFTER_A_LIBRARY = "import|library|package|back|age|month|year|last|long|come|creep|sneak|show|appear"
_USUAL_USES = "debug|log|output|anything|new code|field|input"
_SPEECH = "spare me|say|reply|answer|response|tell me|chat|apologize|word|phrase|call me|summary"


def banned_code(words: list[Word]) -> list[Check]:
    hits = [hit for hit in _CONSTRUCTS.find(words) if not _is_kept(words, hit.positions[0])]
    taken = {position for hit in hits for position in hit.head}
    taken |= {
        position for command in spelled_commands(words) if not command.is_bare for position in command.span
    }
    checks = [check for cue in dict.fromkeys(hit.cue for hit in hits) for check in _CONSTRUCTS.checks(cue)]
    names = named_libraries(words, banned=True)
    for position, word in enumerate(words):
        is_free = (
            not _is_a_cited_word(words, position)
            and position not in taken
            and word.low not in names
            and not _is_kept(words, position)
        )
        is_free = is_free and not _is_only_a_place(words, position) and not _is_one_use(words, position)
        if is_free and (literal := _literal(word)):
            is_prose = literal[0] in "#/@<" or " " in literal or (word.is_quoted and literal.isalpha())
            checks.append({"text": [literal]} if is_prose else {"code": [literal]})
    checks += [{"code": [f"{name}."]} for name in names if name in libraries.USED_UNIMPORTED]
    if locate(words, _SPEECH) and not locate(words, "code|file|docs|comment|anywhere"):
        return []
    return _scoped([*checks, {"imports": names}] if names else checks, words)


def crossing_imports(words: list[Word]) -> list[Check]:
    """For "app/domain must not import app/db"."""
    verb = locate(words, "import|depend on")
    sources, rest = places(words[: verb.start]), words[verb.stop :]
    if not sources:
        return []
    modules = [word.text for word in rest if is_path(word) or "." in _literal(word)][:1]
    lone = [word.low for word in rest[:1] if word.low.isalpha() and not is_light(word)]
    targets = modules or named_libraries(rest, banned=True) or (lone if has_no_object(rest, 1) else [])
    return [{"imports": targets, "paths": sources}] if targets else []


def smells(words: list[Word]) -> list[Check]:
    """What nobody brings up in a rule except to forbid it."""
    words = unquoted(words)
    return _scoped([check for hit in _SMELLS.find(words) for check in _SMELLS.checks(hit.cue)], words)


def named_libraries(words: list[Word], *, banned: bool = False) -> list[str]:
    found = []
    for position, word in enumerate(words):
        name = word.low if word.low in libraries.LIBRARIES else word.low.removesuffix(".js")
        if _is_library(words, position, name) and not (banned and _is_only_a_setting(words, position)):
            found += libraries.IMPORT_NAMES.get(name, [name])
    return found


def places(words: list[Word]) -> list[str]:
    """The files that a clause names, or speaks of as "tests" or "components"."""
    return named_paths(words) or _SCOPES.entries(words)


def _is_library(words: list[Word], position: int, name: str) -> bool:
    before, after = words[max(position - 2, 0) : position], words[position + 1 : position + 3]
    is_named = bool(locate(after[:1], "library|package|crate") and locate(before, "use|import|add|no"))
    is_imported = bool(locate(before[-1:], "import") or locate(before, "import from"))
    is_imported = is_imported and all(is_light(word) or "import" in word.forms for word in words[:position])
    if name in libraries.AMBIGUOUS_LIBRARIES:
        is_object = not before or locate(
            before[-1:], "use|not|no|dropped|ditched|of|than|over|or|off|out|from|more|add|with|removed|want"
        )
        is_object = is_object or locate(before, "move to|switch to|back to")
        is_noun = locate(after, "to|that|without|per") or not (
            all(map(is_light, after[:1])) or locate(after, "ago|last")
        )
        return is_named or is_imported or words[position].is_quoted or bool(is_object and not is_noun)
    if name in libraries.LIBRARIES or name in libraries.IMPORT_NAMES or (name[:1] == "@" and "/" in name):
        return True
    word = words[position]
    if is_light(word) or word.is_any(_ADJECTIVES) or word.is_chinese or name in ("*", ""):
        return False
    is_plugin = name.startswith(("react-", "vue-", "django-", "flask-", "pytest-"))
    return is_plugin or ((is_named or is_imported) and has_no_object(words, position + 1 + is_named))


def _is_only_a_place(words: list[Word], position: int) -> bool:
    """True for "no fetching in useEffect"."""
    before = words[max(position - 2, 0) : position]
    is_place = locate(before[-1:], "in|inside|on|for|into|of") and not locate(
        before, "bring in|pull in|reach for|instead of|rid of|use of|sick of|tired of|turn on|rely on"
    )
    return bool(is_place) or _is_subject_of_something_else(words, position)


def _is_one_use(words: list[Word], position: int) -> bool:
    """True for "no useEffect for fetching" and "no jest.mock of the db", which leave the other uses alone."""
    after = words[position + 1 :]
    return (
        bool(locate(after[:1], "for|of|on|with|to"))
        and "=" not in words[position].text
        and not has_no_object(after, 0)
        and not named_paths(after)
        and not _SCOPES.find(after[:3])
        and not locate(after, _USUAL_USES)
    )


def _is_only_a_setting(words: list[Word], position: int) -> bool:
    """True for "no loops in pandas" and "no django signals", which leave the library itself alone."""
    before, after = words[:position], words[position + 1 : position + 2]
    is_modifier = after and not (is_light(after[0]) or after[0].is_chinese or after[0].low.endswith("ly"))
    is_modifier = is_modifier and not locate(after, _AFTER_A_LIBRARY)
    is_handled = locate(before, "upgrade|update|bump|downgrade|mock|pin") or _is_kept(words, position)
    return bool(is_modifier or is_handled) or _is_only_a_place(words, position)


def _is_a_cited_word(words: list[Word], position: int) -> bool:
    """A quoted everyday word is about wording, and turns up in code for other reasons."""
    word = words[position]
    is_everyday = word.is_quoted and word.text.isalpha() and word.text.islower()
    return is_everyday and not locate(words[max(position - 2, 0) : position + 2], "use|word|keyword|call|no")


def _is_kept(words: list[Word], position: int) -> bool:
    if words[-1].is_chinese and locate(words[-1:], _KEEPING):
        return True
    verb = locate(words[:position], _KEEPING)
    return bool(verb) and not words[verb.start].is_stance and not locate(words[:position], "by|with|add|use")


def _is_subject_of_something_else(words: list[Word], position: int) -> bool:
    """True for "useEffect must not fetch data"."""
    after = words[position + 1 :]
    if locate(after[:1], "and") and locate(after[2:], "no|not|never") and not locate(after, "is not|has no"):
        return True
    is_a_name = words[position].text.isalpha() and words[position].text[0].isupper()
    negation = locate(
        after if is_a_name else after[:3], "dont|must not|should not|should never|must never|can not"
    )
    rest = words[position + 1 + negation.stop :]
    return (
        bool(negation)
        and not has_no_object(rest, 0)
        and not locate(rest, "appear|come back|belong|show|get|go|end up|be in")
    )


def _literal(word: Word) -> str:
    """The code that a word stands for, if its form shows that it is code."""
    text = word.text
    if is_path(word) or text[0] == "-" or len(text) < 2 or spelled_commands([word]):
        return ""
    if word.is_chinese or word.low == "any":
        return ""
    if text.endswith(("()", "{}", "{{}}", "(...)")):
        return text.rstrip(".)}")
    if text[0] == "<" and text[1:].rstrip("/>").isalpha():
        return text.rstrip("/>")
    if text.endswith("]") and text[0].isupper():  # the parameter in "Optional[X]" is a placeholder
        return f"{text.partition('[')[0]}["
    has_hump = any(low.islower() and high.isupper() for low, high in pairwise(text))
    is_camel_case = has_hump and text.isalnum() and len(text) > 5 and word.low not in _BRANDS
    parts = text.replace("::", ".").split(".")
    is_dotted = len(parts) > 1 and all(len(part) > 1 and part.isidentifier() for part in parts)
    is_member = text[0] in ".@$" and text[1:].replace("-", "").isalpha()
    is_prefix = text.endswith("_") and len(text) > 4
    is_snake_case = "_" in text[1:] and text.isidentifier() and not word.low.endswith(("_case", "_modules"))
    is_code = is_camel_case or is_member or is_prefix or is_snake_case or (is_dotted and parts[-1] != "js")
    return text if word.is_quoted or is_code or "=" in text[1:-1] or text[-1] == "!" else ""


def _named_part(words: list[Word]) -> list[str]:
    """For "in the billing module", the files that have that name in their path."""
    for span in locate_all(words, "in|inside|under|within"):
        nouns = [word for word in words[span.stop :][:3] if word.low not in DETERMINERS]
        if not nouns or is_light(nouns[0]) or locate(nouns[:1], _EVERYWHERE) or named_libraries(nouns[:1]):
            continue
        if nouns[0].low.isascii() and nouns[0].low.isalpha() and locate(nouns[1:2], _PARTS):
            return [f"*{nouns[0].low.removesuffix('s')}*"]
    return []


def _scoped(checks: list[Check], words: list[Word]) -> list[Check]:
    if outside := locate(words, "outside"):
        scope = [f"!{glob}" for glob in places(words[outside.stop :]) if glob[0] != "!"]
        if not scope:  # the exception is a place that can't be told
            return []
    else:
        inside = not locate(words, "code or|code and|or code|and code|anywhere") and locate(
            words, "in|under|inside|within|from|out of"
        )
        scope = named_paths(words) or (_SCOPES.entries(words[inside.stop :]) if inside else [])
        scope = scope or _named_part(words)
    for check in checks if scope else ():
        own = check.get("paths", [])
        is_replaced = any(glob[0] != "!" for glob in scope)
        check["paths"] = scope + [glob for glob in own if glob[0] == "!" or not is_replaced]
    return checks
