"""Importing CLAUDE.md files."""

from support.programs import make_repository


def states(result):
    return {item["project"]: item["state"] for item in result["items"]}


def test_a_scan_writes_nothing_and_an_import_adds_only_what_is_new(cli, repo, home, root):
    (repo / "CLAUDE.md").write_bytes("\ufeff# Shop\r\n\r\nNever use yarn. We run walrus.\r\n".encode())
    (make_repository(home / "work" / "acme" / "blog") / "CLAUDE.md").write_text("A blog", encoding="utf-8")
    assert states(cli.json("bootstrap", "--import", "--dry-run")) == {"shop": "new", "blog": "new"}
    assert not root.exists()

    assert states(cli.json("bootstrap", "--import")) == {"shop": "imported", "blog": "imported"}
    [hit] = cli.json("recall", "walrus")["results"]
    assert "architecture" in hit["path"]
    assert cli.json("corrections", "list")["corrections"] == []

    (repo / "CLAUDE.md").write_text("We run badger.", encoding="utf-8")
    assert states(cli.json("bootstrap", "--import")) == {"shop": "imported", "blog": "known"}
    assert [found["id"] for found in cli.json("recall", "walrus badger")["results"]] == [hit["id"]]


def test_an_unreadable_source_is_reported_and_the_rest_go_on(cli, repo, home):
    (repo / ".env").write_text("walrus", encoding="utf-8")
    (repo / "CLAUDE.md").symlink_to(".env")
    (home / ".claude").mkdir()
    (home / ".claude" / "CLAUDE.md").write_text("I like heron", encoding="utf-8")
    assert states(cli.json("bootstrap", "--import")) == {"": "imported", "shop": "failed"}
    assert [hit["text"] for hit in cli.json("recall", "walrus heron")["results"]] == ["I like heron"]
