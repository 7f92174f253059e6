"""Notices what may be a standing rule in a prompt, and says which of those are unmistakable."""

from functools import lru_cache
from math import exp, log
from typing import NamedTuple

from agent_recall_core.text.tokens import keywords
from agent_recall_core.types.detection import Detection, PromptContext
from agent_recall_rules.capture import cues
from agent_recall_rules.capture.lexicon import LASTING_CLASSES, WORD_CLASS
from agent_recall_rules.capture.model import Model, shipped_model
from agent_recall_rules.capture.model_tokens import tokenize
from agent_recall_rules.capture.prose import possibly_own_words
from agent_recall_rules.capture.scope import is_everywhere
from agent_recall_rules.capture.statements import Statement, statements

# Thresholds and bonuses are in log-odds.
_NOTICED = -0.9
# The sentence that gives a rule's reason sounds a little like a rule, so a further one needs more.
_FURTHER = 1.5
_CUE_BONUSES = ((cues.is_complaint, 4.0), (cues.is_for_good, 3.0), (cues.is_ban, 2.5), (cues.is_duty, 1.0))
_NO_CUE = -0.7
_INTERRUPTION_BONUS = 0.4
_SAME_SUBJECT_BONUS = 0.4
# Each passage is another chance of a false alarm, so a long prompt has to score a little higher.
_LENGTH_PENALTY = 0.4
_RUN_ON_PENALTY = 1.0
_USUAL_TOKENS = 25

_MOST_RULES = 20
_MOST_DOUBTFUL = 3
# Bytes, since a Chinese character costs about as much to score as a short English word.
_MOST_BYTES = 2_000
_STRONG_CUES = [word for word, kind in WORD_CLASS.items() if kind in LASTING_CLASSES]
_NO_CONTEXT = PromptContext()


class Scored(NamedTuple):
    score: float
    statement: Statement
    model_score: float
    """Before any bonus or penalty."""


def detect(prompt: str, context: PromptContext = _NO_CONTEXT) -> list[Detection]:
    """What may be the rules that a prompt states: the clear ones first, and then the likeliest."""
    return detect_with(shipped_model(), prompt, context)


def could_state_a_rule(prompt: str) -> bool:
    """Whether `detect` could find one in a typed prompt. It nearly always does in feedback on a call."""
    lowest = _NOTICED - _INTERRUPTION_BONUS - _SAME_SUBJECT_BONUS
    scored = ranked(shipped_model(), prompt, _NO_CONTEXT)
    return any(score >= lowest or statement.is_listed_rule for score, statement, _ in scored)


def detect_with(model: Model, prompt: str, context: PromptContext = _NO_CONTEXT) -> list[Detection]:
    """As `detect`, with other weights than the shipped ones."""
    scored = ranked(model, prompt, context)
    noticed = _noticed(scored, context)
    if not noticed:
        return []
    # Most prompts are spared its grammar.
    from agent_recall_rules.capture.unmistakable import is_vetoed, unmistakable_rules

    unmistakable = unmistakable_rules(prompt)
    found: dict[str, Detection] = {}
    for each in scored:
        rule = each.statement.rule
        clear = rule in unmistakable and not is_vetoed(each.statement, unmistakable[rule], each.model_score)
        if (clear or each in noticed) and rule not in found:
            found[rule] = Detection(
                rule=rule,
                confidence=round(1 / (1 + exp(-each.score)), 3),
                clear=clear,
                everywhere=is_everywhere(each.statement.in_full),
            )
    return sorted(found.values(), key=lambda detection: not detection.clear)[:_MOST_RULES]


def ranked(model: Model, prompt: str, context: PromptContext) -> list[Scored]:
    """Each statement with its final log-odds, best first."""
    tokenized, scores = _model_scores(model, prompt)
    scored = [
        Scored(
            score
            - _penalty(tokens, among=len(tokenized))
            + _cue_bonus(tokens)
            + _context_bonus(statement.rule, context),
            statement,
            score,
        )
        for score, (statement, tokens) in zip(scores, tokenized.items(), strict=True)
    ]
    return sorted(scored, reverse=True)


def read(prompt: str) -> dict[Statement, list[str]]:
    """The distinct statements of a prompt that are worth scoring, in order, each with its tokens."""
    kept = _within_budget(statements(possibly_own_words(prompt)))
    return {statement: tokens for statement in kept if (tokens := tokenize(statement.rule))}


@lru_cache(maxsize=1)  # The hook asks first without the context, which is slow to get.
def _model_scores(model: Model, prompt: str) -> tuple[dict[Statement, list[str]], list[float]]:
    tokenized = read(prompt)
    return tokenized, model.score(list(tokenized.values()))


def _noticed(scored: list[Scored], context: PromptContext) -> list[Scored]:
    listed = [each for each in scored if each.statement.is_listed_rule]
    others = [each for each in scored if not each.statement.is_listed_rule]
    further = [each for each in others[:_MOST_DOUBTFUL] if each.score >= _FURTHER]
    if listed or further or not others:
        return listed + further
    best = others[0]
    # Someone who turns a call down and gives more than a "no" is saying how they want the work done.
    is_feedback = context.rejected_tool and len(tokenize(best.statement.rule)) > 1
    return [best] if best.score >= _NOTICED or is_feedback else []


def _within_budget(found: list[Statement]) -> list[Statement]:
    """Of a very long prompt, keep the statements nearest its ends, and those likeliest to be rules."""
    sizes = [len(statement.rule.encode(errors="replace")) for statement in found]
    if sum(sizes) <= _MOST_BYTES:
        return found

    def priority(at: int) -> int:
        distance = min(at, len(found) - 1 - at)
        is_likely = found[at].is_listed_rule or any(map(found[at].rule.lower().__contains__, _STRONG_CUES))
        return min(distance, 2) if is_likely else distance

    kept = []
    room = _MOST_BYTES
    for at in sorted(range(len(found)), key=priority):
        if sizes[at] <= room:
            room -= sizes[at]
            kept.append(at)
    return [found[at] for at in sorted(kept)]


def _penalty(tokens: list[str], *, among: int) -> float:
    """A run-on sentence counts as the several passages that it could have been."""
    return _LENGTH_PENALTY * log(among) + _RUN_ON_PENALTY * log(max(len(tokens) / _USUAL_TOKENS, 1))


def _cue_bonus(tokens: list[str]) -> float:
    """The bonus of the strongest cue. Alone, the model misses many rules in real prompts."""
    if cues.is_inquiry(tokens) and not cues.is_complaint(tokens):
        return _NO_CUE
    return next((bonus for has_cue, bonus in _CUE_BONUSES if has_cue(tokens)), _NO_CUE)


def _context_bonus(rule: str, context: PromptContext) -> float:
    """Words that stop the agent, or name what it just did, are likelier to be about how it works."""
    objects = context.interrupted or context.rejected_tool
    action = set(keywords(context.last_action[:200]))
    same_subject = bool(action) and not action.isdisjoint(keywords(rule))
    return objects * _INTERRUPTION_BONUS + same_subject * _SAME_SUBJECT_BONUS
