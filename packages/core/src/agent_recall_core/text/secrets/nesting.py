"""Values that stand apart from their name in JSON, YAML or XML: below it, or in a field beside it."""

import re

from agent_recall_core.text.secrets.mention import Candidate, Mention, Value
from agent_recall_core.text.secrets.names import LINKED, LITERAL, NEARBY, STATED

_MOST_LINES = 100
_LONGEST_BLOCK = 8000
_VALUE_FIELD = r"""(?i)(?:value|\bdefault)\\?["']?[ \t]*[:=>][ \t]*(?:[|>][+-]?\n\s*)?|^</key>\s*<string>"""
_NAME_FIELD = (
    r"""(?i)(?:name|key|variable|label|field|id)\\?["']?[ \t]*[:=> ][ \t]*\\?["']?(?:[\w./]*|\w+ )\Z"""
)
_RECORD_END = r"""(?i)\}|/>|\n\s*- |\n\n|\b(?:name|key)\\?["']?[ \t]*[:=]"""


def value_beside(name: Mention) -> list[Candidate]:
    """As in `{"name": "DB_PASSWORD", "value": "…"}`, in either order."""
    label = re.search(_NAME_FIELD, name.before[-60:])
    if not label:
        return []
    if found := _value_field(name.text, name.end):
        return found
    opening = max(name.before.rfind("{"), name.before.rfind("- "), name.before.rfind("<"))
    is_same_record = opening >= 0 and "}" not in name.before[opening:]
    return _value_field(name.text, name.start - len(name.before) + opening) if is_same_record else []


def values_under(name: Mention, position: int) -> list[Candidate]:
    """What a name holds whose value opens at `position`, with a bracket, a block's sign or a new line."""
    text = name.text
    if text.startswith("{", position):
        return _value_field(text, position) or [Value(text, position).tied(LINKED)]
    if text.startswith("[", position):
        items = re.finditer(r"""["']([^"'\s]+)["']""", text[position : position + 1000].partition("]")[0])
        return [(position + item.start(1), position + item.end(1), LINKED) for item in items]
    lines = _lines_under(name, position)
    if lines and text.startswith(("|", ">"), position):
        is_text = " " in text[lines[0][0] : lines[0][1]]
        return [(lines[0][0], lines[-1][1], STATED if is_text else LITERAL)]
    if not lines and name.after.startswith((":", "：")):
        return _alone_on_next_line(text, position)
    return [_child(text, start, end) for start, end in lines]


def manifest_values(name: Mention) -> list[Candidate]:
    """The values of a Kubernetes Secret, whatever their keys. The name is that in `kind: Secret`."""
    document = name.text[name.end : name.end + _LONGEST_BLOCK].partition("\n---")[0].partition("kind:")[0]
    found = []
    for field in re.finditer(r"(?m)^ *(data|stringData):$", document):
        start, end = (name.end + position for position in field.span(1))
        for line in _lines_under(Mention(name.text, start, end, name.kind), end):
            found.append((*_child(name.text, *line)[:2], LINKED))
    return found


def _value_field(text: str, start: int) -> list[Candidate]:
    record = re.split(_RECORD_END, text[start : start + 300], maxsplit=1)[0]
    field = re.search(_VALUE_FIELD, record)
    if not field:
        return []
    value = Value(text, start + field.end())
    return [value.tied(LITERAL if value.is_quoted or not value.rest.strip() else LINKED)]


def _lines_under(name: Mention, position: int) -> list[tuple[int, int]]:
    """Where the text of each line is that is indented further than the name, or is an item of its list."""
    lead = name.before.rpartition("\n")[2]
    column = len(lead) - len(lead.lstrip(" \t-"))
    head, *following = name.text[position : position + _LONGEST_BLOCK].split("\n", _MOST_LINES)
    lines, start = [], position + len(head) + 1
    for line in following[: _MOST_LINES - 1]:
        indent = len(line) - len(line.lstrip())
        if line.strip():
            if indent < column or (indent == column and not line.startswith("- ", indent)):
                break
            lines.append((start + indent, start + len(line.rstrip())))
        elif not head.strip():  # Only a block goes on after an empty line.
            break
        start += len(line) + 1
    return lines


def _child(text: str, start: int, end: int) -> Candidate:
    lead = re.match(r"(?:- )?(?:(?P<key>[\w.-]+): +)?", text[start:end])
    assert lead
    value = Value(text, start + lead.end())
    if value.rest.strip():
        return value.tied(NEARBY)
    if lead["key"]:
        return value.tied(STATED if lead["key"] in ("value", "default") else NEARBY)
    return value.tied(LINKED if lead[0] else STATED)


def _alone_on_next_line(text: str, position: int) -> list[Candidate]:
    """People end a sentence with a colon and paste the value below, often in a code block."""
    gap = re.match(r"\s+(?:```\w*\s+)?", text[position : position + 40])
    value = Value(text, position + gap.end()) if gap else None
    if value and not value.rest.strip() and "=" not in value.text.rstrip("="):
        return [value.tied(LINKED)]
    return []
