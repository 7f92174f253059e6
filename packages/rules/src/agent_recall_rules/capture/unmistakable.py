"""Decides which statements of a prompt are unmistakable rules, from their form and surroundings.

An order that says it will last ("whenever you add a route...") is one. So is an "always" or "never" about
tools, git, tests or paths, unless the prompt is a long specification. Any other, and a choice of tool, is
one only if the prompt asks for no other work. A sentence is only noticed if it leans on an outside "that",
has a time limit, describes the program being built, or may have been pasted. The model can veto a rule, but
a high score never makes one active.
"""

from agent_recall_rules.capture.forms import Form, form_of, is_task
from agent_recall_rules.capture.prose import own_words, possibly_own_words
from agent_recall_rules.capture.statements import Statement, statements

# With more characters than this beside its rules, a prompt is a specification.
_SPECIFICATION = 450
_MOST_READ = 2_500
# In log-odds.
_LOWEST_SCORES = {Form.BARE: -2.0, Form.HABITUAL: 0.0, Form.WORKFLOW: -0.5, Form.STANDING: -2.0}
_TIME_LIMITS = (
    *("for now", "this once", "this time", "for today", "this task", "this session", "this conversation"),
    *("the moment", "time being"),
    *("暂时", "这次"),
)


def unmistakable_rules(prompt: str) -> dict[str, Form]:
    """The `rule` of each statement that may bind without anyone's confirmation, with its form."""
    said = possibly_own_words(prompt)
    if len(said) > _MOST_READ:
        return {}
    forms = {each: form_of(each.in_full) for each in statements(said)}
    others = [each.rule for each, form in forms.items() if form is Form.NONE and not each.is_listed_rule]
    if any(map(_has_time_limit, others)):
        return {}
    needed = _form_needed_beside(others)
    own = statements(own_words(prompt))
    return {
        each.rule: forms[each]
        for each in own
        if forms.get(each, Form.NONE) >= needed and not _has_time_limit(each.in_full)
    }


def is_vetoed(statement: Statement, form: Form, model_score: float) -> bool:
    """The model never makes a rule clear, but it knows more of what a program's behaviour sounds like."""
    return not statement.is_listed_rule and model_score < _LOWEST_SCORES[form]


def _has_time_limit(sentence: str) -> bool:
    return any(limit in sentence.lower() for limit in _TIME_LIMITS)


def _form_needed_beside(others: list[str]) -> Form:
    if sum(map(len, others)) > _SPECIFICATION:
        return Form.STANDING
    return Form.WORKFLOW if any(map(is_task, others)) else Form.BARE
