import pytest

from agent_recall_core import api
from agent_recall_dashboard.gate import Keys


@pytest.mark.parametrize("path", ["/", "/review", "/replay", "/nowhere"])
@pytest.mark.parametrize("token", ["", "é", Keys(7327).token], ids=["none", "not ASCII", "another run"])
def test_nothing_is_shown_without_this_runs_token(visitor, path, token):
    response = visitor.http.get(path, params={"token": token})
    assert response.status_code == 401
    assert visitor.keys.token not in response.text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:7327"}, 200),
        ({"Host": "rebound.example:7327"}, 403),
        ({"Host": "127.0.0.1:7328"}, 403),
        ({"Origin": "http://127.0.0.1:7328"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked_even_with_the_token(visitor, headers, status):
    assert visitor.http.get("/", params={"token": visitor.keys.token}, headers=headers).status_code == status


def test_only_a_post_from_our_own_page_changes_anything(visitor, shop):
    saved = api.remember(shop, "We use GraphQL")
    address, form = f"/forget?token={visitor.keys.token}", {"id": saved.id}
    refused = [
        visitor.http.get(f"{address}&id={saved.id}"),
        visitor.http.post(address, data=form),
        visitor.http.post(address, data=form, headers={"Origin": "https://other.example"}),
        visitor.http.post("/forget", data=form, headers={"Origin": visitor.keys.origin}),
    ]
    assert [response.status_code for response in refused] == [404, 403, 403, 401]
    assert api.recall(shop, "GraphQL").results


def test_the_link_given_to_the_browser_works_once(visitor):
    link = f"/?token={visitor.keys.issue_ticket()}"
    first = visitor.http.get(link)
    assert (first.status_code, first.url.params["token"]) == (200, visitor.keys.token)
    assert visitor.http.get(link).status_code == 401


def test_the_policy_admits_nothing_from_elsewhere(visitor):
    headers = visitor.http.get("/", params={"token": visitor.keys.token}).headers
    sources = {
        source for rule in headers["Content-Security-Policy"].split("; ") for source in rule.split()[1:]
    }
    assert {each for each in sources if not each.startswith("'sha256-")} == {"'none'", "'self'", "data:"}
    assert (headers["Cache-Control"], headers.get("Set-Cookie")) == ("no-store", None)
