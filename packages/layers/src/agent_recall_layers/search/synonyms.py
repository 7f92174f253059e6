"""Other words for a term: its irregular forms, and the developers' synonyms in `synonyms.txt`."""

import os
from collections import defaultdict
from functools import cache

from agent_recall_core.text.tokens import pairs, stems_of

LONGEST_PHRASE = 3
_SYNONYM_WEIGHT = 0.75
# What a stemmer cannot bring together.
_IRREGULAR = """begin began begun,break broke broken,bring brought,build built,buy bought,catch caught,
choose chose chosen,come came,draw drew drawn,drive drove driven,eat ate eaten,fall fell fallen,feel felt,
find found,fly flew flown,forget forgot forgotten,freeze froze frozen,get got gotten,give gave given,
go went gone,grow grew grown,hang hung,hear heard,hide hid hidden,hold held,keep kept,know knew known,
lead led,leave left,lose lost,make made,mean meant,meet met,pay paid,rebuild rebuilt,
rewrite rewrote rewritten,
overwrite overwrote overwritten,run ran,say said,see saw seen,sell sold,send sent,show shown,sing sang sung,
speak spoke spoken,spend spent,take took taken,teach taught,tell told,think thought,throw threw thrown,
win won,write wrote written,child children kid,person people,mouse mice,analysis analyses"""


def others(phrase: str) -> dict[str, float]:
    """What may stand for a term, or for a few in a row, each with its weight."""
    return {
        other: weight for group, weight in _groups().get(phrase, ()) for other in group if other != phrase
    }


@cache
def _groups() -> dict[str, list[tuple[list[str], float]]]:
    with open(os.path.join(os.path.dirname(__file__), "synonyms.txt"), encoding="utf-8") as file:
        listed = [(line.split(","), _SYNONYM_WEIGHT) for line in file if not line.startswith("#")]
    listed += [(forms.split(), 1.0) for forms in _IRREGULAR.split(",")]
    # All at once: through the tokenizer, entry by entry, this takes longer than a search.
    words = list({word for entries, _ in listed for word in " ".join(entries).split()})
    terms = {
        word: stem if word.isascii() else " ".join(pairs(word)) or word
        for word, stem in zip(words, stems_of(words), strict=True)
    }
    found = defaultdict(list)
    for entries, weight in listed:
        group = [" ".join(map(terms.__getitem__, entry.split())) for entry in entries]
        for phrase in group:
            found[phrase].append((group, weight))
    return dict(found)
