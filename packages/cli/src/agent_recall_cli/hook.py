"""The hook entry point. Whatever happens it exits 0, and prints nothing but its client's JSON."""

from __future__ import annotations

import json
import os
import sys
from functools import partial
from typing import TYPE_CHECKING

from agent_recall_cli import clients
from agent_recall_cli.argv import HOOK_COMMANDS
from agent_recall_cli.clients import contact
from agent_recall_cli.clients.base import Adapter, Fields, with_standard_call
from agent_recall_core.loop import Plugins, record_failure, respond

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import NoReturn

    from agent_recall_core.loop import HookEvent, Reply
    from agent_recall_core.plugins import Client

TRIAL_ROOT = "AGENT_RECALL_TRIAL_ROOT"
"""Names a store that comes before --root, so that `doctor` can run a configured hook without a trace."""
_OPTIONS = ("--root", "--project", "--client")
_OUR_CLIENTS = "clients"
"""This package's entry point."""
_MAX_PAYLOAD = 32 << 20


def run_hook(command: str, arguments: list[str]) -> NoReturn:
    options, unknown = _parse(arguments)
    root = os.environ.get(TRIAL_ROOT) or options.get("--root")
    try:
        # Whatever a plugin or its child process prints goes to stderr.
        answer_to = os.dup(1)
        os.dup2(2, 1)
        data = b"" if sys.stdin is None or sys.stdin.isatty() else _read_payload()
        if unknown:
            raise ValueError(f"unknown option {unknown[0]}; run `agent-recall setup` again")
        payload = _payload(data, HOOK_COMMANDS[command])
        named = options.get("--client") or clients.DEFAULT
        sender, plugins = clients.sender_of(payload, named), Plugins(root)
        client = _client(sender, plugins)
        if not clients.has_own_hook(sender, named) and (event := client.parse(payload)):
            command = f"hook {event.kind}"
            answer = partial(respond, root=root, project=options.get("--project"), plugins=plugins)
            if isinstance(client, Adapter):
                lines = _answer_with(client, event, payload, answer)
                contact.note(plugins.root, sender)
            else:
                lines = [client.render(event, answer(with_standard_call(event, {})))]
            with open(answer_to, "wb") as stdout:
                stdout.writelines(json.dumps(line).encode() + b"\n" for line in lines if line)
        sys.stdout.flush()
    except BaseException as error:
        record_failure(root, command, error)
    finally:
        # Everything is on disk. A normal exit would cost milliseconds, and wait for a plugin's threads.
        os._exit(0)


def _parse(arguments: list[str]) -> tuple[dict[str, str], list[str]]:
    """By hand, since argparse and click exit 2 on a bad option, which blocks the user's prompt."""
    options, unknown = {}, []
    remaining = iter(arguments)
    for argument in remaining:
        name, equals, value = argument.partition("=")
        if name in _OPTIONS:
            options[name] = value if equals else next(remaining, "")
        elif name.startswith("-") and name != "--json":
            unknown.append(name)
    return options, unknown


def _read_payload() -> bytes:
    data = sys.stdin.buffer.read(_MAX_PAYLOAD + 1)
    if len(data) > _MAX_PAYLOAD:
        while sys.stdin.buffer.read(1 << 20):  # A client may take a closed pipe for a failed hook.
            pass
        raise ValueError(f"the payload is larger than {_MAX_PAYLOAD >> 20} MB, so it was not read")
    return data


def _payload(data: bytes, assumed_event: str) -> Fields:
    text = data.decode(errors="replace").removeprefix("\ufeff").strip()
    if assumed_event and not text.startswith("{"):  # The aliases take a bare prompt, or nothing.
        return {"hook_event_name": assumed_event, "prompt": text}
    try:
        payload = json.loads(text or "{}")
    except RecursionError:
        raise ValueError("the payload is nested too deeply, so it was not read") from None
    if not isinstance(payload, dict):
        raise ValueError("the payload is not a JSON object")
    if assumed_event:
        return {
            "hook_event_name": assumed_event,
            "prompt": payload.get("message") or payload.get("user_message"),
            "tool_name": "Bash",
            **payload,
        }
    return payload


def _answer_with(
    adapter: Adapter, event: HookEvent, payload: Fields, answer: Callable[[HookEvent], Reply]
) -> list[Fields]:
    reply = answer(event)
    if implied := adapter.implied(event, reply, payload):
        reply = answer(implied).plus(reply)
    return [*adapter.preamble(reply), adapter.render(event, reply)]


def _client(name: str, plugins: Plugins) -> Client | Adapter:
    # Ours are listed with their installers, which a hook has no time to import.
    for client in plugins.collect("clients", skip=[_OUR_CLIENTS]):
        if client.name == name:
            found: Client = client
            return found
    if built_in := clients.adapter(name):
        return built_in
    names = ", ".join(sorted({client.name for client in plugins.collect("clients")}))
    raise ValueError(f"There is no adapter for the client {name!r}. Use one of: {names}.")
