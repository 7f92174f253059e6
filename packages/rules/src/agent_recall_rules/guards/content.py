"""Finds banned text, code and imports in what a call adds to a file."""

import re
from collections import Counter
from functools import lru_cache

from agent_recall_rules.guards import regex
from agent_recall_rules.guards.effect import FileEffect

_LOWERED = "<lowered-coverage>"
# Text that no literal can describe. Each is compiled only when a guard names it.
TEXT_CLASSES = {
    "<emoji>": "[\U0001f300-\U0001faff\u2600-\u27bf\u2b50]",
    "<chinese>": "[\u4e00-\u9fff]",
    "<chinese-comment>": r"(?m)(?:#|//|/\*|^ *+\*)[^\n\u4e00-\u9fff]{0,200}+[\u4e00-\u9fff]",
    "<non-ascii>": "[^\x00-\x7f]",
    "<tab-indent>": r"(?m)^\t",
    "<space-indent>": r"(?m)^  ++[^\s*]",
    "<hex-color>": r"""[:=(\['" ]#(?:[0-9a-fA-F]{6}|[0-9a-fA-F]{3}(?=[;'"\]]))\b""",
    "<swallowed-error>": r"except\b[^:\n]{0,80}:\s{1,80}pass\b|catch ?(?:\(\w{0,40}\))? ?\{\s{0,80}\}",
    "<comment>": r"(?m)^[ \t]*+(?:# |// |/\* )",
    "<stored-token>": r"(?i)localStorage\.setItem\([^,\n]{0,40}(?:token|jwt|auth)",
    "<docstring>": r'(?m)^[ \t]*+"""\w',
    "<doc-comment>": r"/\*\*\s",
    "<todo>": r"(?<![\w.])(?:TODO|FIXME)\b",
    "<nested-import>": r"(?m)^[ \t]++(?:from [\w.]++ )?import \w",
    "<logged-secret>": r"(?i)\blog\w{0,4}\.\w{3,9}\([^\n]{0,200}?"
    r"[,{(] ?\w{0,20}(?:password|token|secret) ?[,})=]",
    "<crlf>": "\r\n",
    "<trailing-space>": r"(?m)\S[ \t]++$",
    "<semicolon>": r"(?m);$",
    "<loose-equality>": r" [=!]= (?!null)",
    "<non-null>": r"[\w)\]]!(?:[.;,)\[]|(?m:$))",
    "<pixels>": r"\b(?![01]px)\d{1,4}px\b",
    "<wildcard-import>": r"(?m)import \*(?! as)|^import [\w.]{1,200}\.\*|^use [\w:]{1,200}::\*",
    "<mutable-default>": r"def \w{1,80}\([^)]{0,400}?= ?(?:\[\]|\{\})",
    "<commented-code>": r"(?m)^[ \t]*+(?:#|//) ?"
    r"(?:(?:const|let|def|import) \w.{0,200}[=(:'\"]|[\w.]++(?:\(| = ))",
    "<locking-index>": r"(?i)\bcreate ++(?:unique ++)?index ++(?!concurrently)\w+",
    "<naive-timestamp>": r"(?i)\w ++timestamp\b(?!(?:\(\d\))? ++with time zone)",
    "<action-tag>": r"uses: *+[\w./-]{1,200}@(?![0-9a-f]{40})\S+",
    _LOWERED: r"(?:fail_under|lines|branches|functions|statements)\W{1,4}(\d{1,3})\b",
    "<version>": r"""(?m)(?:^version ?=|"version":) ?"[^"\n]{1,40}\"""",
    "<secret>": r"\b(?:sk[-_][\w-]{16}|AKIA[0-9A-Z]{12}|gh[pos]_\w{16}|xox[bp]-\w)"
    r"|BEGIN [A-Z ]{0,12}PRIVATE KEY"
    r"""|(?i:api_?key|secret|password|token)['"]? ?[:=] ?['"][\w+/=!@#-]{12,200}['"]""",
}
_PROSE = (".md", ".mdx", ".rst", ".txt", ".adoc")
_HASH_COMMENTS = (".py", ".rb", ".sh", ".yml", ".yaml", ".toml", ".ipynb", ".ex", ".exs", ".r", "file")
_STRINGS = r'''(")""(?s:.*?)(?:"""|\Z)|(")(?:[^"\\\n]|\\.)*+"?|(?<!\w)([fbr]{0,2}')(?:[^'\\\n]|\\.)*+'?'''
_IMPORT = (
    r"""(?m)(?:\bfrom|\bimport|\brequire|^\s{0,8}gem)[ (]{0,2}['"]([^'"\n]{1,200})['"]"""
    r"|^[ \t]*+(?:from ([\w.]++) import \(?([\w, ]*+)"
    r"|(?:import|use|using)(?: static)? ([\w.:, ]++)(?![{*'\"]))"
    r"""|^\t(?:\w++ )?"([\w./-]++)"$|^#include [<"]([\w./]++)"""
)
_DEPENDENCY = r"""(?m)^[ \t]*+['"]?([@\w./-]++)(?:['"]?(?:: ?"[\^~\d*l]| ?[=~><]=?|,?$)|\[)"""
_OWNERS = ("com.", "org.", "io.", "io/", "github.com/", "gorm.io/", "golang.org/", "go.uber.org/")
_MANIFESTS = ("package.json", "pyproject.toml", "cargo.toml", "pipfile", "requirements")


def holds(entries: list[str], text: str) -> bool:
    """Whether one entry holds for a message, a reply or a call's arguments. Literals match in any case."""
    return any(_holds(entry, text) for entry in entries)


def _holds(entry: str, text: str) -> bool:
    if regex.is_pattern(entry):
        return regex.occurs(entry, text) != entry.startswith(regex.ABSENT)
    if entry in TEXT_CLASSES:
        return count(entry, text) > 0
    # Here `prod` is found in `PROD_URL`.
    return count(entry.lower(), text.lower(), joiners="") > 0


def adds_text(effect: FileEffect, entries: list[str], *, code_only: bool = False) -> bool:
    """Whether one entry holds for what the call adds. `code_only` skips comments, strings and documents."""
    if code_only and effect.location.path.lower().endswith(_PROSE):
        return False
    return any(_adds(entry, effect, code_only) for entry in entries)


def complies(effect: FileEffect, entries: list[str], *, code_only: bool = False) -> bool:
    """Whether the call takes out what is banned, or writes a file with what is required."""
    undone = FileEffect("edit", effect.location, new=effect.old, old=effect.new)
    return any(
        effect.kind == "write" and regex.occurs(entry, effect.new)
        if entry.startswith(regex.ABSENT)
        else bool(undone.new) and adds_text(undone, [entry], code_only=code_only)
        for entry in entries
    )


def _adds(entry: str, effect: FileEffect, code_only: bool) -> bool:
    if entry.startswith(regex.ABSENT):
        return _leaves_out(entry, effect, code_only)
    if not effect.new:
        return False
    if entry.startswith(regex.PRESENT):
        return _adds_match(entry, effect, code_only)
    if entry in TEXT_CLASSES and not code_only:
        return _adds_member(entry, effect)
    if not count(entry, effect.new):
        return False
    before, after = _versions(entry, effect, code_only) if code_only else (effect.old, effect.new)
    return count(entry, after) > count(entry, before)


def _adds_member(name: str, effect: FileEffect) -> bool:
    # One member of a class put in place of another is new too, as a changed version is.
    found = re.findall(TEXT_CLASSES[name], effect.new)
    before = re.findall(TEXT_CLASSES[name], effect.old) if found else []
    if name == _LOWERED:
        return any(int(new) < int(old) for new, old in zip(found, before, strict=False))
    return len(found) > len(before) or not set(found) <= set(before)


def _adds_match(entry: str, effect: FileEffect, code_only: bool) -> bool:
    if not regex.occurs(entry, effect.result):
        return False
    # A match that is only indented anew is kept, not added.
    before, after = (
        Counter(b" ".join(match.split()) for match in regex.find_all(entry, text))
        for text in _versions(entry, effect, code_only)
    )
    return bool(after - before)


def _leaves_out(entry: str, effect: FileEffect, code_only: bool) -> bool:
    """A file is written without the pattern, or an edit takes its last match away."""
    if effect.is_partial or effect.kind not in ("write", "edit") or not (effect.new or effect.kind == "edit"):
        return False
    before, after = _versions(entry, effect, code_only)
    if regex.occurs(entry, after):
        return False
    if effect.kind == "write" or effect.whole_file:
        return effect.kind == "write" or regex.occurs(entry, before)
    removed = len(regex.find_all(entry, before))
    return removed > 0 and removed >= len(regex.find_all(entry, effect.on_disk))


def _versions(entry: str, effect: FileEffect, code_only: bool) -> tuple[str, str]:
    """The text before and after the call: the whole file where it is known, since an edit may cut a line."""
    before, after = effect.whole_file or (effect.old, effect.new)
    if not code_only:
        return before, after
    hash_comments = effect.location.path.lower().endswith(_HASH_COMMENTS)
    # A pattern that holds a quote is about a string, as in `require\("fs"\)`.
    strings = regex.is_pattern(entry) and ("'" in entry or '"' in entry)
    return _code_only(before, hash_comments, strings), _code_only(after, hash_comments, strings)


def adds_import(effect: FileEffect, libraries: list[str]) -> bool:
    present = [library for library in libraries if library.rpartition(".")[2] in effect.new]
    path = effect.location.path.lower()
    is_manifest = path.rpartition("/")[2].startswith(_MANIFESTS)
    if not present or (path.endswith(_PROSE) and not is_manifest):
        return False
    new, old = (_imported(text, is_manifest) for text in (effect.new, effect.old))
    return any(_includes(new, library) and not _includes(old, library) for library in present)


def count(literal: str, text: str, joiners: str = "_") -> int:
    """Occurrences that are not part of a longer word."""
    if literal in TEXT_CLASSES:
        return len(re.findall(TEXT_CLASSES[literal], text))
    found, start = 0, text.find(literal)
    while start >= 0:
        end = start + len(literal)
        is_glued = _joins(literal[0], text[start - 1 : start], joiners) or _joins(
            literal[-1], text[end : end + 1], joiners
        )
        found += not is_glued
        start = text.find(literal, end)
    return found


def _joins(edge: str, neighbour: str, joiners: str) -> bool:
    both = edge + neighbour
    return (
        len(both) == 2 and both.isascii() and edge.isalnum() and (neighbour.isalnum() or neighbour in joiners)
    )


@lru_cache(maxsize=8)
def _code_only(text: str, hash_comments: bool, keep_strings: bool) -> str:
    def replace(found: re.Match[str]) -> str:
        if keep_strings and (found[2] or found[3]):
            return found[0]
        # An opening quote stays, so that `require("` can still be named.
        return found[1] or found[2] or found[3] or ""

    comments = r"#.*" if hash_comments else r"(?<!:)//.*|/\*(?s:.*?)(?:\*/|\Z)|(?m:^ *+(?:\*|--|#) .*)"
    return re.sub(f"{_STRINGS}|{comments}", replace, text)


@lru_cache(maxsize=4)
def _imported(text: str, is_manifest: bool) -> frozenset[str]:
    if is_manifest:
        return frozenset(re.findall(_DEPENDENCY, text))
    code = "\n".join(line for line in text.splitlines() if not line.lstrip().startswith(("//", "# ", "* ")))
    names: set[str] = set()
    for quoted, module, members, listed, grouped, header in re.findall(_IMPORT, code):
        names.update((quoted, module, grouped, header))
        names.update(f"{module[:200]}.{member.split()[0]}" for member in members.split(",") if member.strip())
        names.update(name.split()[0] for name in listed.split(",") if name.strip())
    return frozenset(name.removeprefix("node:") for name in names)


def _includes(names: frozenset[str], library: str) -> bool:
    below = (f"{library}/", f"{library}.", f"{library}::", f"@{library}/")
    # Go and Java put the library after its owner's domain.
    owned = [f"{name}/".replace(".", "/") for name in names if name.startswith(_OWNERS)]
    # A folder of the project's own is reached by a relative path, or through the module's name.
    owned += [f"/{name}/" for name in names if "/" in library]
    return any(name == library or name.startswith(below) for name in names) or any(
        f"/{library.strip('/')}/" in name for name in owned
    )
