"""Marks an agent's guesses, and tells when a turn disputes the one before.

Every exchange is shown as unverified, so a guess that is missed here is still not taken for a fact.
"""

GUESS = "(a guess) "
# Plain strings, since the stop hook has no time to compile them as patterns.
_HEDGES = (
    *("probably", "perhaps", "maybe", "possibly", "presumably", "likely", "suspect", "guess", "hypothesis"),
    *("might", "may be", "could be", "seems", "appears to", "looks like", "i think", "i believe", "i assume"),
    *("my hunch", "my theory", "not sure", "可能", "也许", "大概", "估计", "怀疑"),
)
_RETRACTIONS = (
    *("i was wrong", "was mistaken", "my mistake", "i misread", "scratch that", "red herring", "ruled out"),
    *("real cause", "actual cause", "real problem", "real culprit", "after all", "my earlier", "my previous"),
    *("guess was", "not the cause", "wasn't the", "you're right", "correction:", "我错了", "真正的原因"),
)
_OBJECTIONS = (
    *("no,", "no.", "no!", "nope", "wrong", "that's not", "that is not", "that's wrong", "that wasn't"),
    *("it's not", "it isn't", "it wasn't", "that is wrong", "not that", "not what"),
    *("不对", "不是", "错了", "还是不行"),
)
_STILL_BROKEN = (
    *("didn't work", "did not work", "didn't help", "did not help", "didn't fix", "did not fix"),
    *("still fail", "still broken", "still happen", "still get", "same error"),
)
_OPENING = 400


def with_guesses_marked(reply: str) -> str:
    """Put a mark before each hedged sentence, so that the mark is shown wherever the sentence is."""
    lines, is_code = [], False
    for line in reply.split("\n"):
        is_code ^= line.lstrip().startswith("```")
        if is_code or not _is_hedged(line):
            lines.append(line)
            continue
        from agent_recall_rules.language.sentences import sentences  # Few replies guess.

        marked, rest = "", line
        for sentence in sentences(line):
            space, _, rest = rest.partition(sentence)
            marked += space + (GUESS if _is_hedged(sentence) else "") + sentence
        lines.append(marked + rest)
    return "\n".join(lines)


def is_objection(prompt: str) -> bool:
    return _plain(prompt[:_OPENING]).startswith(_OBJECTIONS)


def disputes_the_last(asked: str, replied: str) -> bool:
    prompt, reply = _plain(asked[:_OPENING]), _plain(replied[:_OPENING])
    return (
        is_objection(asked)
        or any(phrase in prompt for phrase in _STILL_BROKEN)
        or any(phrase in reply for phrase in _RETRACTIONS)
    )


def _is_hedged(text: str) -> bool:
    plain = _plain(text)
    return any(hedge in plain for hedge in _HEDGES) and not any(phrase in plain for phrase in _RETRACTIONS)


def _plain(text: str) -> str:
    return text.lower().replace("’", "'").strip()
