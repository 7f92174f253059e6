"""What `verify` found, as text, GitHub annotations or SARIF."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from agent_recall_core import __version__
from agent_recall_core.results import Result
from agent_recall_core.text.lines import count, one_line
from agent_recall_rules.team import FOLDER

_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _DATA | str.maketrans({":": "%3A", ",": "%2C"})


@dataclass(frozen=True)
class Violation:
    rule: str
    """The rule's id."""
    path: str | None
    line: int | None
    commit: str | None
    text: str
    """The rule's words, or what is wrong with its file."""

    @property
    def place(self) -> str:
        if self.path:
            return f"{self.path}:{self.line}" if self.line else self.path
        return f"commit {self.commit[:10]}" if self.commit else "the commit message"


@dataclass(frozen=True)
class Verified(Result):
    violations: list[Violation]
    unchecked: list[str]
    """The ids of the rules that a diff cannot show."""
    warnings: list[Violation] = field(default_factory=list)
    """Violations of guards that only warn or ask. A person may have said yes to them."""
    checked: list[str] = field(default_factory=list)
    is_empty: bool = False
    """Whether there was no change to check."""

    def card(self) -> str:
        lines = []
        for level, each in _by_level(self):
            label = "warning: " if level == "warning" else ""
            lines.append(f"{one_line(each.place, 500)}: {label}{one_line(each.text, 300)} [{each.rule}]")
        return "\n".join([*lines, self.summary()])

    def summary(self) -> str:
        if not self.checked and not self.unchecked and not self.violations:
            return f"The base has no rules in {FOLDER}/, so there was nothing to break."
        if self.is_empty and not self.violations:
            return "There is no change to check. `--base REF` checks all since an earlier commit."
        found = count(len(self.violations), "violation") if self.violations else "No violations"
        unseen = f" A diff cannot show: {', '.join(self.unchecked)}." if self.unchecked else ""
        return f"{found} of {count(len(self.checked), 'rule')}.{unseen}"

    def as_annotations(self) -> str:
        lines = []
        for level, each in _by_level(self):
            properties = {"file": each.path, "line": each.line, "title": f"Rule {each.rule}"}
            listed = ",".join(
                f"{key}={str(value).translate(_PROPERTY)}" for key, value in properties.items() if value
            )
            lines.append(f"::{level} {listed}::{_message(each).translate(_DATA)}")
        return "\n".join([*lines, self.summary()])

    def as_sarif(self) -> dict[str, Any]:
        found = _by_level(self)
        texts = {each.rule: one_line(each.text, 1000) for _, each in found}
        rules = [{"id": rule_id, "shortDescription": {"text": text}} for rule_id, text in texts.items()]
        results = [
            {
                "ruleId": each.rule,
                "level": level,
                "message": {"text": _message(each)},
                "locations": [_location(each)],
            }
            for level, each in found
        ]
        return {
            "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
            "version": "2.1.0",
            "runs": [
                {
                    "tool": {"driver": {"name": "AgentRecall", "version": __version__, "rules": rules}},
                    "results": results,
                    "properties": {"unchecked": self.unchecked},
                }
            ],
        }


def _by_level(verified: Verified) -> list[tuple[str, Violation]]:
    errors = [("error", each) for each in verified.violations]
    return [*errors, *(("warning", each) for each in verified.warnings)]


def _message(violation: Violation) -> str:
    text = one_line(violation.text, 1000)
    return text if violation.path else f"In {violation.place}: {text}"


def _location(violation: Violation) -> dict[str, Any]:
    """GitHub wants a file for every result, so a commit message's lies in the rules' folder."""
    uri = quote(violation.path or FOLDER, errors="surrogateescape")
    return {
        "physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": violation.line or 1}}
    }
