"""What needs no server. The rest is in tests/end_to_end/integration/test_postgres.py."""

import json
import socket
import time

import pytest

from agent_recall_core import api
from agent_recall_sdk import AgentRecall
from agent_recall_semantic.postgres import outgoing
from agent_recall_semantic.postgres.command import setup


def switch_on(root, port):
    api.Store(root).configure("postgres", {"url": f"postgresql://me:tulip@127.0.0.1:{port}/app"})


@pytest.fixture
def senders(monkeypatch):
    """Notes the senders that this process would start."""
    started = []
    monkeypatch.setattr("agent_recall_semantic.postgres.trigger._start_sender", started.append)
    return started


@pytest.fixture
def silent_server(root):
    """Takes connections and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        switch_on(root, listener.getsockname()[1])
        listener.setblocking(False)
        yield listener


@pytest.fixture
def closed_port(root):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        switch_on(root, reserved.getsockname()[1])
        yield


def test_exchanges_are_mirrored_only_once_they_are_shared(memory, root, drop):
    path = "projects/shop/exchanges/2026-01/2026-01-05--0.md"
    drop(path, "## 2026-01-05T10:00:00.000Z\n\n> Park the sedan")
    assert not outgoing.files(api.Store(root))
    memory.config("exchanges", "shared")
    assert [file.path for file in outgoing.files(api.Store(root)).values()] == [path]


def test_while_it_is_off_nothing_of_it_shows(senders, memory, root):
    memory.remember("Invoices go out on Mondays")

    assert "postgres" not in memory.recall("invoices").rankers
    assert setup(api.Memory(api.Store()), status=True).card() == "The Postgres mirror is off."
    assert not senders
    assert not (root / ".local" / "postgres").exists()


def test_a_burst_of_writes_starts_one_sender_and_connects_nowhere(senders, silent_server, repo):
    with AgentRecall() as memory:
        saved = [memory.remember(f"Shipment {number} left", type="note") for number in range(5)]
        memory.forget(saved[0].id)

    assert len(senders) == 1
    with pytest.raises(BlockingIOError):
        silent_server.accept()


def test_writes_and_hooks_load_no_driver_and_the_sender_outlives_them(
    closed_port, cli, claude, root, monkeypatch
):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")

    for imports in (claude().prompt("From now on, never use npm.").stderr, cli("remember", "A note").stderr):
        assert "agent_recall_semantic.postgres.trigger" in imports
        assert "psycopg" not in imports

    outcome, deadline = root / ".local" / "postgres" / "outcome.json", time.monotonic() + 90
    while not outcome.exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert json.loads(outcome.read_bytes())["offline"]
    assert not (root / ".local" / "failures.jsonl").exists()


def test_a_refused_connection_leaves_local_results_and_a_queue(senders, closed_port, repo):
    with AgentRecall() as memory:
        memory.remember("Invoices go out on Mondays", type="note")
        recalled = memory.recall("invoices")
    status = setup(api.Memory(api.Store()))

    assert [hit.text for hit in recalled.results] == ["Invoices go out on Mondays"]
    assert "unreachable" in recalled.rankers["postgres"]
    assert "unreachable" in status.problem
    assert status.pending == 1
    assert "tulip" not in f"{recalled} {status}"


def test_a_silent_server_is_given_up_on_and_then_left_alone(senders, silent_server, repo, monkeypatch):
    monkeypatch.setenv("AGENT_RECALL_RECALL_BUDGET_MS", "200")
    with AgentRecall() as memory:
        memory.remember("Invoices go out on Mondays", type="note")
        for _ in range(3):
            recalled = memory.recall("invoices")
            assert len(recalled.results) == 1
            assert "did not answer within 0.2 s" in recalled.rankers["postgres"]

    silent_server.settimeout(30)
    silent_server.accept()[0].close()
    silent_server.setblocking(False)
    with pytest.raises(BlockingIOError):
        silent_server.accept()


def test_a_damaged_connection_string_is_reported_and_can_be_switched_off(senders, repo):
    api.Store().configure("postgres", {"url": "tulip"})
    with AgentRecall() as memory:
        memory.remember("Invoices go out on Mondays", type="note")
        assert "connection string" in memory.recall("invoices").rankers["postgres"]

        setup(api.Memory(api.Store()), off=True)
        assert "postgres" not in memory.recall("invoices").rankers


def test_a_comment_in_the_settings_does_not_stop_the_mirror(senders, closed_port, repo, root):
    config = root / "config.json"
    config.write_text(f"// Our team's mirror\n{config.read_text(encoding='utf-8')}", encoding="utf-8")
    with AgentRecall() as memory:
        memory.remember("Invoices go out on Mondays", type="note")
        assert "unreachable" in memory.recall("invoices").rankers["postgres"]
    assert len(senders) == 1
