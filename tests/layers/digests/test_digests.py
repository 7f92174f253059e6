"""Digests are found while they hold, and never after."""

import math
import shutil

import pytest

from agent_recall_core import api
from support.programs import git


def found(memory, query, **options):
    return [digest.id for digest in api.digest_recall(memory, query, **options).digests]


def recalled(memory, query):
    return [hit.id for hit in api.recall(memory, query).results]


@pytest.fixture
def source(repo):
    file = repo / "token_store.py"
    file.write_text("TTL = 1\n", encoding="utf-8")
    return file


def test_a_digest_is_found_and_read_whole_without_being_rewritten(shop, root):
    content = "# Findings\n\n" + "会话保存在 Redis 中。\n" * 400 + "The end."
    stored = api.digest_store(shop, "认证模块分析", content, "auth")
    (file,) = (root / "projects/shop/digest").iterdir()
    before = file.read_bytes()
    assert found(shop, "认证") == recalled(shop, "认证") == [stored.id]
    assert not found(shop, "billing")
    read = api.digest_read(shop, stored.id)
    assert (read.content, read.access_count) == (content, 1)
    assert file.read_bytes() == before


def test_a_digest_expires_unless_its_ttl_is_zero(shop, wait):
    weekly = api.digest_store(shop, "Route audit", "Forty routes")
    lasting = api.digest_store(shop, "Schema map", "Routes use nine tables", ttl_hours=0)
    wait(6.9)
    assert set(found(shop, "routes")) == {weekly.id, lasting.id}
    wait(0.2)
    assert found(shop, "routes") == recalled(shop, "routes") == [lasting.id]
    assert weekly.id in found(shop, "routes", include_stale=True)
    assert api.digest_read(shop, weekly.id).stale_reason == "expired"


def test_a_changed_source_makes_it_stale_until_the_change_is_undone(shop, source):
    stored = api.digest_store(shop, "Auth audit", "Sessions last a day", source_files=[source.name])
    source.write_text("TTL = 2\n", encoding="utf-8")
    assert found(shop, "auth") == recalled(shop, "auth") == api.digest_list(shop).digests == []
    assert api.digest_read(shop, stored.id).stale_reason == "token_store.py has changed"
    source.write_text("TTL = 1\n", encoding="utf-8")
    assert found(shop, "auth") == [stored.id]
    source.unlink()
    assert api.digest_read(shop, stored.id).stale_reason == "token_store.py is gone"


def test_a_file_in_the_scope_is_a_source(shop, source):
    assert api.digest_store(shop, "Audit", "Fine", f"login, {source.name}").source_files == [source.name]


def test_sources_are_compared_in_the_worktree_at_hand(shop, store, repo, source, home):
    git(repo, "add", ".")
    git(repo, "commit", "-m", "Start")
    git(repo, "worktree", "add", str(home / "branch"))
    stored = api.digest_store(shop, "Auth audit", "Fine", source_files=[source.name])
    branch = api.Memory(store, cwd=home / "branch")
    assert found(branch, "auth") == [stored.id]
    (home / "branch" / source.name).write_text("TTL = 2\n", encoding="utf-8")
    assert (found(branch, "auth"), found(shop, "auth")) == ([], [stored.id])


def test_only_a_global_digest_is_found_from_another_project(shop, blog, source):
    api.digest_store(shop, "Stripe usage here", "Two calls")
    shared = api.digest_store(shop, "Stripe API survey", "Keys", is_global=True, source_files=[source.name])
    assert found(blog, "stripe") == [shared.id]
    assert not found(blog, "stripe", include_global=False)


def test_storing_again_refreshes_an_invalidated_digest(shop):
    first = api.digest_store(shop, "Auth module audit", "Uses cookies")
    assert api.digest_invalidate(shop, "shop", first.id, "rewritten").stale_reason == "rewritten"
    assert found(shop, "auth") == recalled(shop, "auth") == []
    second = api.digest_store(shop, "Full audit of the auth module", "Uses JWT")
    assert (second.id, second.refreshed, second.stale) == (first.id, True, False)
    assert api.digest_read(shop, first.id).content == "Uses JWT"


@pytest.mark.parametrize(
    ("title", "scope"), [("Billing module audit", "src/auth"), ("Auth module audit", "lib/legacy")]
)
def test_a_digest_on_another_subject_overwrites_nothing(shop, title, scope):
    api.digest_store(shop, "Auth module audit", "One", "src/auth")
    assert not api.digest_store(shop, title, "Two", scope).refreshed


def test_reads_lengthen_the_half_life(shop, wait, root):
    stored = api.digest_store(shop, "Auth audit", "Fine", ttl_hours=0)
    wait(60)
    assert api.digest_recall(shop, "auth").digests[0].score == pytest.approx(
        0.8 + 0.2 * math.exp(-2), abs=0.002
    )
    for _ in range(3):
        api.digest_read(shop, stored.id)
    shutil.rmtree(root / ".index")
    assert api.digest_recall(shop, "auth").digests[0].score == pytest.approx(
        0.8 + 0.2 * math.exp(-1), abs=0.002
    )


def test_the_cap_evicts_the_stale_and_then_the_unused(shop):
    ids = [api.digest_store(shop, f"Audit {number}", "Fine").id for number in range(50)]
    api.digest_invalidate(shop, ids[30])
    api.digest_read(shop, ids[0])
    assert api.digest_store(shop, "Audit 50", "Fine").evicted == [ids[30]]
    assert api.digest_store(shop, "Audit 51", "Fine").evicted == [ids[1]]
    assert len(api.digest_list(shop, include_stale=True).digests) == 50
    assert api.digest_read(shop, ids[1]).content == "Fine"
    assert ids[1] not in [hit.id for hit in api.recall(shop, "Audit 1").results]


def test_a_dropped_in_file_is_a_digest(shop, drop):
    drop("projects/shop/digest/queues.md", "# Queue survey\r\n\r\nThree queues.\r\n")
    (digest_id,) = found(shop, "queue")
    assert "Three queues." in api.digest_read(shop, digest_id).content


@pytest.mark.parametrize(
    "options",
    [{"ttl_hours": -1}, {"ttl_hours": math.nan}, {"ttl_hours": "soon"}, {"source_files": ["missing.py"]}],
)
def test_a_wrong_argument_writes_nothing(shop, root, options):
    with pytest.raises(api.InputError):
        api.digest_store(shop, "Audit", "Fine", **options)
    assert not root.exists()


def test_another_kind_of_memory_cannot_be_invalidated(shop):
    with pytest.raises(api.NotFoundError, match="digest list"):
        api.digest_invalidate(shop, api.remember(shop, "We chose Postgres").id)


def test_the_commands(cli, source):
    stored = cli.json(
        "digest", "store", "--title", "Auth audit", "--content", "-", "--file", source.name, stdin="Fine"
    )
    assert stored["id"] in cli("digest", "recall", "auth").stdout
    assert cli.json("digest", "read", stored["id"])["content"] == "Fine"
    cli("digest", "invalidate", stored["id"], "--reason", "rewritten")
    assert cli.json("digest", "list") == {"digests": []}
    assert "stale: rewritten" in cli("digest", "list", "--stale").stdout
