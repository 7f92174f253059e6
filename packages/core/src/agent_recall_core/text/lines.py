"""Shapes free text for one line of a card."""


def one_line(text: str, limit: int = 200) -> str:
    """The text on a single line of at most `limit` characters, free of control codes."""
    window = text[: limit * 8]
    line = " ".join(window.split())
    if not line.isprintable():
        line = "".join(char for char in line if char.isprintable())
    return line if len(line) <= limit and window == text else line[: limit - 1].rstrip() + "…"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
