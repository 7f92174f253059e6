"""Reads markdown as passages, each with the headings and lead-ins that it stands under."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from agent_recall_rules.capture.grammar import DETERMINERS, TASK_VERBS
from agent_recall_rules.language.phrases import word_set
from agent_recall_rules.language.sentences import sentences

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# Nothing is rendered, so a `file:` link is as harmless as any other.
vars(_PARSER)["validateLink"] = bool
_LISTS = ("bullet_list", "ordered_list")
_CHECKBOX = re.compile(r"^\[[ xX]\]\s+")
_TAG = re.compile(r"</?(\w+)")
_STRIKING_TAGS = ("s", "del", "strike")
_FORMATTING_TAGS = ("b", "i", "u", "em", "strong", "br", "a", "kbd", "span", "img")
# Markdown takes a line that starts with one of these for a wrapped one. Its author meant a new item.
_OWN_LINE = re.compile(r"[•·–❌✗✘✖🚫⛔✅✓✔⚠]")
# The same goes for a lead-in, such as "Do not:", on the line after an item.
_BEFORE_LEAD_IN = re.compile(r"(?m)^ *(?:[-*+]|\d+[.)]) .*\n(?=(?![-*+] )[^\sa-z\d`].*[:：][*_ ]*$)")
_PASTED_BULLET = re.compile(r"(?m)^[ \t]*•[ \t]+")
# With a capital, these start a sentence, though the line before has no full stop.
_OPENERS = (
    TASK_VERBS | DETERMINERS | word_set("after always avoid before don if never no only then try when you")
)
_UNFINISHED = DETERMINERS | word_set("and for from in of on or to with")
_LONGEST_TITLE = 6


class Label(NamedTuple):
    text: str
    is_heading: bool = False


class Passage(NamedTuple):
    text: str
    """On one line and without formatting, except for backticks. A code block keeps its lines."""
    labels: Sequence[Label]
    """The outermost first."""
    kind: Literal["heading", "paragraph", "item", "step", "cell", "code"]
    leads_in: bool = False
    """Whether a list follows that its last sentence introduces."""
    language: str = ""


def passages(markdown: str) -> Iterator[Passage]:
    headings: dict[str, Label] = {}
    section: list[SyntaxTreeNode] = []
    markdown = _PASTED_BULLET.sub("- ", markdown)
    tokens = _PARSER.parse(_BEFORE_LEAD_IN.sub("\\g<0>\n", markdown))
    for node in SyntaxTreeNode(tokens).children:
        if node.type != "heading":
            section.append(node)
            continue
        yield from _blocks(section, list(headings.values()), "paragraph")
        section = []
        headings = {tag: label for tag, label in headings.items() if tag < node.tag}
        title = " ".join(_lines(node))
        yield Passage(title, list(headings.values()), "heading")
        headings[node.tag] = Label(title, is_heading=True)
    yield from _blocks(section, list(headings.values()), "paragraph")


def _blocks(
    nodes: Sequence[SyntaxTreeNode], labels: list[Label], kind: Literal["paragraph", "item", "step"]
) -> Iterator[Passage]:
    lead_in: list[Label] = []
    for position, node in enumerate(nodes):
        if node.type == "paragraph":
            following = nodes[position + 1].type if position + 1 < len(nodes) else ""
            lines = _lines(node)
            for number, line in enumerate(lines, 1):
                introduces = line.endswith((":", "："))
                if number == len(lines) and following in _LISTS:
                    is_title = len(line.split()) <= _LONGEST_TITLE and not line.endswith((".", "。"))
                    introduces = introduces or is_title or kind != "paragraph"
                yield Passage(line, labels + lead_in if number > 1 else labels, kind, leads_in=introduces)
                if introduces or number == 1:
                    lead_in = [Label(sentences(line)[-1])] if introduces else []
        elif node.type in _LISTS:
            for item in node.children:
                is_step = node.type == "ordered_list"
                yield from _blocks(item.children, labels + lead_in, "step" if is_step else "item")
        elif node.type in ("fence", "code_block"):
            yield Passage(node.content, labels + lead_in, "code", language=node.info.strip().lower())
        elif node.type == "blockquote":
            yield from _blocks(node.children, labels + lead_in, kind)
        elif node.type == "table":
            yield from _cells(node, labels + lead_in)
        elif node.type == "html_block" and not node.content.lstrip().startswith(("<!", "<pre", "<script")):
            # Prompts are often laid out in tags of their own, such as <rules>, with markdown inside.
            inside = re.sub(r"(?s)<!--.*?-->|</?[\w-]+(?:\s[^<>]*)?>", "", node.content)
            tree = SyntaxTreeNode(_PARSER.parse(inside.replace("<", "&lt;")))
            tag = _TAG.match(node.content.lstrip())
            yield from _blocks(tree.children, [*labels, Label(tag[1] if tag else "", is_heading=True)], kind)


def _cells(table: SyntaxTreeNode, labels: list[Label]) -> Iterator[Passage]:
    rows = [[" ".join(_lines(cell)) for cell in row.children] for row in table.walk() if row.type == "tr"]
    for row in rows[1:]:
        for title, text in zip(rows[0], row, strict=False):
            yield Passage(text, [*labels, Label(title)], "cell")


def _starts_anew(line: str, following: Token) -> bool:
    """Whether the next line is an item of its own, and not the rest of this one."""
    if following.type == "strong_open":
        return not line[-1:].islower()
    word = re.match(r"[A-Z][a-z]+\b", following.content) if following.type == "text" else None
    is_opener = word is not None and word[0].lower() in _OPENERS and not line.endswith((",", "."))
    is_unfinished = line.rpartition(" ")[2] in _UNFINISHED
    return (is_opener and not is_unfinished) or bool(_OWN_LINE.match(following.content))


def _lines(block: SyntaxTreeNode) -> list[str]:
    """Its words, with wrapped lines joined. What is struck through is left out."""
    lines, struck = [""], 0
    tokens = [token for inline in block.children if inline.token for token in inline.token.children or ()]
    tokens = [token for token in tokens if token.type != "text" or token.content]
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        tag = _TAG.match(token.content) if token.type == "html_inline" else None
        if token.type in ("s_open", "s_close"):
            struck += token.nesting
        elif tag and tag[1] in _STRIKING_TAGS:
            struck += -1 if token.content.startswith("</") else 1
        elif struck > 0:
            continue
        elif token.type in ("softbreak", "hardbreak"):
            if following and _starts_anew(lines[-1], following):
                lines.append("")
            elif lines[-1][-1:] < "\u2e80":  # Chinese and Japanese wrap without a space.
                lines[-1] += " "
        elif token.type == "code_inline":
            lines[-1] += f"`{token.content}`"
        elif token.type == "text" or (tag and tag[1] not in _FORMATTING_TAGS):
            lines[-1] += token.content
        elif token.markup == "__" and re.search(r"__\w+__[./]", block.children[0].content):
            lines[-1] += token.markup  # As in __init__.py
    tidied = (_CHECKBOX.sub("", " ".join(line.split())).lstrip("•·– ") for line in lines)
    return [line for line in tidied if line]
