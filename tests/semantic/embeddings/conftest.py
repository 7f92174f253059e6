import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from agent_recall_semantic.embeddings import commands
from semantic.embeddings.tiny_models import vector_of, write_embedder


@pytest.fixture(autouse=True)
def no_outside_services(monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "VOYAGE_API_KEY", "VOYAGE_BASE_URL"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def model(tmp_path):
    return write_embedder(tmp_path / "tiny")


@pytest.fixture
def semantic(shop, model):
    """A memory with the tiny model switched on."""
    commands.setup(shop, str(model))
    return shop


@pytest.fixture
def vectors(root):
    return root / ".index" / "vectors.sqlite3"


class Provider(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({**body, "path": self.path, "key": self.headers["Authorization"]})
        data = [{"index": index, "embedding": vector_of(text)} for index, text in enumerate(body["input"])]
        scripted = self.server.script.pop(0) if self.server.script else None
        status, answer, headers = scripted or (200, {"data": data[::-1]}, {})
        encoded = json.dumps(answer).encode()
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(encoded)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(encoded)

    def log_message(self, *_):
        pass


@pytest.fixture
def provider(monkeypatch):
    """Stands in for OpenAI and Voyage. It first gives the answers in `script`; None is a good one."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as server:
        server.requests, server.script = [], []
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        for name in ("OPENAI", "VOYAGE"):
            monkeypatch.setenv(f"{name}_API_KEY", f"{name.lower()}-test-key")
            monkeypatch.setenv(f"{name}_BASE_URL", server.url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()
