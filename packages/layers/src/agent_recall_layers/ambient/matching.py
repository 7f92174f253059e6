"""Decides whether a saved text quotes or describes an error.

The text must hold all that the error may be about, and enough of the rest close by. A text that has a line of
the error with another subject, or with none, is about another module, table or command.
"""

from collections import Counter

from agent_recall_layers.ambient.words import CODE, EMPTY, FILE, NAME, RARE, USUAL, Word, is_trouble

_WEIGHTS = {NAME: 3.0, FILE: 3.0, RARE: 2.0, CODE: 1.5, USUAL: 1.0, EMPTY: 0.0}
_ENOUGH = 4.0
_ENOUGH_IF_WHOLE = 3.0
_LEAST_SHARE = 0.4
_NEARLY_WHOLE = 0.75
_SLACK = 6
"""How many more words on each side count as close by."""
_SHORTEST_QUOTATION, _LONG_QUOTATION = 3, 5


def evidence(lines: list[list[Word]], text: list[Word]) -> float:
    """How much speaks for the text's being about an error; 0 if it is too little."""
    stems, spellings = {word.stem for word in text}, {word.spelling.lower() for word in text}
    # Twin errors share all lines but one. An output may also report both twins, and then either fix is right.
    in_doubt: set[frozenset[str]] = set()
    matched: dict[frozenset[str], float] = {}
    for number, line in enumerate(lines):
        # What the text has of the line, apart from its subject.
        frame = frozenset(word.stem for word in line if word.role in (USUAL, CODE, RARE)) & stems
        lacks_a_name = any(word.role == NAME and word.spelling.lower() not in spellings for word in line)
        lacking = [word.role for word in line if word.role in (USUAL, CODE, RARE) and word.stem not in stems]
        lacks_only_the_subject = not lacking if lacks_a_name else lacking == [RARE]
        if _quotes_another(line, text) or (lacks_only_the_subject and len(frame) > 1):
            in_doubt.add(frame)
        elif not lacks_a_name and (number == 0 or _has_own_subject(line)):
            weight = _evidence_of_line(line, text)
            if weight:
                matched[frame] = weight
    return max(matched.values(), default=0.0) if in_doubt <= matched.keys() else 0.0


def _has_own_subject(line: list[Word]) -> bool:
    """A short line with no subject only follows from an earlier one, and does so in many errors."""
    roles = [word.role for word in line if word.role != EMPTY]
    return len(roles) > _SHORTEST_QUOTATION or not {NAME, FILE, CODE}.isdisjoint(roles)


def _evidence_of_line(error: list[Word], text: list[Word]) -> float:
    wanted = {word.stem: word for word in error if word.role != EMPTY}
    places = [place for place, word in enumerate(text) if word.stem in wanted]
    is_a_quotation = _longest_run(error, text)[0] >= _SHORTEST_QUOTATION
    best = 0.0
    for start in places:
        nearby = text[max(start - _SLACK, 0) : start + len(error) + _SLACK]
        held = {word.stem for word in nearby}
        # "We use the express module" has the words of "Cannot find module 'express'", and no trouble.
        if is_a_quotation or any(map(is_trouble, nearby)) or len(held & wanted.keys()) > 2:
            best = max(best, _weigh(list(wanted.values()), held, is_a_quotation))
    return best


def _weigh(wanted: list[Word], held: set[str], is_a_quotation: bool) -> float:
    shared = Counter(word.role for word in wanted if word.stem in held)
    lacking = Counter(word.role for word in wanted if word.stem not in held)
    if _lacks_the_subject(shared, lacking):
        return 0.0
    weight = sum(_WEIGHTS[role] for role in shared.elements())
    # A description seldom repeats a path or a code, so these count only where it does.
    share = weight / (weight + lacking[RARE] * _WEIGHTS[RARE] + lacking[USUAL] * _WEIGHTS[USUAL])
    has_code = any(_is_specific_code(word) for word in wanted if word.stem in held)
    if shared.total() == 1:
        [word] = [word for word in wanted if word.stem in held]
        is_enough = has_code if word.role == CODE else share == 1 and "_" in word.spelling
    elif shared.total() == 2 and share < 1:  # Two words meet by chance, as "field" and "owner" do.
        is_enough = has_code
    elif share >= _NEARLY_WHOLE and (is_a_quotation or shared.keys() & {NAME, RARE, FILE}):
        is_enough = weight >= _ENOUGH_IF_WHOLE
    else:
        is_enough = has_code or (weight >= _ENOUGH and share >= _LEAST_SHARE)
    return weight * share if is_enough else 0.0


def _lacks_the_subject(shared: Counter[str], lacking: Counter[str]) -> bool:
    if lacking[NAME]:
        return True
    if shared[NAME] or shared[FILE]:
        return False
    # Where no name marks the subject, a file or any unusual word may be it: "Unable to locate package jq".
    return lacking[FILE] + lacking[RARE] > 0


def _is_specific_code(word: Word) -> bool:
    """`EADDRINUSE` and `JSONDecodeError` name one fault each. `TypeError` and `TS2322` name many."""
    capitals = sum(map(str.isupper, word.spelling))
    return word.role == CODE and capitals > 2 and not word.spelling[-1].isdigit()


def _quotes_another(error: list[Word], text: list[Word]) -> bool:
    """Whether the longest run of words that both have is followed or preceded by another subject in each."""
    length, error_start, text_start = _longest_run(error, text)
    if length < _SHORTEST_QUOTATION:
        return False
    around = text[max(text_start - len(error), 0) : text_start + len(error)]
    in_error, in_text = {word.stem for word in error}, {word.stem for word in around}
    for offset, boundary in ((-1, 0), (length, length)):
        ours, theirs = error_start + offset, text_start + offset
        if (
            not (0 <= ours < len(error) and 0 <= theirs < len(text))
            or text[text_start + boundary].starts_clause
        ):
            continue
        is_ours_alone = error[ours].role == NAME or error[ours].stem not in in_text
        differ = is_ours_alone and text[theirs].stem not in in_error
        roles = {error[ours].role, text[theirs].role}
        # An error's class leads its line, and differs between versions. Further on, a class is the subject.
        is_class = CODE in roles and all(word.role == EMPTY for word in error[:ours])
        # Beside a long quotation any word is a subject, even a usual one such as `require`.
        is_subject = length >= _LONG_QUOTATION or NAME in roles or RARE in roles or roles == {CODE}
        if differ and is_subject and not is_class and roles != {FILE}:
            return True
    return False


def _longest_run(error: list[Word], text: list[Word]) -> tuple[int, int, int]:
    """The length of the longest run of words that both have, and where it starts in each."""
    places: dict[str, list[int]] = {}
    for place, word in enumerate(text):
        places.setdefault(word.stem, []).append(place)
    best, ending_at = (0, 0, 0), dict[int, int]()
    for number, word in enumerate(error):
        ending_at = {place: ending_at.get(place - 1, 0) + 1 for place in places.get(word.stem, ())}
        for place, length in ending_at.items():
            best = max(best, (length, number - length + 1, place - length + 1))
    return best
