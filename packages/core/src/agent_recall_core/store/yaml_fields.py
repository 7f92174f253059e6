"""Reads the YAML that people write, with no guessing of types.

A value is text unless JSON would write it just so: `3`, `0.5` and `true` are what they seem, and `01234`,
`1.10`, `12:30`, `no` and dates stay as they were typed.
"""

import json
import re
from typing import Any

import yaml
from frontmatter.default_handlers import SafeLoader, YAMLHandler

MAX_YAML = 100_000
_MAX_ALIASES = 10
_NULLS = ("", "~", "null")
_JSON_SCALAR = re.compile(r"true|false|-?[0-9][0-9.e+-]{0,30}")
_QUOTING = "Put a value in single quotes if it starts with ! or *, or holds a backslash or a colon"
# JSON writes an emoji as two escapes, which YAML refuses.
_ESCAPE = re.compile(r"\\\\|(\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})")
# In a guard's pattern, YAML would take `\b` for a backspace, refuse `\d`, and read `!re:` as a tag.
_QUOTED_PATTERN = re.compile(r'(?:(?<=[:,-] )|(?<=\[))"!?re:(?:[^"\\\n]|\\.)*+"')
_BARE_PATTERN = re.compile(r"(?m)^( *(?:- +|(?:- )?\w+: +))(!re:\S*+(?: ++[^\s#]\S*+)*+)")

_Found = tuple[str, Any, int, int]


class _Loader(SafeLoader):  # type: ignore[misc, valid-type]
    """Loads a mapping as its fields, each with its place in the text. A name may stand twice."""

    def get_single_data(self) -> list[_Found] | None:
        root = self.get_single_node()
        if root is None:
            return []
        if not isinstance(root, yaml.MappingNode):
            return None
        return [(_name(key), _value(node), key.start_mark.index, _end(node)) for key, node in root.value]


def read(source: str, max_depth: int) -> list[_Found] | None:
    """Each field's name, value, start and end; None if the text is no mapping. Raises ValueError."""
    if len(source) > MAX_YAML:
        if re.match(r"[\w-]+:\s", source):
            raise ValueError(f"its front matter is longer than {MAX_YAML:,} characters")
        return None
    valid = _as_valid_yaml(source)
    try:
        _check_size(valid, max_depth)
        found = YAMLHandler().load(valid, Loader=_Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 2 if error.problem_mark else 1
        cause = f"line {line}: {error.problem}"
        raise ValueError(f"its front matter is not valid YAML ({cause}). {_QUOTING}") from None
    except (yaml.YAMLError, RecursionError) as error:
        raise ValueError(f"its front matter is not valid YAML ({type(error).__name__})") from None
    return found and [_placed(field, valid, source) for field in found]


def _as_valid_yaml(source: str) -> str:
    """With the same lines, so that places in it can be found in the source."""
    source = _ESCAPE.sub(lambda match: json.loads(f'"{match[1]}"') if match[1] else match[0], source)
    source = _QUOTED_PATTERN.sub(lambda match: re.sub(r"\\(.)", _pattern_escape, match[0]), source)
    return _BARE_PATTERN.sub(lambda match: match[1] + json.dumps(match[2], ensure_ascii=False), source)


def _pattern_escape(match: re.Match[str]) -> str:
    return match[0] if match[1] in '\\"nrtfu' else f"\\{match[0]}"


def _placed(field: _Found, valid: str, source: str) -> _Found:
    """With its place in the source, short of the line breaks that end a block of text."""
    name, value, start, end = field
    if end <= start:  # An alias, whose value stands where its anchor is.
        end = valid.index("\n", start)
    end = start + len(valid[start:end].rstrip())
    if valid == source:
        return name, value, start, end
    lines = source.split("\n")
    first, last = (valid.count("\n", 0, place) for place in (start, end))
    before, after = start - valid.rfind("\n", 0, start) - 1, valid.index("\n", end) - end
    start = sum(len(line) + 1 for line in lines[:first]) + before
    return name, value, start, len("\n".join(lines[: last + 1])) - after


def _name(node: yaml.Node) -> str:
    return str(node.value) if isinstance(node, yaml.ScalarNode) else json.dumps(_value(node))


def _value(node: yaml.Node) -> Any:
    if node.tag.startswith("!") and not node.value:
        raise yaml.MarkedYAMLError(problem=f"{node.tag} is read as a tag", problem_mark=node.start_mark)
    if isinstance(node, yaml.SequenceNode):
        return [_value(item) for item in node.value]
    if isinstance(node, yaml.ScalarNode):
        return node.value if node.style else _plain(node.value)
    mapping = {_name(key): _value(item) for key, item in node.value}
    inherited = mapping.pop("<<") if isinstance(mapping.get("<<"), dict) else {}
    return inherited | mapping


def _plain(text: str) -> Any:
    if text in _NULLS:
        return None
    try:
        value = json.loads(text) if _JSON_SCALAR.fullmatch(text) else text
    except ValueError:
        return text
    return value if json.dumps(value) == text else text


def _end(node: yaml.Node) -> int:
    """A block's own end lies past the comments that follow it, so take that of its last value."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return int(node.end_mark.index)


def _check_size(source: str, max_depth: int) -> None:
    depth = aliases = 0
    for event in yaml.parse(source, SafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        if depth > max_depth:
            raise ValueError(f"its front matter is nested more than {max_depth} deep")
        if aliases > _MAX_ALIASES:  # They can expand a few lines to gigabytes.
            raise ValueError(f"its front matter has more than {_MAX_ALIASES} YAML aliases")
