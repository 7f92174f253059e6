"""Which rules wait for the user's decision, and in which order they are put to them."""

from agent_recall_core.memory import Memory
from agent_recall_rules.operations.corrections import corrections_list
from agent_recall_rules.operations.results import Corrections
from agent_recall_rules.operations.unsettled import corrections_unsettled

# What the user typed comes first, and what their client loads anyway last.
_RANK_OF_SOURCE = {"prompt": 0, "feedback": 0, "user": 0, "import": 1, "instructions": 3}
_RANK_OF_OTHERS = 2


def corrections_to_review(memory: Memory, *, all_projects: bool = False) -> Corrections:
    """The candidates, and the rules that became active without a yes and would not today."""
    oldest_first = corrections_list(memory, all_projects=all_projects).corrections[::-1]
    unsettled = corrections_unsettled(memory, all_projects=all_projects).rules
    unconfirmed = {rule.id for rule in unsettled if rule.reason == "unconfirmed"}
    waiting = [row for row in oldest_first if row.status == "candidate"]
    waiting += [row for row in oldest_first if row.id in unconfirmed]
    return Corrections(sorted(waiting, key=lambda row: _RANK_OF_SOURCE.get(row.source, _RANK_OF_OTHERS)))
