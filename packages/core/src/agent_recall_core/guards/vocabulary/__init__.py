"""What developers call their tools, actions, code and files.

A table has one row to a line, `cue => meaning`. An indented line continues its row.

A cue is in base forms. `a|b` are alternatives, `x + y` must both be in the clause, and `x - y` is x
without y. A phrase that ends in `$` counts only with no object of its own: "commit", not "commit junk".

A meaning lists entries, separated by `; `, for the key of a guard that the table is about. `[key]`
starts the entries of another key, and `[or]` starts another check. `␣` is a space that matters.
"""

from collections.abc import Iterable

from agent_recall_core.guards.vocabulary.loading import Tables


class Vocabulary:
    def __init__(self, additions: Iterable[Tables] = ()) -> None:
        self._additions = list(additions)
