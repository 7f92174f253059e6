"""Writes a small store in the current format, with what it answers, for later versions to open."""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import time_machine

from agent_recall_core.api import Memory, Store
from agent_recall_core.loop import HookEvent, respond
from agent_recall_rules import settings
from agent_recall_sdk import AgentRecall
from support.every_layer import fill
from support.programs import make_repository

STORES = Path(__file__).parent / "release" / "stores"
REMOTE = "https://example.com/walrus/shop.git"

_RULE_FIELDS = ("rule", "status", "severity", "guard", "project", "proof_count")
_RULE_COUNTS = ("retrieved_count", "heeded_count", "prevented_count", "recurrence_count")
_COMMANDS = ("npm install", "pnpm install", "git push --force", "yarn add left-pad", "pip install requests")


def answers(memory):
    """What a store holds, as far as that depends on neither today's date nor the files' times."""
    store = Store(memory.root)
    records = [store.storage.read(path) for path in sorted(store.storage.scan()) if path.endswith(".md")]
    memories = {each.field("id"): [each.meta, each.body] for each in records if each.field("id")}
    store.index.refresh(force=True)
    counts = store.index.counts(memories)
    store.close()
    rules = memory.corrections_list(all=True, all_projects=True).corrections
    found = {
        "memories": memories,
        "counts": counts,
        "rules": {rule.id: _pick(rule, *_RULE_FIELDS, *_RULE_COUNTS) for rule in rules},
        "guards": {command: memory.check_action(command).decision for command in _COMMANDS},
        "recalled": sorted({hit.id for hit in memory.recall("walrus", 50, all_projects=True).results}),
        "identity": memory.palace.identity().text,
        "room": _pick(memory.palace.get_room("birds"), "name", "description"),
        "links": sorted(_pick(edge, "source", "target", "type") for edge in memory.graph.read_graph().edges),
        "skills": [_pick(skill, "name", "when", "steps") for skill in memory.skill_list().skills],
        "phases": [_pick(phase, "name", "status", "synthesis") for phase in memory.pipeline_list().phases],
        "digests": [_pick(digest, "title", "stale") for digest in memory.digest_list().digests],
        "insights": sorted(
            _pick(insight, "title", "confirmations") for insight in memory.read_awareness_state().top_insights
        ),
        "state": memory.state("read", date="2026-01-12").data,
        "next": {row.project: row.next for row in memory.status().projects},
        "dreams": [[each.date, len(each.crystallized)] for each in memory.dream_reports().reports],
        "ambient": settings.of(Memory(store, memory.project)).ambient,
    }
    return json.loads(json.dumps(found))


def restore(name, root):
    """Put a fixture's store at `root`, and return what it answered when it was written."""
    shutil.copytree(STORES / name / "store", root)
    for file in list(root.rglob("dot.git*")):
        file.rename(file.with_name(file.name.removeprefix("dot")))
    return json.loads((STORES / name / "answers.json").read_text("utf-8"))


def _pick(result, *names):
    return [getattr(result, name) for name in names]


def _live_two_months(repository):
    with time_machine.travel("2026-01-12 10:00:00+00:00"), AgentRecall(cwd=repository) as memory:
        fill(memory)
        memory.config("ambient", "off")
        memory.correct(
            "Ask me before you force push",
            guard={"command": "git push --force", "action": "ask"},
        )
        memory.corrections_retract(memory.correct("Never use yarn").id, "We moved back")
        _code(repository, "january")
    with time_machine.travel("2026-03-02 10:00:00+00:00"), AgentRecall(cwd=repository) as memory:
        _code(repository, "march")
        with AgentRecall("blog") as blog:
            blog.correct("Never use pip")
            rows = blog.corrections_export()
            blog.session_end("Wrote about the walrus", trajectory="Publish it")
        memory.corrections_import(rows, here=True, as_candidates=True)
        memory.dream()
        return answers(memory)


def _code(repository, session):
    """A session in which a rule is shown, stops a call, is heeded and is then broken."""
    start = HookEvent("session_start", "claude-code", session, str(repository))
    respond(start)
    for number, (kind, command) in enumerate(
        [("pre_tool", "npm install"), ("post_tool", "pnpm install"), ("post_tool", "npm test")]
    ):
        respond(start._replace(kind=kind, tool="Bash", arguments={"command": command}, call_id=str(number)))


def _write(home):
    expected = _live_two_months(make_repository(home / "code" / "shop", REMOTE))
    root = home / ".agent-recall"
    target = STORES / f"format-{json.loads((root / 'store.json').read_bytes())['format']}"
    if target.exists():
        sys.exit(f"{target} exists. A fixture stays as its version wrote it.")
    shutil.copytree(root, target / "store", ignore=shutil.ignore_patterns(".index", ".local"))
    for file in list(target.rglob(".git*")):  # Under their own names they would act on our repository.
        file.rename(file.with_name(f"dot{file.name}"))
    for claims in target.rglob(".claims"):
        claims.write_bytes(claims.read_bytes().replace(bytes(home), b"/home/user"))
    text = json.dumps(expected, indent=1, ensure_ascii=False) + "\n"
    (target / "answers.json").write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch).resolve()
        os.environ.pop("AGENT_RECALL_PROJECT", None)
        os.environ.update(
            HOME=str(home), USERPROFILE=str(home), AGENT_RECALL_ROOT=str(home / ".agent-recall")
        )
        _write(home)
