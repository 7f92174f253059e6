"""A stand-in for the clients' model APIs on loopback: it plays a script and keeps every request."""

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
    arguments: dict | str
    """Text for a tool that takes free text, such as a patch or Codex's JavaScript."""
    namespace: str = ""
    """How Codex tells the MCP server."""


@dataclass(frozen=True)
class Request:
    body: dict

    @property
    def text(self):
        """All that the model is given to read, apart from its tools."""
        return "\n".join(_strings(self.body))

    @property
    def tools(self):
        listed = [*self.body.get("tools", ())]
        for item in self.body.get("input", ()):  # Codex's code mode has them among the messages.
            listed += item.get("tools", ())
        groups = (group.get("functionDeclarations", [group]) for group in listed)
        return [tool.get("function", tool).get("name") for group in groups for tool in group]

    @property
    def results(self):
        """The text of each tool result so far, oldest first."""
        return ["\n".join(_strings(result)) for result in _results(self.body)]


class ScriptedModel(ThreadingHTTPServer):
    """Makes the scripted calls, one per request, and ends the turn when there are none left.

    A step that is text ends the turn with that reply. A function makes a step from the request.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script = deque()
        self.requests = []
        self._parents_prompt, self._subagents_script = "", deque()
        self.subagent_done = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def delegate(self, *, unless, steps):
        """Steps for a subagent, which may run beside its parent. It lacks the parent's prompt."""
        self._parents_prompt, self._subagents_script = unless, deque(steps)

    def next_step(self, request):
        if not request.tools:  # The client's own errands, such as naming the session.
            return "Done."
        self.requests.append(request)
        script = self.script if self._parents_prompt in request.text else self._subagents_script
        step = script.popleft() if script else "Done."
        if script is self._subagents_script and not script:
            self.subagent_done.set()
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
        step = self.server.next_step(request)
        call, reply = (step, "") if isinstance(step, Call) else (None, step)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for kind, fields in events(request.body.get("model"), call, reply):
            label, data = (f"event: {kind}\n", {"type": kind, **fields}) if kind else ("", fields)
            self.wfile.write(f"{label}data: {json.dumps(data)}\n\n".encode())
        if events is _chat_completions:
            self.wfile.write(b"data: [DONE]\n\n")

    def log_message(self, *_):
        pass


def _anthropic(model, call, reply):
    name = uuid.uuid4().hex
    if call:
        block = {"type": "tool_use", "id": f"toolu_{name}", "name": call.tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call.arguments)}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": reply}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{name}", "type": "message", "role": "assistant", "model": model, "content": []}
    yield "message_start", {"message": {**message, "usage": usage}}
    yield "content_block_start", {"index": 0, "content_block": block}
    yield "content_block_delta", {"index": 0, "delta": delta}
    yield "content_block_stop", {"index": 0}
    yield "message_delta", {"delta": {"stop_reason": "tool_use" if call else "end_turn"}, "usage": usage}
    yield "message_stop", {}


def _responses(model, call, reply):
    name = uuid.uuid4().hex
    if not call:
        text = {"type": "output_text", "text": reply, "annotations": []}
        item = {"type": "message", "role": "assistant", "content": [text]}
    elif isinstance(call.arguments, str):
        item = {"type": "custom_tool_call", "call_id": name, "name": call.tool, "input": call.arguments}
    else:
        arguments = json.dumps(call.arguments)
        item = {"type": "function_call", "call_id": name, "name": call.tool, "arguments": arguments}
    if call and call.namespace:
        item["namespace"] = call.namespace
    item |= {"id": f"item_{name}", "status": "completed"}
    usage = {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
    response = {"id": name, "object": "response", "created_at": 1, "model": model}
    yield "response.created", {"response": {**response, "status": "in_progress", "output": []}}
    yield "response.output_item.done", {"output_index": 0, "item": item}
    yield (
        "response.completed",
        {"response": {**response, "status": "completed", "output": [item], "usage": usage}},
    )


def _chat_completions(model, call, reply):
    name = uuid.uuid4().hex
    delta = {"role": "assistant", "content": reply}
    if call:
        function = {"name": call.tool, "arguments": json.dumps(call.arguments)}
        delta["tool_calls"] = [{"index": 0, "id": f"call_{name}", "type": "function", "function": function}]
    chunk = {"id": name, "object": "chat.completion.chunk", "created": 1, "model": model}
    ending = {"index": 0, "delta": {}, "finish_reason": "tool_calls" if call else "stop"}
    usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
    yield "", {**chunk, "choices": [{"index": 0, "delta": delta, "finish_reason": None}]}
    yield "", {**chunk, "choices": [ending], "usage": usage}


def _google(_, call, reply):
    part = {"functionCall": {"name": call.tool, "args": call.arguments}} if call else {"text": reply}
    yield "", {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}


_APIS = {
    "/v1/messages": _anthropic,
    "/v1/responses": _responses,
    "/v1/chat/completions": _chat_completions,
    ":streamGenerateContent": _google,
}
_RESULTS = ("tool_result", "function_call_output", "custom_tool_call_output")


def _results(value):
    if isinstance(value, dict) and (
        value.get("type") in _RESULTS or value.get("role") == "tool" or "functionResponse" in value
    ):
        yield value.get("content") or value.get("output") or value.get("functionResponse")
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _results(each)


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _strings([each for key, each in value.items() if key != "tools"])
    elif isinstance(value, list):
        for each in value:
            yield from _strings(each)
