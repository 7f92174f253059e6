import ast
import re
from pathlib import Path

import pytest

from agent_recall_core import api
from agent_recall_core.index.filters import Not

PACKAGES = Path(__file__).parents[3] / "packages"
# Some clients keep their transcripts in a database of their own.
MAY_HOLD_SQL = ("agent_recall_core/index/", "agent_recall_semantic/postgres/", "bootstrap/transcripts/")
SQL = re.compile(
    r"\bSELECT\b.*\bFROM\b|\bFROM \w+ WHERE\b|\b(?:INSERT|REPLACE) INTO\b|\bUPDATE \w+ SET\b"
    r"|\bCREATE TABLE\b|\bPRAGMA \w|\b(?:ORDER|GROUP) BY\b",
    re.DOTALL,
)


def uses_sql(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and SQL.search(node.value):
            return True
    return bool(re.search(r"index\._?select\b|(?:import|from) sqlite3\b", source))


def test_sql_stays_behind_the_index():
    holders = [
        path.relative_to(PACKAGES).as_posix()
        for path in PACKAGES.glob("*/src/**/*.py")
        if uses_sql(path.read_text(encoding="utf-8"))
    ]

    assert all(any(folder in path for path in holders) for folder in MAY_HOLD_SQL)
    assert [path for path in holders if not any(folder in path for folder in MAY_HOLD_SQL)] == []


@pytest.fixture
def index(root):
    notes = {
        "shop/palace/rooms/api/old": "date: 2024-01-01\nstatus: superseded\nsuperseded_by: new",
        "shop/palace/rooms/api/new": "date: 2024-03-01",
        "shop/palace/rooms/api-docs/100%_done": "date: 2024-02-01",
        "shop/palace/rooms/api-docs/future": "date: 2999-01-01",
        "blog/palace/rooms/api/other": "date: 2024-04-01",
    }
    for name, fields in notes.items():
        path = root / "projects" / f"{name}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"---\nid: {path.stem}\n{fields}\n---\nA note.\n", encoding="utf-8")
    store = api.Store(root)
    store.index.refresh()
    yield store.index
    store.close()


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"project": "shop"}, ["new", "100%_done", "old", "future"]),
        ({"room": "api", "project": None}, ["other", "new", "old"]),
        ({"room": "api", "status": Not("superseded")}, ["other", "new"]),
        ({"room": "api", "project": ["blog", "nowhere"]}, ["other"]),
        ({"project": []}, []),
        ({"since": "2024-02-01", "until": "2024-03-01"}, ["new", "100%_done"]),
        ({"under": "projects/shop/palace/rooms/api/"}, ["new", "old"]),
        ({"under": "projects/shop/palace/rooms/api-docs/%"}, []),
        ({"room": "api' OR '1' = '1"}, []),
    ],
)
def test_filters_choose_records_newest_first(index, filters, expected):
    assert [entry.id for entry in index.latest(**filters)] == expected
    assert [entry.id for entry in index.latest(2, **filters)] == expected[:2]
    assert index.count(**filters) == len(index.paths(**filters)) == len(expected)


def test_a_group_is_as_recent_as_its_last_date_that_has_come(index):
    assert index.group_by("room", project="shop") == {"api": (2, "2024-03-01"), "api-docs": (2, "2024-02-01")}
    assert index.distinct("room", project="shop") == ["api", "api-docs"]


def test_a_misspelt_filter_is_refused(index):
    with pytest.raises(TypeError, match="'projects'"):
        index.latest(projects="shop")
