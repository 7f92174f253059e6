"""A stand-in for the Anthropic Messages API on loopback: it plays a script and keeps every request."""

import json
import threading
import uuid
from collections import deque
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass(frozen=True)
class Call:
    """A step in which the model calls a tool."""

    tool: str
    arguments: dict


def bash(command):
    return Call("Bash", {"command": command})


@dataclass(frozen=True)
class Request:
    body: dict

    @property
    def text(self):
        """All that the model is given to read, apart from its tools."""
        return "\n".join(_strings([self.body.get("system"), self.body["messages"]]))

    @property
    def tools(self):
        return [tool["name"] for tool in self.body.get("tools", ())]

    @property
    def results(self):
        """The text of each tool result so far, oldest first."""
        contents = (message["content"] for message in self.body["messages"])
        blocks = (block for content in contents if isinstance(content, list) for block in content)
        return ["\n".join(_strings(block["content"])) for block in blocks if block["type"] == "tool_result"]


class ScriptedModel(ThreadingHTTPServer):
    """Makes the scripted calls, one per request, and ends the turn when there are none left."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script = deque()
        self.requests = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def next_call(self, request):
        if not request.tools:  # The client's own errands, such as naming the session.
            return None
        self.requests.append(request)
        return self.script.popleft() if self.script else None


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path.partition("?")[0] != "/v1/messages":
            self.send_error(404)
            return
        request = Request(json.loads(body))
        call = self.server.next_call(request)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for kind, fields in _events(request.body["model"], call):
            self.wfile.write(f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n".encode())

    def log_message(self, *_):
        pass


def _events(model, call):
    name = uuid.uuid4().hex
    if call:
        block = {"type": "tool_use", "id": f"toolu_{name}", "name": call.tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call.arguments)}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{name}", "type": "message", "role": "assistant", "model": model, "content": []}
    yield "message_start", {"message": {**message, "usage": usage}}
    yield "content_block_start", {"index": 0, "content_block": block}
    yield "content_block_delta", {"index": 0, "delta": delta}
    yield "content_block_stop", {"index": 0}
    yield "message_delta", {"delta": {"stop_reason": "tool_use" if call else "end_turn"}, "usage": usage}
    yield "message_stop", {}


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)
