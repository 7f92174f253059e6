"""The words that negate, in lower case and without apostrophes. Every reader of sentences starts here."""

# The rules' classifier has these three among its features, and must be trained again if they change.
NOT = """no not dont doesnt cant mustnt shouldnt nicht kein keine pas non não не jangan đừng
    不 不要 不用 不能 别""".split()  # noqa: SIM905
NEVER = """never nunca jamás jamais nie niemals mai nooit nigdy asla aldrig никогда ніколи kabhi
    禁止 严禁 不许 不准""".split()  # noqa: SIM905
REFUSALS = frozenset({"avoid", "stop", "quit", "without"})

_OTHERS = """nor nothing cannot didnt isnt arent wasnt wont havent aint 別 不許 不準
    不得 不可 不可以 不允许 不让 不应该 不该 不再 不要再 不用再 不可再 绝不 从不 勿 请勿 切勿 甭"""
WORDS = frozenset([*NOT, *NEVER, *_OTHERS.split()])
SIGNS = frozenset("不没别勿非无未")
"""A Chinese word with one of these may negate, though 不同 and 特别 do not."""


def is_negation(word: str) -> bool:
    return word.endswith("n't") or word in WORDS
