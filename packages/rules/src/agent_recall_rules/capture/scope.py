"""Reads where a rule holds from its words: in every project, or in one package of a workspace.

"Use pnpm everywhere" is global, but "use type hints everywhere" and "never install packages globally" are
not.
"""

import re
from itertools import pairwise

from agent_recall_rules.capture.lexicon import TOOLS
from agent_recall_rules.language.tokens import bare_words

# The patterns are left as text, and compiled only for a prompt that has one of their key words.
_PROJECT_WORDS = ("project", "repo", "codebase", "项目", "仓库")
_ALL_WORDS = (" all ", " every ", " any ", " each ", "所有", "全部", "任何", "每个")
_ADVERB_WORDS = ("everywhere", "global", "全局")
_ALL_PROJECTS = (
    r"(?<!not )\b(?:in|for|across|on|to) (?:all|every|any|each)(?: of)?(?: my| our| the)?(?: other| future)?"
    r" (?:projects?|repos?|repository|repositories|codebases?)"
    r"(?: of mine| of ours| (?:i|we) (?:have|work on))?"
    # "In every project folder" and "for all projects in this solution" are about something narrower.
    r"(?=\s*(?:$|[^\w\s'’/-]|- |(?:never|always|do|don.?t|use|no|please|from|you|i|we|too|and|without)\b))"
    r"|(?:在|对于?)?我?的?(?:所有|全部|任何|每个)的?(?:项目|仓库)[里中]?都?"
)
# These words are a scope only when set apart: "use types everywhere" and "install it globally" are not.
_ADVERB = r"(?:everywhere|globally|(?:as a )?global rules?|全局规则|全局(?=[:：,，]))"
_LEAD = r"^(?:(?:and|also|from now on|going forward)\W+)?"
_SET_APART = (
    rf"{_LEAD}{_ADVERB}(?=\s*[:：,，—–-]| (?:never|always|do not|don.?t|use)\b)"
    rf"|(?:[,(—–]| -|\b(?:applies|apply|holds|goes|rules?|(?:remember|save) (?:this|that)))"
    rf"\s*{_ADVERB}\W*(?:$|:)"
)
_SEPARATORS = " \t:：,，—–-"

_PACKAGE_SIGNS = (" in ", " inside ", " within ", " under ", " for ", "包", "模块")
_PACKAGE_NOUN = r"(?:package|workspace|app|crate|module|service|library|lib)"
_NAME = r"`?(@?\w(?:[\w./-]*\w)?)`?"
_PREPOSITION = r"\b(?:in|inside|within|under|for)"
_PACKAGE_PHRASE = (
    rf"(?i){_PREPOSITION} (?:the |our |my )?{_NAME} {_PACKAGE_NOUN}\b"
    rf"|{_PREPOSITION} (?:the )?{_PACKAGE_NOUN} {_NAME}"
    rf"|{_PREPOSITION} (?=`?@){_NAME}"
    rf"|^{_PREPOSITION} {_NAME}(?=[,:])"
    r"|在? ?`?(@?[a-z][a-z0-9_./-]*)`? ?(?:包|模块)[里中内下]"
)


def is_everywhere(text: str) -> bool:
    """Whether the words say that their rule holds in every project."""
    return _everywhere_phrase(text) is not None or _names_a_tool_for_everywhere(text)


def without_everywhere(text: str) -> str:
    """The text without an opening such as "in all my projects:". A phrase further in stays."""
    phrase = _everywhere_phrase(text)
    if phrase is None or phrase.start() > 0:
        return text
    return text[phrase.end() :].lstrip(_SEPARATORS)


def with_folders(text: str, top: str) -> str:
    """The text with each phrase such as "in the web package" rewritten as "in packages/web/"."""
    for phrase, folders in reversed(_package_phrases(text, top)):
        listed = " and ".join(f"{folder}/" for folder in folders)
        if phrase[0].isascii():
            plain = f"{'In' if phrase[0][0].isupper() else 'in'} {listed}"
        else:
            plain = f"在 {listed} 里"
        text = text[: phrase.start()] + plain + text[phrase.end() :]
    return text


def _everywhere_phrase(text: str) -> re.Match[str] | None:
    lowered = text.lower()
    phrase = None
    if _has_any(lowered, _PROJECT_WORDS) and _has_any(lowered, _ALL_WORDS):
        phrase = re.search(_ALL_PROJECTS, text, re.IGNORECASE)
    if phrase is None and _has_any(lowered, _ADVERB_WORDS):
        phrase = re.search(_SET_APART, text, re.IGNORECASE)
    return phrase


def _has_any(text: str, words: tuple[str, ...]) -> bool:
    return any(word in text for word in words)


def _names_a_tool_for_everywhere(text: str) -> bool:
    """A tool is chosen once for a whole project, so "use pnpm everywhere" reaches beyond this one."""
    words = bare_words(text)
    if "use" not in words or "install" in words:
        return False
    return any(word in TOOLS and after == "everywhere" for word, after in pairwise(words))


def _package_phrases(text: str, top: str) -> list[tuple[re.Match[str], list[str]]]:
    may_name_one = _has_any(f" {text.lower()}", _PACKAGE_SIGNS)
    phrases = list(re.finditer(_PACKAGE_PHRASE, text)) if top and may_name_one else []
    if not phrases:
        return []
    from agent_recall_rules.capture import workspaces

    packages = workspaces.packages(top)
    named = [
        (phrase, workspaces.folders_named(phrase[phrase.lastindex or 0], packages)) for phrase in phrases
    ]
    return [(phrase, folders) for phrase, folders in named if folders]
