"""Finds the standing rules in a prompt."""

from math import exp, log

from agent_recall_core.capture.lexicon import WORD_CLASS
from agent_recall_core.capture.model import Model, shipped_model
from agent_recall_core.capture.passages import passages
from agent_recall_core.capture.prose import own_words
from agent_recall_core.capture.scope import is_everywhere
from agent_recall_core.capture.signals import Detection, PromptContext
from agent_recall_core.capture.tokens import tokenize
from agent_recall_core.text.tokens import keywords

# Thresholds and bonuses are in log-odds.
_CLEAR = 1.2
_CANDIDATE = -0.8
# The sentence that gives a rule's reason sounds a little like a rule, so a further one needs more.
_FURTHER_CANDIDATE = 0.0
_OBJECTION_BONUS = 0.4
_SAME_SUBJECT_BONUS = 0.4
# Each passage is another chance of a false alarm, so a long prompt has to score a little higher.
_LENGTH_PENALTY = 0.4

# However it scores, a passage that limits itself is no more than a candidate.
_TIME_LIMITS = ("for now", "this once", "this time", "for today", "for this task", "暂时", "这次")

_MOST_RULES = 3
# Bytes, since a Chinese character costs about as much to score as a short English word.
_MOST_BYTES = 2_000
_STRONG_CUES = [word for word, kind in WORD_CLASS.items() if kind in ("<never>", "<always>", "<henceforth>")]
_NO_CONTEXT = PromptContext()


def detect(prompt: str, context: PromptContext = _NO_CONTEXT) -> list[Detection]:
    """The rules that a prompt states, best first."""
    return detect_with(shipped_model(), prompt, context)


def could_state_a_rule(prompt: str) -> bool:
    """Whether `detect` could find one, in the most favourable context."""
    scores = (score for score, _ in ranked_passages(shipped_model(), prompt, _NO_CONTEXT))
    return any(score + _OBJECTION_BONUS + _SAME_SUBJECT_BONUS >= _CANDIDATE for score in scores)


def detect_with(model: Model, prompt: str, context: PromptContext = _NO_CONTEXT) -> list[Detection]:
    """As `detect`, with other weights than the shipped ones."""
    found: list[Detection] = []
    for score, passage in ranked_passages(model, prompt, context)[:_MOST_RULES]:
        if score >= (_FURTHER_CANDIDATE if found else _CANDIDATE):
            clear = score >= _CLEAR and not any(limit in passage.lower() for limit in _TIME_LIMITS)
            found.append(Detection(passage, round(1 / (1 + exp(-score)), 3), clear, is_everywhere(passage)))
    return found


def ranked_passages(model: Model, prompt: str, context: PromptContext) -> list[tuple[float, str]]:
    """Each passage with its final log-odds, best first."""
    tokens = read(prompt)
    penalty = _LENGTH_PENALTY * log(len(tokens) or 1)
    scores = [score - penalty for score in model.score(list(tokens.values()))]
    scored = [(score + _bonus(text, context), text) for score, text in zip(scores, tokens, strict=True)]
    return sorted(scored, reverse=True)


def read(prompt: str) -> dict[str, list[str]]:
    """The distinct passages of a prompt that are worth scoring, in order, each with its tokens."""
    texts = [text for text in dict.fromkeys(passages(own_words(prompt))) if any(map(str.isalpha, text))]
    return {text: tokens for text in _within_budget(texts) if (tokens := tokenize(text))}


def _within_budget(texts: list[str]) -> list[str]:
    """Of a very long prompt, keep the passages nearest its ends, and those with a strong cue."""
    sizes = [len(text.encode(errors="replace")) for text in texts]
    if sum(sizes) <= _MOST_BYTES:
        return texts

    def priority(at: int) -> int:
        distance = min(at, len(texts) - 1 - at)
        return min(distance, 2) if any(map(texts[at].lower().__contains__, _STRONG_CUES)) else distance

    kept = []
    room = _MOST_BYTES
    for at in sorted(range(len(texts)), key=priority):
        if sizes[at] <= room:
            room -= sizes[at]
            kept.append(at)
    return [texts[at] for at in sorted(kept)]


def _bonus(passage: str, context: PromptContext) -> float:
    """Words that stop the agent, or name what it just did, are likelier to be about how it works."""
    objects = context.interrupted or context.rejected_tool
    action = set(keywords(context.last_action[:200]))
    same_subject = bool(action) and not action.isdisjoint(keywords(passage))
    return objects * _OBJECTION_BONUS + same_subject * _SAME_SUBJECT_BONUS
