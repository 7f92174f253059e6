"""Decides whether a saved text quotes or describes an error.

The text must hold what the error is about, and enough of the rest close by. A quotation that goes on with
another word than the error does is about another module, table or command.
"""

from collections import Counter

from agent_recall_layers.fixes.words import CODE, EMPTY, FILE, NAME, RARE, USUAL, Word, is_trouble

_WEIGHTS = {NAME: 3.0, FILE: 3.0, RARE: 2.0, CODE: 1.5, USUAL: 1.0, EMPTY: 0.0}
_ENOUGH = 4.0
_ENOUGH_IF_WHOLE = 3.0
_LEAST_SHARE, _LEAST_SHARE_OF_TWO = 0.4, 0.7
_NEARLY_WHOLE = 0.75
_SLACK = 6
"""How many more words on each side count as close by."""
_SHORTEST_QUOTATION, _LONG_QUOTATION = 3, 5


def evidence(lines: list[list[Word]], text: list[Word]) -> float:
    """How much speaks for the text's being about an error; 0 if it is too little."""
    others = [_other_subject(line, text) for line in lines]
    # Twin errors share all lines but one. An output may also report both twins, and then either fix is right.
    if set(others) - {"", *(word.stem for line in lines for word in line)}:
        return 0.0
    telling = [
        line
        for number, line in enumerate(lines)
        if not others[number] and (number == 0 or _stands_alone(line))
    ]
    return max((_evidence_of_line(line, text) for line in telling), default=0.0)


def _stands_alone(line: list[Word]) -> bool:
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
    # A message that does not mark its subject mostly ends with it: "Unable to locate package ripgrep".
    lacks_the_end = wanted[-1].role == RARE and wanted[-1].stem not in held
    if lacks_the_end or _lacks_the_subject(shared, lacking):
        return 0.0
    weight = sum(_WEIGHTS[role] for role in shared.elements())
    # A description seldom repeats a path or a code, so these count only where it does.
    share = weight / (weight + lacking[RARE] * _WEIGHTS[RARE] + lacking[USUAL] * _WEIGHTS[USUAL])
    if shared.total() == 1:
        [word] = [word for word in wanted if word.stem in held]
        is_enough = _is_telling(word) if word.role == CODE else share == 1 and "_" in word.spelling
    elif share >= _NEARLY_WHOLE and (is_a_quotation or shared.keys() & {NAME, RARE, FILE}):
        is_enough = weight >= _ENOUGH_IF_WHOLE
    else:
        has_code = any(_is_telling(word) for word in wanted if word.stem in held)
        least = _LEAST_SHARE if shared.total() > 2 or shared[CODE] else _LEAST_SHARE_OF_TWO
        is_enough = has_code or (weight >= _ENOUGH and share >= least)
    return weight * share if is_enough else 0.0


def _lacks_the_subject(shared: Counter[str], lacking: Counter[str]) -> bool:
    if lacking[NAME]:
        return True
    if shared[NAME] or shared[FILE]:
        return False
    # "No such file" is about its file, and a longer message is about more than the path in it.
    is_about_a_file = lacking[FILE] > 0 and not shared[RARE] and shared[USUAL] < _ENOUGH
    return is_about_a_file or lacking[RARE] > shared[RARE]


def _is_telling(word: Word) -> bool:
    """`EADDRINUSE` and `JSONDecodeError` name one fault each. `TypeError` and `TS2322` name many."""
    capitals = sum(map(str.isupper, word.spelling))
    return word.role == CODE and capitals > 2 and not word.spelling[-1].isdigit()


def _other_subject(error: list[Word], text: list[Word]) -> str:
    """What the text has in place of the error's subject, beside the longest run of words that both have."""
    length, error_start, text_start = _longest_run(error, text)
    if length < _SHORTEST_QUOTATION:
        return ""
    around = text[max(text_start - len(error), 0) : text_start + len(error)]
    in_error, in_text = {word.stem for word in error}, {word.stem for word in around}
    for offset, boundary in ((-1, 0), (length, length)):
        ours, theirs = error_start + offset, text_start + offset
        if (
            not (0 <= ours < len(error) and 0 <= theirs < len(text))
            or text[text_start + boundary].starts_clause
        ):
            continue
        differ = error[ours].stem not in in_text and text[theirs].stem not in in_error
        # An error's class leads its line, and differs between versions. Further on, a class is the subject.
        subjects = {NAME, RARE, CODE} if any(word.role != EMPTY for word in error[:ours]) else {NAME, RARE}
        roles = {error[ours].role, text[theirs].role}
        if (
            length >= _LONG_QUOTATION and roles & subjects
        ):  # A subject may be a usual word, such as `require`.
            roles.discard(USUAL)
        if differ and roles <= subjects:
            return text[theirs].stem
    return ""


def _longest_run(error: list[Word], text: list[Word]) -> tuple[int, int, int]:
    """Its length, and where it starts in each."""
    places: dict[str, list[int]] = {}
    for place, word in enumerate(text):
        places.setdefault(word.stem, []).append(place)
    best, ending_at = (0, 0, 0), dict[int, int]()
    for number, word in enumerate(error):
        ending_at = {place: ending_at.get(place - 1, 0) + 1 for place in places.get(word.stem, ())}
        for place, length in ending_at.items():
            best = max(best, (length, number - length + 1, place - length + 1))
    return best
