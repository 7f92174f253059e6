import json
import re
import sys
import uuid

import pytest

from agent_recall_sdk import AgentRecall
from support.files import write
from support.programs import git, make_repository

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


def texts(memory, query):
    return [hit.text for hit in memory.recall(query).results]


def rollout(cwd, *prompts, source="cli"):
    rows = [{"type": "session_meta", "payload": {"cwd": str(cwd), "source": source}}]
    for prompt in prompts:
        item = {"type": "UserMessage", "id": uuid.uuid4().hex, "content": [{"type": "text", "text": prompt}]}
        rows.append({"type": "event_msg", "payload": {"type": "item_completed", "item": item}})
    injected = {"type": "message", "role": "user", "content": [{"type": "text", "text": "Never use tabs"}]}
    return "\n".join(map(json.dumps, [*rows, {"type": "response_item", "payload": injected}])) + "\n{broken"


def test_a_repository_gives_an_identity_and_a_first_journal_entry(memory, repo):
    write(repo / "README.md", "# Shop\n\n[![ci](a)](b)\n\nSells paraffin\nlamps.\n")
    write(repo / "main.go", "")
    git(repo, "add", ".")
    git(repo, "commit", "-m", "Add the wick picker")
    memory.bootstrap(save=True)
    assert texts(memory, "paraffin") == ["Sells paraffin lamps.\n\nLanguage: Go"]
    assert "Add the wick picker" in memory.session_start().card()
    git(repo, "commit", "--allow-empty", "-m", "Later")
    assert {item.state for item in memory.bootstrap(save=True).items} == {"known"}


def test_a_projects_own_identity_and_journal_stay(memory, repo, drop):
    git(repo, "commit", "--allow-empty", "-m", "Start")
    drop("projects/shop/palace/identity.md", "Mine")
    memory.session_end("Built the cart today")
    assert [item.state for item in memory.bootstrap(save=True).items] == ["known", "known"]


def test_two_repositories_of_one_name_stay_apart(memory, home):
    for place in ("work", "dev"):
        write(make_repository(home / place / "app") / "CLAUDE.md", "Never use npm")
    assert {item.state for item in memory.bootstrap(save=True).items} == {"imported"}
    assert len({hit.project for hit in memory.recall("npm", all_projects=True).results}) == 2
    assert {item.state for item in memory.bootstrap(save=True).items} == {"known"}


def test_a_broken_repository_is_reported(memory, repo, home):
    write(repo / "package.json", '{"name": "shop", "description": "Lamps"}')
    (home / "code/wreck/.git/logs").mkdir(parents=True)
    [failed] = [item for item in memory.bootstrap(save=True).items if item.state == "failed"]
    assert (failed.project, failed.kind) == ("wreck", "journal")
    assert texts(memory, "lamps") == ["Lamps\n\nLanguage: JavaScript"]


@pytest.mark.parametrize(
    "shape", ["type: feedback", "metadata:\n  type: feedback", "metadata: {type: feedback}"]
)
def test_auto_memory_becomes_notes_and_its_feedback_candidates(home, shape):
    project = make_repository(home / "elsewhere" / "my_shop.api")
    folder = home / ".claude/projects" / re.sub(r"[^A-Za-z0-9]", "-", str(project)) / "memory"
    body = "Never mock the database.\n\n**Why:** a heron got through"
    write(folder / "db.md", f"---\nname: db\ndescription: Tests: no mocks\n{shape}\n---\n{body}")
    write(folder / "bare.md", "Staging is called walrus")
    write(folder / "MEMORY.md", "# Index\n- [db](db.md) — heron\n")
    with AgentRecall(cwd=project) as memory:
        memory.bootstrap(save=True)
        hits = memory.recall("walrus heron").results
        assert [(hit.project, "knowledge" in hit.path) for hit in hits] == [("my_shop.api", True)] * 2
        [rule] = memory.corrections_list().corrections
        assert (rule.rule, rule.status) == ("Never mock the database.", "candidate")


def test_corrections_in_transcripts_are_ranked_by_repeats(memory, repo, home, claude):
    session = claude()
    session.record("user", "Never push to main.")
    session.record("user", "Never use npm.")
    session.record("user", "Add a tax constant to the cart")
    session.record("user", [{"type": "tool_result", "content": "Never use yarn." + " " * 9_000_000}])
    session.record("user", "Never use bun.", isSidechain=True)
    session.record("user", "never use npm")
    session.transcript.with_name("resumed.jsonl").write_bytes(session.transcript.read_bytes())
    write(home / ".codex/sessions/2026/01/05/rollout-a.jsonl", rollout(repo / "src", "Don't use npm."))
    write(home / ".codex/sessions/rollout-b.jsonl", rollout(repo, "Never use deno.", source={"subagent": {}}))
    (home / ".codex/sessions/c.jsonl.zst").write_bytes(
        zstd.compress(rollout(repo, "Never use npm.").encode())
    )
    write(home / ".codex/sessions/d.jsonl.zst", "no archive")
    steps = []
    found = memory.bootstrap(save=True, progress=lambda done, total: steps.append(done / total))
    rules = [(item.title, item.times, item.project) for item in found.items if item.kind == "rule"]
    assert rules == [("Never use npm.", 4, "shop"), ("Never push to main.", 1, "shop")]
    assert [item.source[-11:] for item in found.items if item.problem] == ["d.jsonl.zst"]
    assert steps == sorted(steps)
    assert steps[-1] == 1
    listed = [(rule.rule, rule.status) for rule in memory.corrections_list().corrections]
    assert listed == [("Never use npm.", "candidate"), ("Never push to main.", "candidate")]
    assert claude().attempt("npm install").decision is None


def test_a_rule_that_a_hook_heard_stays_forgotten(memory, claude):
    session = claude()
    session.record("user", "Never use npm.")
    session.prompt("Never use npm.")
    memory.forget(memory.corrections_list().corrections[0].id)
    memory.bootstrap(save=True)
    assert memory.corrections_list().corrections == []


def test_a_later_mem0_export_adds_only_what_is_new(cli, home):
    first = {"id": "a", "memory": "Likes herons", "created_at": "2025-03-04T10:00:00-08:00"}
    cli("bootstrap", "--import", "--source", write(home / "one.json", json.dumps([first])))
    later = write(home / "two.json", json.dumps({"results": [first, {"id": "b", "memory": "喜欢海象"}]}))
    items = cli.json("bootstrap", "--import", "--source", later)["items"]
    assert [item["state"] for item in items if item["kind"] == "note"] == ["known", "imported"]
    [hit] = cli.json("recall", "heron")["results"]
    assert (hit["project"], hit["date"]) == ("", "2025-03-04")


def test_the_memory_servers_graph_can_go_to_one_project(cli, home):
    rows = [
        {"type": "entity", "name": "Ada", "entityType": "person", "observations": ["Keeps herons"]},
        {"type": "relation", "from": "Ada", "to": "Acme", "relationType": "works_at"},
    ]
    file = write(home / "memory.jsonl", "\n".join(map(json.dumps, rows)) + '\n{"type": "ent')
    assert "line 3" in cli("bootstrap", "--import", "--source", file, "--project", "crm").stdout
    [hit] = cli.json("recall", "heron", "--project", "crm")["results"]
    assert (hit["project"], hit["text"]) == ("crm", "Ada (person)\n\n- Keeps herons\n- Ada works at Acme")


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.json", "{oops", "not valid JSON"),
        ("a.json", '{"a": 1}', "no importer"),
        ("a.csv", "a", "no importer"),
    ],
)
def test_a_file_that_is_no_export_is_reported(memory, home, name, content, problem):
    [failed] = [item for item in memory.bootstrap([write(home / name, content)]).items if item.problem]
    assert problem in failed.problem
