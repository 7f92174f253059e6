import json

import pytest

from support.programs import make_repository
from support.server import Server


@pytest.fixture
def server(repo, home):
    for folder, text in (("code/ferry", "Timetables are cached"), ("code/deep/er/tram", "Trams use sockets")):
        (make_repository(home / folder) / "CLAUDE.md").write_text(text, encoding="utf-8")
    (make_repository(home / "attic" / "barge") / "CLAUDE.md").write_text("Barges are slow", encoding="utf-8")
    with Server(full=True) as running:
        yield running


def imported(root):
    return {path.relative_to(root).parts[1] for path in root.glob("projects/*/palace/**/*.md")}


def test_a_scan_writes_nothing_and_its_answer_can_be_imported(server, root):
    found = server.call("bootstrap_scan", scan_dirs=["~/attic"])
    assert not imported(root)
    server.call("bootstrap_import", scan_result=found)
    assert imported(root) == {"ferry", "tram", "barge", "shop"}


def test_an_import_can_be_narrowed(server, root):
    server.call("bootstrap_import", item_types=["trajectory"])
    assert not imported(root)
    server.call("bootstrap_import", project_slugs=["tram"])
    assert imported(root) == {"tram"}


def test_the_depth_can_be_changed(server, home):
    assert "tram" not in server.call("bootstrap_scan", max_depth=1)
    (make_repository(home / "code/a/b/c/bus") / "CLAUDE.md").write_text("Buses", encoding="utf-8")
    assert "bus/" not in server.call("bootstrap_scan").replace("\\", "/")
    assert "bus/" in server.call("bootstrap_scan", max_depth=4).replace("\\", "/")


def test_a_path_in_the_scan_result_is_never_read(server, home, root):
    unscanned, scanned = str(home / "attic/barge/CLAUDE.md"), str(home / "code/ferry/CLAUDE.md")
    assert "names no source" in server.refusal("bootstrap_import", scan_result=json.dumps([unscanned]))
    server.call("bootstrap_import", scan_result={"items": [{"source": unscanned}, {"source": scanned}]})
    assert imported(root) == {"ferry"}


@pytest.mark.parametrize(
    ("arguments", "accepted"),
    [
        ({"project_slugs": ["zeppelin"]}, "ferry, shop, tram"),
        ({"item_types": ["all"]}, "identity, memory"),
        ({"scan_result": "{not json"}, "answer of bootstrap_scan"),
    ],
)
def test_a_wrong_choice_imports_nothing(server, root, arguments, accepted):
    assert accepted in server.refusal("bootstrap_import", **arguments)
    assert not imported(root)
