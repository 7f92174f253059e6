"""Leaves out what stands between `<private>` tags."""

import re

_TAG = r"(?i)<(?P<closing>/?)private(?:\s{1,9}[\w-]{1,40}=[^<>]{1,200})?\s{0,9}>"


def without_private(text: str) -> str:
    """Tags may nest, and one that is never closed hides the rest of the text.

    Call this before a text is cut or split, since a part cannot tell that it lay between tags.
    """
    if "<" not in text or "private" not in text.lower():
        return text
    tags = list(re.finditer(_TAG, text))
    last_closing = max((tag.start() for tag in tags if tag["closing"]), default=-1)
    kept, position, depth = [], 0, 0
    for tag in tags:
        if tag["closing"]:
            if depth:
                depth, position = depth - 1, tag.end()
        elif tag.start() < last_closing or not _is_quoted(tag):
            if not depth:
                kept.append(_marked(text[position : tag.start()]))
            depth += 1
    return "".join(kept) if depth else "".join([*kept, text[position:]])


def _marked(before: str) -> str:
    """Inside a sentence the gap is shown, since the words around it would otherwise read as a whole."""
    return before if before.rstrip(" \t")[-1:] in ("", *".!?。！？\n") else before + "…"


def _is_quoted(tag: re.Match[str]) -> bool:
    """A lone tag in backticks is being talked about."""
    return tag.string.endswith("`", 0, tag.start()) and tag.string.startswith("`", tag.end())
