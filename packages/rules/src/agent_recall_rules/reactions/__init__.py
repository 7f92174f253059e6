"""How the user's words answer the rules that exist: by taking one back, saying it again, or with a yes.

These only notice. The agent is told which rules may be meant, and decides.
"""

from agent_recall_rules.reactions.consent import consented
from agent_recall_rules.reactions.repeats import may_repeat, surely_repeats
from agent_recall_rules.reactions.retractions import may_take_back

__all__ = ["consented", "may_repeat", "may_take_back", "surely_repeats"]
