"""Which passages a query may see, as SQL over `passages p`."""

import json
import zlib
from collections.abc import Iterable

from agent_recall_core import clock
from agent_recall_core.index.filters import quoted
from agent_recall_core.store.layout import CANDIDATE_DAYS
from agent_recall_core.types.search import Passage, Query

ASKS = "#asks"
"""The term of a passage that holds a question."""
COLUMNS = ", ".join(f"p.{name}" for name in Passage._fields)
"""Those of `passages p` that make a Passage."""
IN_SCOPE = """
    p.date >= :since
    AND (p.status = '' OR p.status NOT IN ('retracted', 'stale')
        AND (p.status != 'superseded' OR (:superseded AND p.kind != 'correction'))
        AND (p.status != 'candidate' OR p.date BETWEEN :expired AND :far_off))
    AND (:projects = 'null' OR p.project IN (SELECT value FROM json_each(:projects)))
    AND (:kinds = 'null' OR p.kind IN (SELECT value FROM json_each(:kinds)))
"""


def values(query: Query) -> dict[str, object]:
    """The parameters of IN_SCOPE."""
    return {
        "since": query.since,
        "superseded": query.superseded,
        "expired": clock.now(-CANDIDATE_DAYS)[:10],
        "far_off": clock.now(CANDIDATE_DAYS)[:10],
        "projects": json.dumps(query.projects),
        "kinds": json.dumps(query.kinds),
    }


def marks_of(passage: Passage) -> str:
    """Terms for a passage's kind and project, with which FTS5 can skip what is out of scope, and ASKS."""
    asks = ASKS if "?" in passage.text or "？" in passage.text else ""
    return f"{_mark('kind', passage.kind)} {_mark('project', passage.project)} {asks}"


def as_match(query: Query) -> str:
    """The end of an FTS5 query that keeps to a query's kinds and projects."""
    wanted = {"kind": query.kinds, "project": query.projects}
    marks = ((quoted(_mark(field, name)) for name in names) for field, names in wanted.items() if names)
    return "".join(f" AND ({' OR '.join(alternatives)})" for alternatives in marks)


def of_kinds(kinds: Iterable[str]) -> str:
    """An FTS5 query for the passages of these kinds."""
    return " OR ".join(quoted(_mark("kind", kind)) for kind in kinds)


def _mark(field: str, name: str) -> str:
    """No term of a text begins with #."""
    return f"#{zlib.crc32(f'{field} {name}'.encode(errors='replace')):x}"
