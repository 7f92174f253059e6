"""Settings files as plain values, and back to a text that keeps its comments."""

import io
import json
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from agent_recall_cli.setup import json_text


class Syntax(NamedTuple):
    title: str
    load: Callable[[str], Any]
    """Raises ValueError."""
    rewrite: Callable[[str, Any], str]
    comments: Callable[[str], list[str]]


def _rewrite_toml(text: str, wanted: Any) -> str:
    import tomlkit

    document = tomlkit.parse(text)
    _update(document, tomllib.loads(text), wanted)
    return _with_comments_of(text, tomlkit.dumps(document))


def _load_yaml(text: str) -> Any:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        value = YAML(typ="safe", pure=True).load(text)
    except YAMLError as error:
        raise ValueError(" ".join(str(getattr(error, "problem", None) or error).split())) from None
    return {} if value is None else value


def _rewrite_yaml(text: str, wanted: Any) -> str:
    from ruamel.yaml import YAML

    def dump(document: Any) -> str:
        yaml.dump(document, written := io.StringIO())
        return written.getvalue()

    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 4096
    step = _indent_of(r"[^\s#-]", text, 2)
    dash = _indent_of("- ", text, step)
    yaml.indent(mapping=step, sequence=dash + 2, offset=dash)
    document = yaml.load(text)
    if document is None:
        return (text.rstrip() + "\n").lstrip() + dump(wanted)
    yaml.explicit_start = bool(re.search(r"^---", text, re.MULTILINE))
    unchanged = dump(document)
    _update(document, _load_yaml(text), wanted)
    changed = dump(document)
    with suppress(ValueError):
        if _load_yaml(respelt := _as_it_was_spelt(text, unchanged, changed)) == wanted:
            changed = respelt
    return _with_comments_of(text, changed)


def _as_it_was_spelt(original: str, unchanged: str, changed: str) -> str:
    """The library has its own way to write `~` or `True`. Raises ValueError if it also moves lines."""
    pairs = list(zip(unchanged.splitlines(), original.splitlines(), strict=True))
    lines = changed.splitlines()
    matcher = SequenceMatcher(None, [line for line, _ in pairs], list(lines), autojunk=False)
    for old, new, size in matcher.get_matching_blocks():
        lines[new : new + size] = [line for _, line in pairs[old : old + size]]
    return "\n".join([*lines, ""])


def _indent_of(start: str, text: str, usual: int) -> int:
    """How much further in than its key a YAML text puts the first nested line that starts so."""
    gap = r"(?:[ \t]*(?:#.*)?\n)+"
    nested = re.finditer(rf"^( *)\w[^\n:]*:(?={gap}\1( *){start})", text, re.MULTILINE)
    return next((len(found[2]) for found in nested if found[2] or start == "- "), usual)


def _update(document: Any, old: Any, new: Any) -> None:
    """Turn a library's document that holds `old` into one that holds `new`, touching only what differs."""
    if isinstance(new, dict):
        places = [(key, key) for key in new if key in old]
        gone = [key for key in old if key not in new]
    else:
        staying = json_text.survivors(old, new)
        places = [(place, index) for index, place in enumerate(staying)]
        gone = [place for place in reversed(range(len(old))) if place not in staying]
    for before, after in places:
        if old[before] == new[after]:
            continue
        if old[before] and isinstance(new[after], dict | list) and type(old[before]) is type(new[after]):
            _update(document[before], old[before], new[after])
        else:
            document[before] = new[after]
    for place in gone:
        del document[place]
    if isinstance(new, dict):
        document.update({key: value for key, value in new.items() if key not in old})
    else:
        document.extend(new[len(places) :])


def _hash_comments(text: str) -> list[str]:
    return re.findall(r"(?:^|(?<=\s))#.*", text, re.MULTILINE)


def _with_comments_of(old: str, new: str) -> str:
    """Both libraries count a comment to the entry above it, and would drop it with that entry."""
    old_lines, lines = old.splitlines(), new.splitlines()
    for place, line in enumerate(old_lines):
        for lost in (comment for comment in _hash_comments(line) if comment not in new):
            following = (
                later for later in old_lines[place + 1 :] if later.strip() and lines.count(later) == 1
            )
            anchor = next(following, None)
            lines.insert(lines.index(anchor) if anchor else len(lines), lost)
    return "\n".join([*lines, ""]) if lines else ""


SYNTAXES = {
    "json": Syntax("JSON", lambda text: json.loads(text.strip() or "{}"), json_text.rewrite, lambda _: []),
    "json5": Syntax("JSON", json_text.load, json_text.rewrite, json_text.comments),
    "toml": Syntax("TOML", tomllib.loads, _rewrite_toml, _hash_comments),
    "yaml": Syntax("YAML", _load_yaml, _rewrite_yaml, _hash_comments),
}
