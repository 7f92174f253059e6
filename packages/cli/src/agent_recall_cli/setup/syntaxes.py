"""Settings files as plain values, and back to a text that keeps its comments."""

import io
import json
import re
import tomllib
from collections.abc import Callable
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

    yaml, written = YAML(), io.StringIO()
    yaml.preserve_quotes, yaml.width = True, 4096
    yaml.explicit_start = bool(re.search(r"^---", text, re.MULTILINE))
    yaml.representer.add_representer(
        type(None),
        lambda writer, _: writer.represent_scalar("tag:yaml.org,2002:null", "null" * ("null" in text)),
    )
    step = _indent_of(r"[^\s#-]", text, 2)
    dash = _indent_of("- ", text, step)
    yaml.indent(mapping=step, sequence=dash + 2, offset=dash)
    document = yaml.load(text)
    if document is None:
        written.write(text.rstrip() + "\n" if text.strip() else "")
        document, yaml.explicit_start = {}, False
    _update(document, _load_yaml(text), wanted)
    yaml.dump(document, written)
    return _with_comments_of(text, written.getvalue())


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
    lost = [comment for comment in _hash_comments(old) if comment not in new]
    return "\n".join([new.rstrip("\n"), *lost, ""]) if lost else new


SYNTAXES = {
    "json": Syntax("JSON", lambda text: json.loads(text.strip() or "{}"), json_text.rewrite, lambda _: []),
    "json5": Syntax("JSON", json_text.load, json_text.rewrite, json_text.comments),
    "toml": Syntax("TOML", tomllib.loads, _rewrite_toml, _hash_comments),
    "yaml": Syntax("YAML", _load_yaml, _rewrite_yaml, _hash_comments),
}
