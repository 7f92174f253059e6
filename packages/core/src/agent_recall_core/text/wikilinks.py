"""The syntax of [[wikilinks]]."""

import re

from agent_recall_core.text.lines import one_line

# Code comes first, to be skipped. A leading space or a quote marks a shell test or a nested list.
CODE_OR_LINK = re.compile(
    r"^[ \t]*(?P<fence>```|~~~)(?s:.*?)(?:^[ \t]*(?P=fence)|\Z)|`[^`\n]+`"
    r"|(?P<embed>!?)\[\[(?P<target>[^\s\[\]|#\"'][^\n\[\]|#]{0,400}?)(?P<anchor>#[^\n\[\]|]{0,400}?)?"
    r"(?:\\?\|(?P<label>[^\n\[\]]{0,400}))?\]\]",
    re.MULTILINE,
)


def as_typed(text: str) -> str:
    """The text without the paths that we put into its links."""

    def typed(link: re.Match[str]) -> str:
        is_ours = link["label"] and link["target"].startswith(("./", "../"))
        return f"[[{link['label']}]]" if is_ours else link[0]

    return CODE_OR_LINK.sub(typed, text) if "[[" in text else text


def as_words(text: str) -> str:
    """The text without links, for a title. Obsidian would take a link in a property for the file's own."""
    if "[[" not in text:
        return text
    return CODE_OR_LINK.sub(lambda link: link["label"] or (link["target"] or "").strip() or link[0], text)


def title_for(text: str) -> str:
    """The title of a memory that has none: its first line, without links."""
    return one_line(as_words(text.partition("\n")[0].lstrip("# ")), 80)
