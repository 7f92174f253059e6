"""Which passages a query may see, as SQL over `passages p`."""

import json

from agent_recall_core import clock
from agent_recall_core.corrections.rule import CANDIDATE_DAYS
from agent_recall_core.index.passages import Passage, Query

COLUMNS = ", ".join(f"p.{name}" for name in Passage._fields)
IN_SCOPE = """
    p.date >= :since
    AND (p.status = '' OR p.status NOT IN ('retracted', 'stale')
        AND (p.status != 'superseded' OR (:superseded AND p.kind != 'correction'))
        AND (p.status != 'candidate' OR p.date >= :expired))
    AND (:projects = 'null' OR p.project IN (SELECT value FROM json_each(:projects)))
    AND (:kinds = 'null' OR p.kind IN (SELECT value FROM json_each(:kinds)))
"""


def values(query: Query) -> dict[str, object]:
    """The parameters of IN_SCOPE."""
    return {
        "since": query.since,
        "superseded": query.superseded,
        "expired": clock.now(-CANDIDATE_DAYS)[:10],
        "projects": json.dumps(query.projects),
        "kinds": json.dumps(query.kinds),
    }
