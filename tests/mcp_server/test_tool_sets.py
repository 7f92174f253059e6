"""What the server offers beyond the foundation: more arguments, more tools, prompts and resources."""

import json
import re
from datetime import datetime
from pathlib import Path
from urllib.parse import quote

import pytest

from support.files import files_in
from support.server import Server

LEGACY = """
palace_read palace_write palace_walk palace_lint palace_search awareness_update recall_insight journal_read
journal_write journal_capture journal_list journal_search journal_projects journal_state journal_cold_start
journal_archive knowledge_write knowledge_read alignment_check nudge context_synthesize
""".split()  # noqa: SIM905


@pytest.fixture
def server(repo):
    with Server(full=True, legacy=True) as running:
        yield running


def tools_of(**tool_sets):
    with Server(**tool_sets) as server:
        return {tool.name: tool for tool in server.ask("list_tools").tools}


def schemas_in(schema):
    yield schema
    for inner in (*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])):
        yield from schemas_in(inner)


def test_each_flag_adds_only_its_own_tools():
    default, legacy, full = set(tools_of()), set(tools_of(legacy=True)), set(tools_of(full=True))
    assert legacy - default == set(LEGACY)
    assert full & legacy == default
    assert {
        "digest",
        "project_board",
        "bootstrap_import",
        "pipeline_show",
        "skill_write",
        "register_rule",
    } < full


def test_rare_arguments_are_listed_only_with_full_and_always_accepted(repo):
    default, full = tools_of(), tools_of(full=True)
    for tool, argument in {"session_end": "open_phase", "check": "posterior", "remember": "context"}.items():
        assert argument in full[tool].input_schema["properties"]
        assert argument not in default[tool].input_schema["properties"]
    assert "posterior" in full["check"].description
    assert "posterior" not in default["check"].description
    asked_for_by_hooks = {"type", "guard", "stops", "passes", "scope", "confirms", "supersedes", "retracts"}
    assert asked_for_by_hooks < default["remember"].input_schema["properties"].keys()

    with Server() as server:
        phase = {"phase_name": "Sketch", "goal": "A draft"}
        assert "Not used" not in server.call("session_end", summary="Planned it", open_phase=phase)
    with Server(full=True) as server:
        assert "Sketch" in server.call("pipeline_current")


def test_every_schema_is_flat_and_every_tool_documented():
    manual = (Path(__file__).parents[2] / "docs" / "reference" / "mcp.md").read_text("utf-8")
    for tool in tools_of(full=True, legacy=True).values():
        assert tool.description
        assert not re.search(r"anyOf|oneOf|allOf|\$ref|\$defs", json.dumps(tool.input_schema)), tool.name
        for schema in schemas_in(tool.input_schema):
            assert isinstance(schema["type"], str), tool.name
            assert schema["type"] != "array" or "items" in schema, tool.name
        section = manual.split(f"\n### {tool.name}\n")[1].split("\n#")[0]
        missing = {name for name in tool.input_schema["properties"] if f"`{name}`" not in section}
        assert missing <= {"project"}, tool.name


def test_every_legacy_tool_runs(server):
    def call(tool, **arguments):
        unused.discard(tool)
        return server.call(tool, **arguments)

    unused = set(LEGACY)
    call(
        "palace_write", room="architecture", content="Herons run on Postgres", topic=None, connections="goals"
    )
    call("journal_write", content="We decided to use GraphQL for the API", section="decisions")
    call("journal_capture", question="Which bird?", answer="An egret", tags=None)
    call("journal_state", action="write", data={"counts": {"walruses": 2}})
    call(
        "knowledge_write", category="ci", title="Slow", what_happened="x", root_cause="No cache", fix="Cache"
    )
    call("awareness_update", insights=[{"title": "Lock files drift", "applies_when": ["install"]}])
    assert "Postgres" in call("palace_read", room="architecture")
    assert "Postgres" in call("palace_walk", depth="full")
    assert "Postgres" in call("palace_search", query="heron")
    assert "GraphQL" in call("journal_read", section="decisions")
    assert "egret" in call("journal_search", query="bird")
    assert "walruses" in call("journal_state")
    assert "No cache" in call("knowledge_read", category="ci")
    assert "Lock files drift" in call("recall_insight", context="install the packages")
    assert "GraphQL" in call("nudge", current_statement="Use REST for the API, not GraphQL")
    assert "shop" in call("journal_projects")
    call("alignment_check", goal="Add paging", unclear="The page size")
    for tool in sorted(unused):
        call(tool)


def test_a_global_digest_is_stored_found_read_and_invalidated(server):
    stored = server.call(
        "digest", action="store", title="Auth audit", content="Tokens expire", **{"global": True}
    )
    digest_id = re.search(r"Id +(\S+)", stored)[1]
    assert digest_id in server.call("digest", action="recall", query="auth audit", project="blog")
    assert digest_id not in server.call("digest", action="recall", query="auth audit", include_global=False)
    assert "Tokens expire" in server.call("digest", action="read", digest_id=digest_id)
    server.call("digest", action="invalidate", digest_id=digest_id)
    assert digest_id not in server.call("digest", action="recall", query="auth audit")


def test_session_end_turns_the_phases_that_the_board_and_pipeline_show(server):
    server.call("session_end", summary="Planned it", open_phase='{"phase_name": "Sketch", "goal": "A draft"}')
    server.call(
        "session_end",
        summary="Drafted it",
        next="Ink it",
        close_phase={"what_was_hard": "Hands", "how_solved": "Mittens", "synthesis": "Hide what is hard"},
        open_phase={"phase_name": "Ink", "goal": "A print"},
    )
    assert "Hide what is hard" in server.call("pipeline_show")
    assert "A print" in server.call("pipeline_current")
    assert all("Ink it" in server.call(tool) for tool in ("project_board", "project_status"))
    assert "Ink it" in server.call("project_pick", choice=1)


def test_skills_and_registered_rules_take_effect(server):
    server.call("skill_write", name="Release", when="a version is due", steps=["Tag it"], file_globs="*.toml")
    assert "Tag it" in server.call("skill_recall", file="pyproject.toml")
    server.call("register_rule", name="Plain commits", when="When committing", do="write in the imperative")
    assert "when committing, write in the imperative" in server.call("session_start", mode="lite")


def test_lite_leaves_out_the_insights(server):
    server.call("session_end", summary="Did some work", insights="Lock files drift")
    assert "Lock files drift" in server.call("session_start")
    assert "Lock files drift" not in server.call("session_start", mode="lite")


def test_feedback_reorders_recall(server, memory):
    for text in ("The heron stands in the lake", "The heron stands in the pond"):
        memory.remember(text)
    first, second = (hit.id for hit in memory.recall("heron").results)
    server.call(
        "recall", query="heron", feedback=[{"id": first, "useful": False}, {"id": second, "useful": True}]
    )
    assert memory.recall("heron").results[0].id == second


def test_check_keeps_a_trail_and_tries_an_action(server, memory):
    evidence = {"factor": "The benchmark is twice as fast", "direction": "supports", "weight": 0.5}
    server.call("check", understanding="Move to SQLite", prior=0.4, evidence=evidence, posterior="0.8")
    trail = server.call("palace_read", room="decisions")
    assert all(part in trail for part in ("Move to SQLite", "twice as fast", "0.8"))
    memory.correct("never force push")
    assert "Denied" in server.call("check", action_description="git push -f")


@pytest.mark.parametrize(
    ("tool", "arguments", "accepted"),
    [
        ("journal_read", {"date": "last tuesday"}, "2026-03-31"),
        ("journal_state", {"action": "write", "data": "{oops"}, "JSON"),
        ("palace_read", {"room": "attic"}, "architecture"),
        ("palace_walk", {"depth": "deep"}, "identity, active"),
        ("digest", {"action": "keep"}, "store, recall"),
        ("digest", {"action": "read", "digest_id": "nothing"}, "nothing"),
        ("session_start", {"mode": "tiny"}, "full, lite"),
        ("session_end", {"summary": "Did some work", "open_phase": "{oops"}, "phase_name"),
        ("session_end", {"summary": "Did some work", "insights": [7]}, "title"),
        ("check", {"goal": "Move to SQLite", "prior": 4}, "0 to 1"),
        ("check", {"goal": "Move to SQLite", "evidence": ["fast"]}, "factor"),
        ("recall", {"query": "heron", "feedback": ["good"]}, "useful"),
        ("remember", {"content": "We chose REST", "supersedes": "nothing"}, "nothing"),
        ("register_rule", {"name": "Empty", "when": "always", "do": " "}, "`do`"),
    ],
)
def test_a_wrong_argument_is_explained_and_writes_nothing(server, root, tool, arguments, accepted):
    server.call("remember", content="A heron")
    before = files_in(root)
    assert accepted in server.refusal(tool, **arguments)
    assert files_in(root) == before


def test_prompts_carry_their_arguments_and_the_live_board(server):
    def prompt(name, **arguments):
        return server.ask("get_prompt", name, arguments).messages[0].content.text

    server.call("session_end", summary="Drafted it", trajectory="Ink it")
    assert "Ink it" in prompt("show_projects") == prompt("arstart")
    assert "Project: blog\n\nTask: proofread" in prompt("arstart", project="blog", task="proofread")
    assert "`session_start`" in prompt("start_project", project="blog")
    assert "Summary: Inked" in prompt("arsave", summary="Inked") == prompt("save_session", summary="Inked")
    assert "Topic: {herons}" in prompt("recall-context", topic="{herons}")
    assert "`saveall`" in prompt("arsaveall")
    assert "`reflect`" in prompt("arreflect")


def test_resources_give_awareness_and_the_journal(server):
    def read(path):
        return server.ask("read_resource", f"agent-recall://{path}").contents[0].text

    today = datetime.now().astimezone().date().isoformat()
    server.call("session_end", summary="完成了运单接口", insights="Lock files drift", project="物流")
    assert "Lock files drift" in read("awareness")
    assert json.loads(read("awareness/state"))["top_insights"][0]["title"] == "Lock files drift"
    assert today in read(quote("物流/index"))
    assert "完成了运单接口" in read(quote(f"物流/{today}"))
    assert "2026-03-31" in str(server.ask("read_resource", "agent-recall://shop/someday"))


@pytest.mark.parametrize("guard", [{}, "{ }", None])
def test_an_empty_guard_is_no_guard(server, guard):
    assert "Remembered as note" in server.call("remember", content="A heron", guard=guard)


def test_text_under_an_unknown_name_is_not_dropped_in_silence(repo):
    with Server() as server:
        result = server.ask("call_tool", "session_end", {"summary": "Built the cart", "todo": "Add checkout"})
        assert result.content[-1].text.startswith(
            "Not used: todo. The arguments of session_end are summary, "
        )
        result = server.ask("call_tool", "session_end", {"summary": "Built the cart", "next": "Add checkout"})
        assert len(result.content) == 1
