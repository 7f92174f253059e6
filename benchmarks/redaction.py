"""Measures redaction on model-written key formats and harmless look-alikes.

A set is a file of templates, which are filled with random characters at run time, so the repository holds
nothing shaped like a key. `<b62:40>` stands for 40 letters and digits, and «…» marks what must not survive.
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
        if kind == "dashes":
            return "-" * length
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
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=Path, default=sorted(SETS.glob("*.toml")))
    scores = {path.stem: measure(path) for path in parser.parse_args().sets}
    print("| Set | Bare keys removed | Secrets in context removed | Look-alikes kept |\n|---|--:|--:|--:|")
    for name, groups in scores.items():
        print(f"| {name} | {' | '.join(map(str, groups.values()))} |")
    for name, groups in scores.items():
        for group, score in groups.items():
            if score.failed:
                print(f"\nWrong in {name}, {group}: {', '.join(score.failed)}")


if __name__ == "__main__":
    main()
