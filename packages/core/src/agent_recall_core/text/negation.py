"""The words that negate, in English and Chinese. Each reader of sentences starts from these."""

WORDS = frozenset(
    """no not never nor nothing cannot
    dont doesnt didnt isnt arent wasnt shouldnt mustnt cant wont havent aint""".split()  # noqa: SIM905
)
"""In lower case, without apostrophes."""
CONTRACTED = frozenset(f"{word[:-1]}'t" for word in WORDS if word.endswith("nt"))

_ENGLISH = rf"no longer|{'|'.join(sorted(WORDS))}|\w+n't|without|instead of|rather than|avoid\w*"
# 不 and 别 are also parts of words that deny nothing, such as 不同 and 特别.
_CHINESE = (
    r"而不是|而非|不要|不再|不能|不许|不准|不得|不允许|不可以?|不应该?|不需要|不必|禁止|严禁|避免|切勿"
    r"|不(?![同过错少管断仅但])|(?<![特分区识级类个告性])别(?![的人名])"
)
PATTERN = rf"\b(?:{_ENGLISH})\b|{_CHINESE}"
"""For text in lower case. It also has the words that turn something down, such as "without" and "avoid"."""


def is_negation(word: str) -> bool:
    """For one word in lower case."""
    return word.endswith("n't") or word in WORDS
