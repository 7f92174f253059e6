import asyncio
import json
import os
import re
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import httpx2
import mcp
import pytest
from mcp.client.streamable_http import streamable_http_client

from support.programs import script

TOKEN = "a-token-for-this-test-only"
CALL = {"name": "remember", "arguments": {"content": "The ferry leaves at noon"}}


@contextmanager
def serving(program, *arguments, **environment):
    """Yields the port that the server chose, and the token as it is printed."""
    command = [script(program), *arguments, "--http", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=os.environ | environment) as server:
        try:
            port = int(re.search(r"http://127\.0\.0\.1:(\d+)/mcp", server.stderr.readline())[1])
            yield port, server.stderr.readline().split()[-1]
        finally:
            server.terminate()


def post(port, ending=b"", **headers):
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": CALL}).encode()
    body = body.replace(b"noon", b"noon" + ending)
    usual = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("POST", "/mcp", body, usual | headers)
        with connection.getresponse() as response:
            return response.status


def test_only_a_local_client_with_the_token_is_served(memory):
    with serving("agent-recall-mcp", AGENT_RECALL_MCP_TOKEN=TOKEN) as (port, printed):
        bearer = f"Bearer {TOKEN}"
        assert TOKEN not in printed
        assert post(port) == 401
        assert post(port, Authorization=bearer + "x") == 401
        assert post(port, Authorization="Bearer é") == 401
        assert post(port, Authorization=bearer, Host=f"site.invalid:{port}") == 421
        assert post(port, Authorization=bearer, Origin="http://site.invalid") == 403
        assert post(port, Authorization=bearer, Origin="null") == 403
        assert not memory.recall("ferry").results

        assert post(port, Authorization=bearer, Origin=f"http://localhost:{port}") == 200
        assert memory.recall("ferry").results


def test_the_official_client_connects_with_the_printed_token(repo):
    async def tool_names(port, token):
        async with (
            httpx2.AsyncClient(
                headers={"Authorization": f"Bearer {token}"}, trust_env=False, timeout=60
            ) as http,
            mcp.Client(streamable_http_client(f"http://127.0.0.1:{port}/mcp", http_client=http)) as client,
        ):
            return {tool.name for tool in (await client.list_tools()).tools}

    with serving("agent-recall", "mcp", "--legacy") as (port, token):
        assert post(port) == 401
        assert {"recall", "palace_walk"} <= asyncio.run(tool_names(port, token))


@pytest.mark.parametrize(
    ("token", "port", "message"), [("short", 0, "16 or more"), (TOKEN, 70000, "0 to 65535")]
)
def test_a_weak_token_or_a_wrong_port_stops_the_server(cli, monkeypatch, token, port, message):
    monkeypatch.setenv("AGENT_RECALL_MCP_TOKEN", token)
    assert message in cli("mcp", "--http", "--port", port, status=1).stderr


def test_text_that_was_cut_inside_a_character_is_saved(memory):
    with serving("agent-recall-mcp") as (port, token):
        for ending in (rb" sharp \ud83d", b" daily \xf0\x9f"):
            assert post(port, ending, Authorization=f"Bearer {token}") == 200
    assert memory.recall("sharp").results
    assert memory.recall("daily").results
