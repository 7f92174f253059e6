"""Searches what all the machines have sent, this one included."""

from collections.abc import Mapping
from typing import NamedTuple

from agent_recall_core.api import Passage, Query
from agent_recall_semantic.embeddings.settings import LEAST_SIMILARITY
from agent_recall_semantic.postgres import ELSEWHERE, projects, schema, search_text
from agent_recall_semantic.postgres.connection import Cursor
from agent_recall_semantic.postgres.vectors import QueryVector

_IN_SCOPE = """
    p.date >= %(since)s AND (%(kinds)s::text[] IS NULL OR p.kind = ANY(%(kinds)s))
    AND (%(places)s::text[] IS NULL OR p.machine || '/' || p.project = ANY(%(places)s))
"""
# BM25 with each term counted once, scaled so that a word that no other passage has is worth 1.
# Postgres's own ts_rank does not weigh a word by its rarity.
_BY_WORDS = f"""
    WITH matches AS (
        SELECT number, size, term, count(*) OVER (PARTITION BY term) AS holders
        FROM unnest(tsvector_to_array(to_tsvector('english', %(words)s))) AS term, LATERAL (
            SELECT number, size FROM passages p WHERE terms @> ARRAY[term] AND {_IN_SCOPE}
            OFFSET 0  -- Keeps the planner to one look-up in the index for each term.
        ) AS holding
    ), corpus AS (SELECT count(*) AS total, avg(size)::float AS usual FROM passages p WHERE {_IN_SCOPE})
    SELECT number, sum(
        ln((total + 1) / (holders + 0.5::float)) / ln((total + 1) / 1.5::float)
        * 2.2 / (1 + 1.2 * (0.7 + 0.3 * (size / usual)))
    ) AS score
    FROM matches, corpus GROUP BY number ORDER BY score DESC, number DESC LIMIT %(limit)s
"""
# An exact scan: an approximate index filters by project after its search, and can come back empty.
_BY_MEANING = f"""
    SELECT number, -min(embedding <#> %(vector)s::vector) AS cosine
    FROM vectors JOIN passages p ON number = passage
    WHERE model = %(model)s AND {_IN_SCOPE} GROUP BY number ORDER BY cosine DESC LIMIT %(limit)s
"""
_PASSAGES = """
    SELECT number, machine, id, kind, project, title, text, path, date, status FROM passages p
    WHERE number = ANY(%s) AND NOT EXISTS (SELECT FROM withdrawn w WHERE w.id = p.id)
"""
_MEANING_WEIGHT = 8
"""More than in local recall, whose words also bring their synonyms."""
_CLEAR_SIMILARITY = 0.15
_PASSAGES_PER_RESULT = 3
"""A memory may be there in several passages, and from several machines."""


class Found(NamedTuple):
    machine: str
    passage: Passage
    is_clear: bool
    """Whether any ranker would find it: it shares words with the query, or is close in meaning."""


def search(cursor: Cursor, query: Query, vector: QueryVector | None, here: projects.Remotes) -> list[Found]:
    """The best passage of each memory, best first, under the name that its project has here."""
    schema.check(cursor)
    machines = cursor.execute("SELECT id, name, remotes FROM machines").fetchall()
    names = {machine: name for machine, name, _ in machines}
    local_names = {
        f"{machine}/{project}": projects.local_name(project, remotes, here)
        for machine, _, theirs in machines
        for project, remotes in {"": [], **theirs}.items()
    }
    wanted, limit = query.projects, query.limit * _PASSAGES_PER_RESULT
    places = None if wanted is None else [place for place, name in local_names.items() if name in wanted]
    values = {
        "words": search_text.of_query(query.text),
        "since": query.since,
        "kinds": None if query.kinds is None else list(query.kinds),
        "places": places,
        "limit": limit,
    }
    by_words: dict[int, float] = dict(cursor.execute(_BY_WORDS, values).fetchall())
    by_meaning = _similarities(cursor, vector, values) if vector else {}
    scores = _combined(by_words, by_meaning, limit)
    rows = cursor.execute(_PASSAGES, [list(scores)]).fetchall()
    best: dict[str, Found] = {}
    for number, machine, *columns in sorted(rows, key=lambda row: (-scores[row[0]], -row[0])):
        passage = Passage(*columns)
        name = names.get(machine, machine)
        project = local_names.get(f"{machine}/{passage.project}", passage.project)
        passage = passage._replace(
            project=f"{name}:{passage.project}" if project is None else project,
            path=f"{ELSEWHERE}{name}/{passage.path}",
        )
        is_clear = number in by_words or by_meaning[number] > _CLEAR_SIMILARITY
        best.setdefault(passage.id, Found(machine, passage, is_clear))
    return list(best.values())


def _similarities(cursor: Cursor, query: QueryVector, values: Mapping[str, object]) -> dict[int, float]:
    cosines = cursor.execute(_BY_MEANING, {**values, "model": query.model, "vector": query.vector})
    scaled = ((number, query.settings.similarity(cosine)) for number, cosine in cosines)
    return {number: similarity for number, similarity in scaled if similarity > LEAST_SIMILARITY}


def _combined(by_words: Mapping[int, float], by_meaning: Mapping[int, float], limit: int) -> dict[int, float]:
    """The words' score, plus the lead in meaning over the first one left out."""
    floor = min(by_meaning.values()) if len(by_meaning) == limit else LEAST_SIMILARITY
    return {
        number: by_words.get(number, 0) + _MEANING_WEIGHT * (by_meaning.get(number, floor) - floor)
        for number in {*by_words, *by_meaning}
    }
