"""Measures redaction on model-written key formats, ordinary texts with secrets, and harmless look-alikes.

A set is a file of templates, which are filled with random characters at run time, so the repository holds
nothing shaped like a key. `<b62:40>` stands for 40 letters and digits, and «…» marks what must not survive.
In `ordinary/`, a line is a text, ⏎ is a line break, and `<pw>` is a password such as a person makes up.

Each text is filled 20 times, and a secret counts as stored if six of its characters survive in a row. A key
format counts only if all of its samples come out right. The redactor was fitted to every set but `unseen`.
"""

import argparse
import base64
import random
import re
import string
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from agent_recall_core.api import redact

SETS = Path(__file__).parent / "data" / "redaction"
SAMPLES = 20
LEAK = 8
"""A secret has leaked if this many of its random characters survive in a row."""

_B62 = string.ascii_letters + string.digits
_ALPHABETS = {
    "b62": _B62,
    "b64": _B62 + "+/",
    "url": _B62 + "-_",
    "hex": "0123456789abcdef",
    "HEX": "0123456789ABCDEF",
    "low": string.ascii_lowercase + string.digits,
    "UP": string.ascii_uppercase + string.digits,
    "B32": string.ascii_uppercase + "234567",
    "abc": string.ascii_lowercase,
    "num": string.digits,
    "pw": _B62 + "!@#%^*-_+",
}
_WORDS = """heron fjord pepper maple tiger sunshine dragon winter coffee purple monkey falcon river garden
    copper wizard banana orbit velvet hunter summer rocket silver thunder marble
    spring super island cobalt lantern""".split()  # noqa: SIM905
_PASSWORDS = (
    "<Word>_<num:2><abc:1>",
    "<Word>#<num:2><abc:1>",
    "<Word>20<num:2>!",
    "<Word>@<num:3>",
    "<Word><Word><num:2>",
    "<Word>-<Word>-<num:2>",
    "<word><num:3>",
    "<word><num:1>",
    "<word>_<num:4>",
    "<Word>!<word><num:1>",
    "<abc:1>3<abc:2>0<Word>$",
    "<b62:9><num:1>",
    "<b62:3>%<num:1><b62:4>^<b62:5>",
)
_FIELD = re.compile(r"<(\w+):(\d+)>")
_SECRET = re.compile(r"«(.*?)»", re.DOTALL)
# A bare key is tried in each of these, none of which names it as a secret.
_SETTINGS = ("%s", "try it with %s and tell me", 'client = Client("%s")', "用这个%s试试", "- `%s`.")


@dataclass(frozen=True)
class Score:
    total: int
    failed: list[str]

    def __str__(self) -> str:
        return f"{self.total - len(self.failed)} of {self.total}"


def fill(template: str, chance: random.Random, drawn: list[str]) -> str:
    """The template with its fields filled. Each value is added to `drawn`."""

    def draw(field: re.Match[str]) -> str:
        kind, length = field[1], int(field[2])
        if kind in ("dashes", "spaces"):  # A scanner would take a key's header for a key.
            return ("-" if kind == "dashes" else " ") * length
        if kind == "json":
            claims = f'{{"sub":"{"".join(chance.choices(_B62, k=length))}"}}'
            drawn.append(base64.urlsafe_b64encode(claims.encode()).decode().rstrip("="))
        else:
            drawn.append("".join(chance.choices(_ALPHABETS[kind], k=length)))
        return drawn[-1]

    return _FIELD.sub(draw, template.replace("<uuid>", "<hex:8>-<hex:4>-4<hex:3>-a<hex:3>-<hex:12>"))


def samples(template: str) -> Iterator[tuple[str, list[str]]]:
    """Texts made from a template, each with the random parts of its secrets."""
    chance = random.Random(template)
    for _ in range(SAMPLES):
        secrets: list[str] = []
        parts = enumerate(_SECRET.split(template))
        yield "".join(fill(part, chance, secrets if odd % 2 else []) for odd, part in parts), secrets


def ordinary_samples(template: str) -> Iterator[tuple[str, list[str]]]:
    """Texts made from a line of an ordinary set, each with its secrets."""
    chance = random.Random(template)
    for _ in range(SAMPLES if "«" in template else 1):
        text = template.replace("⏎", "\n").replace("<words>", "<word>" * chance.choice((2, 3)))
        text = text.replace("<phrase>", "<word>-<word>-<word>")
        text = re.sub("<pw>", lambda _: chance.choice(_PASSWORDS), text)
        text = re.sub("<word>", lambda _: chance.choice(_WORDS), text)
        text = re.sub("<Word>", lambda _: chance.choice(_WORDS).title(), text)
        text = fill(text, chance, [])
        yield _SECRET.sub(r"\1", text), _SECRET.findall(text)


def has_leaked(secret: str, clean: str) -> bool:
    size = min(len(secret), 6)
    return any(secret[start : start + size] in clean for start in range(len(secret) - size + 1))


def measure_ordinary(path: Path) -> dict[str, Score]:
    """Each sample counts by itself."""
    lines = path.read_text(encoding="utf-8").splitlines()
    texts = [sample for line in lines for sample in ordinary_samples(line)]
    secret = [(text, secrets) for text, secrets in texts if secrets]
    harmless = [text for text, secrets in texts if not secrets]
    stored = [text for text, secrets in secret if any(has_leaked(each, redact(text)) for each in secrets)]
    changed = [text for text in harmless if redact(text) != text]
    return {"secret": Score(len(secret), stored), "harmless": Score(len(harmless), changed)}


def is_removed(template: str) -> bool:
    for text, secrets in samples(template):
        clean = redact(text)
        if any(
            each[start : start + LEAK] in clean for each in secrets for start in range(len(each) - LEAK + 1)
        ):
            return False
    return True


def is_removed_anywhere(key: str) -> bool:
    return all(is_removed(setting % f"«{key}»") for setting in _SETTINGS)


def is_kept(template: str) -> bool:
    return all(redact(text) == text for text, _ in samples(template))


def measure(path: Path) -> dict[str, Score]:
    """A format counts only if every one of its samples comes out right."""
    templates = tomllib.loads(path.read_text(encoding="utf-8"))
    checks: dict[str, Callable[[str], bool]] = {
        "bare": is_removed_anywhere,
        "named": is_removed,
        "harmless": is_kept,
    }
    return {
        group: Score(
            len(templates[group]), [name for name, each in templates[group].items() if not check(each)]
        )
        for group, check in checks.items()
        if group in templates
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    every_set = [*sorted(SETS.glob("ordinary/*.txt")), *sorted(SETS.glob("*.toml"))]
    parser.add_argument("sets", nargs="*", type=Path, default=every_set)
    parser.add_argument("--mistakes", action="store_true", help="List them. A set is then no longer unseen.")
    options = parser.parse_args()
    for path in options.sets:
        scores = measure_ordinary(path) if path.suffix == ".txt" else measure(path)
        print(f"{path.name}: " + ", ".join(f"{group} {score}" for group, score in scores.items()))
        for group, score in scores.items() if options.mistakes else ():
            print(*(f"  {group}: {mistake!r}\n" for mistake in score.failed), sep="", end="")


if __name__ == "__main__":
    main()
