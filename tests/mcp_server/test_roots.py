"""The server finds the project from its client's roots, wherever it was started."""

import asyncio

import mcp
import pytest
from mcp.types import ErrorData, ListRootsResult, Root

from agent_recall_core.api import Memory, Store
from agent_recall_mcp.server import build
from support.programs import make_repository

pytestmark = pytest.mark.filterwarnings("ignore:.*[Rr]oots")


@pytest.fixture
def blog(home):
    return make_repository(home / "code" / "my blog")


@pytest.fixture
def saved_in(cli):
    """The project that a note is saved in, by a server that is started in one folder and told of others."""

    def saved_in(folder, answer, mode, project=None):
        async def list_roots(_):
            return answer

        async def remember(server):
            async with mcp.Client(server, mode=mode, list_roots_callback=list_roots) as client:
                return await client.call_tool("remember", {"content": "Orders live in Postgres."})

        store = Store()
        result = asyncio.run(remember(build(Memory(store, project, folder))))
        store.close()
        assert not result.is_error, result.content
        [hit] = cli.json("recall", "postgres", "--all-projects")["results"]
        return hit["project"]

    return saved_in


def roots(*folders):
    return ListRootsResult(roots=[Root(uri=folder.as_uri()) for folder in folders])


@pytest.mark.parametrize("mode", ["legacy", "auto"])
class TestBothProtocols:
    def test_a_server_outside_the_project_takes_the_first_root_that_exists(self, saved_in, home, blog, mode):
        assert saved_in(home, roots(home / "gone", blog), mode) == "my-blog"

    def test_a_server_in_one_of_the_roots_stays_there(self, saved_in, repo, blog, mode):
        assert saved_in(repo, roots(blog, repo), mode) == "shop"

    def test_a_named_project_comes_first(self, saved_in, home, blog, mode):
        assert saved_in(home, roots(blog), mode, project="shop") == "shop"


def test_a_client_that_refuses_still_gets_its_answer(saved_in, repo):
    assert saved_in(repo, ErrorData(code=-32601, message="No roots"), "legacy") == "shop"
