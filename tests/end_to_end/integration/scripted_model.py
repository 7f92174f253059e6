"""A stand-in for the three clients' model APIs on loopback: it plays a script and keeps every request."""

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
    namespace: str = ""
    """How Codex tells the MCP server."""


def bash(command):
    return Call("Bash", {"command": command})


@dataclass(frozen=True)
class Request:
    body: dict

    @property
    def text(self):
        """All that the model is given to read, apart from its tools."""
        return "\n".join(_strings([value for key, value in self.body.items() if key != "tools"]))

    @property
    def tools(self):
        groups = (group.get("functionDeclarations", [group]) for group in self.body.get("tools", ()))
        return [tool.get("name") for group in groups for tool in group]

    @property
    def results(self):
        """The text of each tool result so far, oldest first."""
        return ["\n".join(_strings(result)) for result in _results(self.body)]


class ScriptedModel(ThreadingHTTPServer):
    """Makes the scripted calls, one per request, and ends the turn when there are none left.

    A step that is None ends the turn too, and one that is a function makes its call from the request.
    """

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
        step = self.script.popleft() if self.script else None
        return step(request) if callable(step) else step


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        path = self.path.partition("?")[0]
        events = next((events for ending, events in _APIS.items() if path.endswith(ending)), None)
        if not events:
            self.send_error(404)
            return
        request = Request(json.loads(body))
        call = self.server.next_call(request)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for kind, fields in events(request.body.get("model"), call):
            label, data = (f"event: {kind}\n", {"type": kind, **fields}) if kind else ("", fields)
            self.wfile.write(f"{label}data: {json.dumps(data)}\n\n".encode())

    def log_message(self, *_):
        pass


def _anthropic(model, call):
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


def _openai(model, call):
    name = uuid.uuid4().hex
    if call:
        item = {
            "type": "function_call",
            "call_id": name,
            "name": call.tool,
            "arguments": json.dumps(call.arguments),
        }
        item |= {"namespace": call.namespace} if call.namespace else {}
    else:
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
    usage = {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
    yield "response.created", {"response": {"id": name, "model": model}}
    yield "response.output_item.done", {"item": item}
    yield "response.completed", {"response": {"id": name, "usage": usage}}


def _google(_, call):
    part = {"functionCall": {"name": call.tool, "args": call.arguments}} if call else {"text": "Done."}
    yield "", {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}


_APIS = {"/v1/messages": _anthropic, "/v1/responses": _openai, ":streamGenerateContent": _google}


def _results(value):
    if isinstance(value, dict) and (
        value.get("type") in ("tool_result", "function_call_output") or "functionResponse" in value
    ):
        yield value.get("content") or value.get("output") or value.get("functionResponse")
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _results(each)


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)
