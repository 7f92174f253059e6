"""The sets on which recall is measured, each as stores with questions."""

import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from agent_recall_core import api

CORPUS = Path(__file__).parent / "corpus"
PROJECT = "bench"
_FOLDERS = {"note": "journal", "correction": "corrections", "decision": "palace/rooms/decisions"}


class Question(NamedTuple):
    text: str
    group: str
    answers: set[str]
    """The keys of the memories that answer it."""


class Trial(NamedTuple):
    name: str
    memory: api.Memory
    questions: list[Question]


def key_of(hit: api.Hit) -> str:
    """A turn's key is its heading, and a coding memory's is its id."""
    return hit.id if Path(hit.path).stem == hit.id else hit.title


def rank_of(trial: Trial, question: Question, limit: int = 5) -> int | None:
    """The place of the first right answer, from 1."""
    trial.memory.store.index.ensure_built()
    hits = api.recall(trial.memory, question.text, limit).results
    return next((place for place, hit in enumerate(hits, 1) if key_of(hit) in question.answers), None)


def locomo(folder: Path, scratch: Path) -> Iterator[Trial]:
    """A store for each conversation: a journal file for each day, with a section for each turn."""
    for file in sorted(folder.glob("*.json")):
        conversation, root = json.loads(file.read_text(encoding="utf-8")), scratch / file.stem
        days = defaultdict(list)
        for turn in conversation["memories"]:
            days[turn["date"][:10]].append(f"### {turn['id']}\n\n{turn['text']}\n")
        for day, turns in days.items():
            _write(root / "projects" / PROJECT / "journal" / f"{day}.md", "\n".join(turns))
        questions = [
            Question(row["query"], f"category {row['category']}", set(row["relevant"]))
            for row in conversation["queries"]
        ]
        yield Trial(file.stem, api.Memory(api.Store(root), PROJECT), questions)


def coding(scratch: Path, *, tagged: bool = False) -> Iterator[Trial]:
    """One store of model-written memories, with the `dev` questions, for tuning, and then the `test` ones."""
    root = scratch / "coding"
    tags = {row["key"]: row["tags"] for row in _rows("coding_tags.jsonl")} if tagged else {}
    for row in _rows("coding_memories.jsonl"):
        day = date.today() - timedelta(row["days_ago"])  # noqa: DTZ011
        folder = root / "projects" / PROJECT / _FOLDERS.get(row["kind"], "palace/rooms/knowledge")
        header = f"---\nid: {row['key']}\nkind: {row['kind']}\ndate: {day}\n"
        header += f"tags: {json.dumps(tags[row['key']], ensure_ascii=False)}\n" if tagged else ""
        _write(folder / f"{row['key']}.md", f"{header}---\n\n{row['text']}\n")
    memory = api.Memory(api.Store(root), PROJECT)
    for split in ("dev", "test"):
        rows = (row for row in _rows("coding_questions.jsonl") if row["split"] == split)
        questions = [Question(row["question"], row["type"], set(row["answers"])) for row in rows]
        yield Trial(f"coding {split}", memory, questions)


def _rows(name: str) -> list[dict]:
    return [json.loads(line) for line in (CORPUS / name).read_text(encoding="utf-8").splitlines()]


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
