import html
import re

import pytest

from agent_recall_core import api
from support.invented_store import fill_with
from support.war_room import MARKUP


def test_the_file_is_whole_and_read_only(cli, shop, home):
    fill_with(MARKUP, shop)
    answer = cli.json("dashboard", "--export", "~/new folder/页.html", "--all-projects")
    assert answer == {"path": str(home / "new folder" / "页.html"), "memories": api.browse(shop).total}
    page = (home / "new folder" / "页.html").read_text(encoding="utf-8")
    body = page.rpartition("<body>")[2]
    anchors = {f"#{name}" for name in re.findall(r' id="([^"]+)"', body)}
    assert set(re.findall(r'href="([^"]*)"', body)) <= anchors
    assert MARKUP in html.unescape(body)
    for unwanted in ("<form", "<img", "<script", "token=", str(home)):
        assert unwanted not in body
    assert "connect-src 'none'" in html.unescape(page)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--export", "."], "is not a file"),
        (["--export", ".git/HEAD/page.html"], "Cannot write"),
        (["--export", "page.html", "--port", "1"], "Leave out --port"),
        (["--port", "70000"], "from 0 to 65535"),
    ],
)
def test_bad_options_name_the_cause(cli, arguments, cause):
    assert cause in cli("dashboard", *arguments, status=1).stderr
