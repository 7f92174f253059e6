import os
import sys
from pathlib import Path

import pytest

from support.files import snapshot, write
from support.programs import make_repository


def states(found):
    return {item["project"]: item["state"] for item in found["items"] if item["kind"] == "note"}


def of_kind(found, kind):
    return [item for item in found.items if item.kind == kind and not item.problem]


def test_a_scan_writes_nothing_and_an_import_adds_only_what_is_new(cli, repo, home, root):
    (repo / "CLAUDE.md").write_bytes("\ufeff# Shop\r\n\r\nNever use yarn. We run walrus.\r\n".encode())
    write(make_repository(home / "work" / "acme" / "blog") / "AGENTS.md", "A blog")
    before = snapshot(home)
    assert states(cli.json("bootstrap", "--import", "--dry-run")) == {"shop": "new", "blog": "new"}
    assert not root.exists()

    assert states(cli.json("bootstrap", "--import")) == {"shop": "imported", "blog": "imported"}
    assert {path: data for path, data in snapshot(home).items() if root not in path.parents} == before
    [hit] = cli.json("recall", "walrus")["results"]
    assert "architecture" in hit["path"]

    before = snapshot(home)
    assert {item["state"] for item in cli.json("bootstrap")["items"]} == {"known"}
    assert snapshot(home) == before

    write(repo / "CLAUDE.md", "We run badger.")
    assert states(cli.json("bootstrap", "--import")) == {"shop": "imported", "blog": "known"}
    assert [found["id"] for found in cli.json("recall", "walrus badger")["results"]] == [hit["id"]]


def test_one_project_can_be_imported(cli, repo, home, root):
    write(repo / "CLAUDE.md", "A shop")
    write(make_repository(home / "attic" / "blog") / "CLAUDE.md", "A blog")
    assert "It found: shop" in cli("bootstrap", "--import", "--project", "blog", status=1).stderr
    assert "does not exist" in cli("bootstrap", "--source", "~/cellar", status=1).stderr
    assert states(cli.json("bootstrap", "--import", "--project", "blog", "--source", "~/attic")) == {
        "blog": "imported"
    }
    assert [path.name for path in (root / "projects").iterdir()] == ["blog"]


def test_orders_are_offered_as_candidates_that_bind_once_confirmed(memory, repo, claude):
    lines = [
        "# Always read this",
        "The shop sells lamps. Never use yarn.",
        "- **Do not** edit files",
        "  in vendor/",
        "- 提交之前必须运行测试",
        "Run these:",
        "```",
        "never say this",
        "```",
    ]
    write(repo / "CLAUDE.md", "\n".join(lines))
    write(repo / ".cursor/rules/ts.mdc", "---\nglobs: *.ts\nalwaysApply: false\n---\nAvoid default exports")
    write(repo / ".claude/rules/db/sql.md", "Always name constraints")
    memory.bootstrap(save=True)
    rules = {rule.rule: rule for rule in memory.corrections_list().corrections}
    assert rules.keys() == {
        "Never use yarn.",
        "Do not edit files in vendor/",
        "提交之前必须运行测试",
        "In `*.ts`: Avoid default exports",
        "Always name constraints",
    }
    assert {rule.status for rule in rules.values()} == {"candidate"}
    assert claude().attempt("yarn add left-pad").decision is None
    memory.corrections_confirm(rules["Never use yarn."].id)
    assert claude().attempt("yarn add left-pad").decision == "deny"


def test_imports_are_followed_for_four_hops_and_not_in_code(memory, repo):
    write(repo / "CLAUDE.md", "See @docs/1.md, ask @alice, not `@quoted.md`.\n```\n@quoted.md\n```")
    write(repo / "quoted.md", "quoted")
    for hop in range(1, 6):
        write(repo / f"docs/{hop}.md", f"Page {hop} leads to @{hop + 1}.md and @../CLAUDE.md")
    notes = of_kind(memory.bootstrap(), "note")
    assert [Path(item.source).name for item in notes] == ["CLAUDE.md", "1.md", "2.md", "3.md", "4.md"]


def test_secret_files_are_never_opened_and_the_rest_go_on(memory, repo, home, root):
    secrets = [write(repo / name, "narwhal") for name in (".env", "tls.pem", "api.key", "credentials.md")]
    secrets += [write(home / ".aws/notes.md", "narwhal"), write(home / "diary.md", "narwhal")]
    for name in ("AGENTS.md", "README.md", "linked.md", "package.json"):
        (repo / name).symlink_to(".env")
    key = "ghp_" + "a1" * 15
    imports = "@.env @tls.pem @api.key @credentials.md @linked.md @~/.aws/notes.md @~/diary.md"
    write(repo / "CLAUDE.md", f"{imports}\nAlways use the heron token {key}")
    (repo / "CLAUDE.local.md").write_bytes(b"\x80\x81" * 20)
    opened = []
    sys.addaudithook(
        lambda event, arguments: event == "open" and opened is not None and opened.append(arguments[0])
    )
    found = memory.bootstrap([repo / ".env"], save=True)
    paths, opened = {os.path.realpath(path) for path in opened if isinstance(path, str)}, None
    assert paths.isdisjoint(map(os.path.realpath, secrets))
    assert sum(item.state == "failed" for item in found.items) == 9
    assert memory.recall("heron").results
    assert key not in str(found.to_dict())
    assert not any(word.encode() in data for data in snapshot(root).values() for word in ("narwhal", key))


@pytest.mark.parametrize("change", ["forget", "delete", "edit", "rename"])
def test_what_the_user_did_to_a_note_stands(memory, repo, change):
    write(repo / "CLAUDE.md", "We run walrus")
    [note] = of_kind(memory.bootstrap(save=True), "note")
    file = Path(note.path)
    {
        "forget": lambda: memory.forget(note.id),
        "delete": file.unlink,
        "edit": lambda: write(file, file.read_text(encoding="utf-8").replace("We run", "They run")),
        "rename": lambda: file.rename(file.with_name("mine.md")),
    }[change]()
    write(repo / "CLAUDE.md", "We run walrus 2")
    memory.bootstrap(save=True)
    expected = {"edit": ["They run walrus"], "rename": ["We run walrus 2"]}.get(change, [])
    assert not memory.doctor().problems
    assert [hit.text for hit in memory.recall("walrus").results] == expected


def test_a_rule_that_was_forgotten_or_retracted_is_not_offered_again(memory, repo):
    memory.corrections_retract(memory.correct("Never use yarn").id)
    write(repo / "CLAUDE.md", "- Don't use yarn.\n- Never push to main.")
    retracted, new = of_kind(memory.bootstrap(save=True), "rule")
    assert (retracted.state, new.state) == ("dismissed", "imported")
    memory.forget(new.id)
    assert {item.state for item in of_kind(memory.bootstrap(save=True), "rule")} == {"dismissed"}
    assert memory.corrections_list().corrections == []


@pytest.mark.parametrize(
    "scope",
    [
        'paths: ["api/*.js", "ui/*.{ts,tsx}"]',
        "paths:\n  - 'api/*.js'\n  - 'ui/*.{ts,tsx}'",
        "globs: api/*.js,ui/*.{ts,tsx}",
    ],
)
def test_a_rule_for_some_files_guards_only_those(memory, repo, scope):
    write(repo / ".claude/rules/logs.md", f"---\n{scope}\n---\nNever use console.log.")
    memory.bootstrap(save=True)
    (rule,) = memory.corrections_list().corrections
    assert "denies adding `console.log` in `api/*.js`, `ui/*.{ts,tsx}`" in rule.card()
