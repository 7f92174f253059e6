"""The same writes through each surface. A write that returns was acknowledged; one that was not raises.

Commands and hooks are a process each. Forked from one that has imported the product, they cost a tenth of
a new one; with `cold` they, and the MCP server, are the installed programs.
"""

import json
import os
import subprocess
import sys
import traceback
import uuid
from contextlib import ExitStack, contextmanager
from functools import cache

import mcp
from anyio.from_thread import start_blocking_portal

from agent_recall_cli.main import main
from agent_recall_core.api import AgentRecallError, Memory, Store
from agent_recall_mcp.server import build
from agent_recall_sdk import AgentRecall
from support.programs import script

ROOM, TOPIC = "architecture", "shared"
REPEATED, RETYPED, GUARDED = "never use yarn", "never force push", "never use pip"


class RefusedError(Exception):
    """What the user or the agent was told instead."""


def fork(work):
    """Run a function in a child process, and return the child's id."""
    if child := os.fork():
        return child
    status = 1
    try:
        work()
        status = 0
    except SystemExit as stop:
        status = stop.code or 0
    except BaseException:
        traceback.print_exc()
    finally:
        sys.stdout.flush()
        os._exit(status)


def run_program(arguments, stdin="", cold=False):
    """The exit status of `agent-recall`, and what it printed on stdout and stderr."""
    if cold:
        command = [script("agent-recall"), *arguments]
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")
        return done.returncode, done.stdout, done.stderr
    (given, feed), (out, to_out), (err, to_err) = os.pipe(), os.pipe(), os.pipe()
    os.write(feed, stdin.encode())
    os.close(feed)

    def program():
        for number, descriptor in enumerate((given, to_out, to_err)):
            os.dup2(descriptor, number)
        sys.argv = ["agent-recall", *arguments]
        main()

    child = fork(program)
    for descriptor in (given, to_out, to_err):
        os.close(descriptor)
    with open(out, encoding="utf-8") as stdout, open(err, encoding="utf-8") as stderr:
        printed = stdout.read(), stderr.read()
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), *printed


class Commands:
    kinds = ("rule", "insight", "topic", "repeat")

    def __init__(self, cold=False):
        self.cold = cold

    def run(self, *arguments):
        status, stdout, stderr = run_program(arguments, cold=self.cold)
        if status:
            raise RefusedError(stderr)
        return stdout

    def write(self, kind, text):
        if kind == "topic":
            self.run("palace", "write", ROOM, text, "--topic", TOPIC)
        else:
            self.run(*(["remember", text, "--type", kind] if kind == "insight" else ["correct", text]))


class Hooks:
    kinds = ("rule", "retype", "stop")

    def __init__(self, cold=False):
        self.cold = cold

    def send(self, event, **fields):
        payload = {"hook_event_name": event, "session_id": uuid.uuid4().hex, "cwd": os.getcwd(), **fields}
        status, stdout, stderr = run_program(["hook"], json.dumps(payload), self.cold)
        assert status == 0
        return stdout, stderr

    def attempt(self):
        return self.send("PreToolUse", tool_name="Bash", tool_input={"command": "pip install a"})

    def write(self, kind, text):
        stdout, stderr = self.attempt() if kind == "stop" else self.send("UserPromptSubmit", prompt=text)
        sign = {"rule": "saved a rule", "retype": "counted the repeat", "stop": '"deny"'}[kind]
        if sign not in stdout or (kind == "stop" and "counting failed" in stderr):
            raise RefusedError(stdout + stderr)


class Library:
    kinds = Commands.kinds

    def __init__(self, memory):
        self.memory = memory

    def write(self, kind, text):
        try:
            if kind == "topic":
                self.memory.palace_write(ROOM, text, TOPIC)
            elif kind == "insight":
                self.memory.remember(text, kind)
            else:
                self.memory.correct(text)
        except AgentRecallError as error:
            raise RefusedError(str(error)) from error


class Tools:
    kinds = Commands.kinds

    def __init__(self, call):
        self.call = call

    def write(self, kind, text):
        if kind == "topic":
            result = self.call("palace_write", {"room": ROOM, "topic": TOPIC, "content": text})
        else:
            stated = "insight" if kind == "insight" else "correction"
            result = self.call("remember", {"content": text, "type": stated})
        if result.is_error:
            raise RefusedError(result.content[0].text)


NAMES = ("cli", "hooks", "sdk", "mcp")


@cache
def server(root):
    """Built once, before any fork. It opens the store at its first call."""
    return build(Memory(Store(root)), legacy=True)


@contextmanager
def opened(name, cold=False):
    with ExitStack() as stack:
        if name == "sdk":
            yield Library(stack.enter_context(AgentRecall()))
        elif name == "mcp":
            program = mcp.StdioServerParameters(
                command=script("agent-recall-mcp"), args=["--legacy"], env=dict(os.environ)
            )
            portal = stack.enter_context(start_blocking_portal())
            client = mcp.Client(program if cold else server(Store().root))
            connected = stack.enter_context(portal.wrap_async_context_manager(client))
            yield Tools(lambda tool, arguments: portal.call(connected.call_tool, tool, arguments))
        else:
            yield (Commands if name == "cli" else Hooks)(cold)
