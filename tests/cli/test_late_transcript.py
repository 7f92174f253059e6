"""Copilot CLI writes its transcript only once the session is quiet, which may be after a hook has started."""

import json
import threading

import pytest

EARLIER, NOW = "2026-03-01T10:00:00.000Z", "2026-03-01T10:00:00.090Z"
FLATTERY = "You are absolutely right."


def turn(at, prompt, reply, cwd):
    rows = [
        ("session.start", {"context": {"cwd": str(cwd)}}),
        ("user.message", {"content": prompt}),
        ("assistant.message", {"content": reply, "toolRequests": []}),
        ("hook.start", {}),
    ]
    return "".join(json.dumps({"type": kind, "data": data, "timestamp": at}) + "\n" for kind, data in rows)


@pytest.fixture
def transcript(home):
    folder = home / ".copilot/session-state/s"
    folder.mkdir(parents=True)
    return folder / "events.jsonl"


@pytest.fixture
def hook(cli, repo, transcript):
    """Sends an event, while the rows that lead up to it are still on their way."""

    def hook(event, late):
        written = transcript.read_text("utf-8") if transcript.exists() else ""
        writer = threading.Timer(0.3, transcript.write_text, [written + late, "utf-8"])
        writer.start()
        payload = {"hook_event_name": event, "session_id": "s", "cwd": str(repo), "timestamp": NOW}
        answer = cli("hook", "--client", "copilot-cli", stdin=json.dumps(payload)).stdout
        writer.join()
        return json.loads(answer or "{}")

    return hook


@pytest.mark.parametrize(
    ("earlier", "reply", "decision"),
    [(None, FLATTERY, "block"), ("Done.", FLATTERY, "block"), (FLATTERY, "Done.", None)],
)
def test_a_guard_reads_the_reply_of_this_turn(hook, memory, repo, transcript, earlier, reply, decision):
    memory.correct("Do not flatter", guard={"reply": "re:absolutely right"})
    if earlier:
        transcript.write_text(turn(EARLIER, "Add a shelf.", earlier, repo), encoding="utf-8")

    assert hook("Stop", turn(NOW, "Get the cart ready.", reply, repo)).get("decision") == decision


def test_a_quick_session_is_journaled(hook, root, repo):
    hook("SessionEnd", turn(NOW, "Get the cart ready.", "Done.", repo))

    [entry] = root.glob("projects/shop/journal/*.md")
    assert "The user asked: Get the cart ready." in entry.read_text("utf-8")
