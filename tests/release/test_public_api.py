"""Names, signatures, flags and tool schemas change only on purpose."""

import json
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

script = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "public_api.py")))
BEFORE = {"recall": {"query": "required #1 str", "limit": "#2 int = 10"}}


def test_the_public_api_is_as_in_the_snapshot():
    breaks, additions = script.compare(json.loads(script.SNAPSHOT.read_text("utf-8")), script.surface())
    report = []
    if breaks:
        report += ["BREAKING. Undo these, or tell users in CHANGELOG.md:", *breaks, ""]
    if additions:
        report += ["Added, which breaks nobody:", *additions, ""]
    if report:
        pytest.fail("\n".join([*report, "To accept, run `nox -s generate`."]), pytrace=False)


@pytest.mark.parametrize(
    ("after", "breaks", "additions"),
    [
        (BEFORE, 0, 0),
        ({}, 1, 0),
        ({**BEFORE, "forget": {"id": "required #1 str"}}, 0, 1),
        ({"recall": {"query": "required #1 str"}}, 1, 0),
        ({"recall": {**BEFORE["recall"], "limit": "#2 int = 5"}}, 1, 0),
        ({"recall": {**BEFORE["recall"], "since": "str = ''"}}, 0, 1),
        ({"recall": {**BEFORE["recall"], "since": "required str"}}, 1, 0),
    ],
)
def test_a_break_is_told_from_an_addition(after, breaks, additions):
    assert tuple(map(len, script.compare(BEFORE, after))) == (breaks, additions)
