"""The summary, against a mock of the Bot API on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from agent_recall_core import api

KEY = "not-a-real-key"
TOKEN = f"12345:{KEY}"


class BotApi(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        is_short = len(message["text"].encode("utf-16-le")) <= 2 * 4096
        accepted = self.server.is_up and is_short and self.path == f"/bot{TOKEN}/sendMessage"
        self.server.messages += [message] * accepted
        self.send_response(200 if accepted else 400)
        self.end_headers()
        self.wfile.write(json.dumps({"ok": accepted, "description": f"Refused {self.path}"}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def bot(store, cli):
    with HTTPServer(("127.0.0.1", 0), BotApi) as server:
        server.messages, server.is_up = [], True
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        store.configure("telegram", {"api_url": f"http://127.0.0.1:{server.server_port}"})
        try:
            assert KEY not in cli("--json", "dream", "--telegram", "-100200", stdin=f"{TOKEN}\n").stdout
            yield server
        finally:
            server.shutdown()


def test_a_summary_is_sent_once_and_only_while_it_is_on(bot, lived_in, cli, contents, shop, blog):
    cli("dream", "--dry-run")
    assert bot.messages == []
    cli("dream")
    after = contents()
    cli("dream")
    assert contents() == after
    [message] = bot.messages
    assert message["chat_id"] == "-100200"
    assert all(word in message["text"] for word in ("Learned", "pnpm", "Decayed", "Crystallized"))
    cli("dream", "--telegram", "off")
    for memory in (shop, blog):
        api.correct(memory, "never use yarn")
    assert cli.json("dream")["learned"]
    assert len(bot.messages) == 1
    assert [path for path, data in contents().items() if KEY.encode() in data] == []


def test_a_long_summary_is_cut_by_utf16_units(bot, shop, cli, days_ago):
    with days_ago(60):
        for number in range(10):
            api.digest_store(shop, f"topic{number} {'🦭' * 150}", "An audit.")
            api.remember(shop, f"topic{number} {'🦭' * 150}", "note")
            api.remember(shop, f"topic{number} {'🦭' * 150}", "note")
    cli("dream")
    [message] = bot.messages
    assert message["text"].endswith("dreams folder.")
    assert len(message["text"].encode("utf-16-le")) > 2 * 3500


def test_a_failure_loses_nothing_and_shows_no_token(bot, lived_in, cli, contents, shop, root):
    bot.is_up = False
    done = cli("dream")
    assert "not sent to Telegram: HTTP 400" in done.stderr
    assert KEY not in done.stdout + done.stderr
    assert [path for path, data in contents().items() if KEY.encode() in data] == ["config.json"]
    assert "the dream's summary" in api.session_start(shop).health
    # As the next night finds it.
    [report] = (root / "dreams").glob("*.md")
    report.rename(report.with_stem("2024-01-01"))
    (root / ".local/telegram-sent").write_text("2024-01-01", encoding="utf-8")
    bot.is_up = True
    cli("dream")
    [message] = bot.messages
    assert "pnpm" in message["text"].partition("Dream of 2024-01-01")[2]


def test_a_bad_token_is_refused_and_not_repeated(cli, root):
    refused = cli("dream", "--telegram", "7", stdin=KEY, status=1)
    assert "not a bot's token" in refused.stderr
    assert KEY not in refused.stderr
    assert not root.exists()
