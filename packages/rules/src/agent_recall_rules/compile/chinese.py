"""Puts Chinese into English words, and into English order."""

from agent_recall_rules.compile.vocabulary import Vocabulary, built_in

ADDRESSEES = ("you", "we", "project", "repository", "team")

_LONGEST_WORD = 8
_VERB_WORDS = "use run edit touch delete read write create add commit push force merge deploy install import"
_VERBS = frozenset((*_VERB_WORDS.split(), "leave", "appear"))


def is_wide(character: str) -> bool:
    return character >= "\u3000"


def gloss(text: str, vocabulary: Vocabulary | None = None) -> list[str]:
    """English words, longest match first. Unknown characters stay, as one word."""
    glossary = (vocabulary or built_in()).glossary
    words: list[str] = []
    unknown, position = "", 0
    while position < len(text):
        piece = text[position : position + (_LONGEST_WORD if is_wide(text[position]) else 1)]
        while len(piece) > 1 and piece not in glossary:
            piece = piece[:-1]
        position += len(piece)
        english = glossary.get(piece, "(unknown)")
        if english == "(unknown)":
            unknown += piece
        else:
            words += [unknown, *english.removeprefix("(dropped)").split()]
            unknown = ""
    return [word for word in [*words, unknown] if word]


def english_order(words: list[str]) -> list[int]:
    """The positions of a glossed clause's words, in the order that English would give them."""
    order = list(range(len(words)))
    if "before" in words[1:]:  # "push before ask me"
        at = words.index("before", 1)
        return [*order[at + 1 :], at, *order[:at]]
    negation = words.index("dont") if "dont" in words else -1
    if words[0] in ("unless", "without") and negation > 0:
        return [*order[negation:], *order[:negation]]
    verb = next((at for at in order[negation + 1 :] if words[at] in _VERBS), None)
    if verb is None:
        return order
    # What stands before the verb, but for the negation, is its object or its place.
    start = negation if negation >= 0 else verb - (verb > 0 and words[verb - 1] in ("always", "only", "can"))
    if words[start:verb] == ["can"] or words[0] in ("i", "we", "you", "if", "because", "but"):
        return order
    between = order[start + 1 : verb]
    if between and words[between[0]] not in ("in", "to"):
        return [*order[start:], *order[:start]]
    return [*order[start:verb][:1], *order[verb:], *between, *order[:start]]
