"""`verify` judges a change by its base's rules, with no store."""

import json

import pytest

from support.programs import git

RULES = {
    "print": {"paths": "*.py", "code": r"re:\bprint\("},
    "generated": {"paths": "generated/"},
    "tests": {"paths": "tests/", "access": "delete"},
    "ticket": {"command": "git commit", "message": r"!re:\A[A-Z]+-\d+ "},
    "api-docs": {"at": "stop", "changed": "api/", "without_changing": "docs/api.md"},
    "licence": {"paths": "*.go", "text": "!re:SPDX"},
    "moment": {"imports": "moment"},
    "schema": {"paths": "schema.sql", "action": "ask"},
    "npm": {"command": "npm"},
}


def write(repo, files):
    for name, content in files.items():
        (repo / name).parent.mkdir(parents=True, exist_ok=True)
        (repo / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    git(repo, "add", "-A")


def commit(repo, files, message="SHOP-1 Change it"):
    write(repo, files)
    git(repo, "commit", "-q", "--allow-empty", "-m", message)
    return git(repo, "rev-parse", "HEAD").strip()


def rule_file(guard, **more):
    return (
        f"---\nguard: {json.dumps(guard)}\n"
        + "".join(f"{k}: {json.dumps(v)}\n" for k, v in more.items())
        + "---\nA rule"
    )


@pytest.fixture(autouse=True)
def base(repo):
    rules = {f".agent-rules/{name}.md": rule_file(guard) for name, guard in RULES.items()}
    old = {"old.py": "print(1)\n" * 20, "tests/test_a.py": "assert a\n", "a.go": "// SPDX\npackage a\n"}
    commit(repo, rules | old | {".agent-rules/kind.md": "Be kind."})
    git(repo, "switch", "-q", "-c", "topic")


def found(cli, *options, status=1):
    result = cli.json("verify", *options, status=status)
    return [(each["rule"], each["path"], each["line"]) for each in result["violations"]]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.py": "x = 1\n# print(x)\nprint(x)\n"}, [("print", "a.py", 3)]),
        ({'a b/naïve "q".py': "x = 1\r\nprint(x)"}, [("print", 'a b/naïve "q".py', 2)]),
        ({"a.py": "print(1)\n", ".gitattributes": "*.py -diff\n"}, [("print", "a.py", 1)]),
        ({"generated/logo.png": b"\x89PNG\0\xff"}, [("generated", "generated/logo.png", None)]),
        (
            {"api/a.ts": "import m from 'moment'\n"},
            [("api-docs", "api/a.ts", None), ("moment", "api/a.ts", 1)],
        ),
        ({"b.go": "package b\n"}, [("licence", "b.go", 1)]),
        ({"old.py": "print(1)\n" * 20 + '"""\nprint(2)\n"""\n'}, []),
        ({"a.go": "// SPDX\npackage a\nvar x int\n", "api/a.ts": "x\n", "docs/api.md": "print(x)\n"}, []),
    ],
)
def test_added_lines_and_changed_paths_are_judged_staged_and_since_a_base(cli, repo, root, files, expected):
    write(repo, files)
    assert found(cli, "--staged", status=bool(expected)) == expected
    made = commit(repo, {})
    result = cli.json("verify", "--base", "main", status=bool(expected))
    assert [(each["rule"], each["path"], each["line"]) for each in result["violations"]] == expected
    assert all(each["commit"] == made for each in result["violations"])
    assert result["unchecked"] == ["kind", "npm"]
    assert not root.exists()


def test_a_rename_adds_no_line_and_deletes_only_what_leaves(cli, repo):
    git(repo, "mv", "old.py", "new.py")
    git(repo, "mv", "tests/test_a.py", "tests/test_b.py")
    assert found(cli, "--staged", status=0) == []
    git(repo, "mv", "tests/test_b.py", "test_b.py")
    assert found(cli, "--staged") == [("tests", "test_b.py", None)]


def test_commit_messages_are_judged(cli, repo, tmp_path):
    bad = commit(repo, {}, "stuff")
    commit(repo, {}, "fixup! stuff")
    assert [each["commit"] for each in cli.json("verify", status=1)["violations"]] == [bad]
    (tmp_path / "message").write_text("# SHOP-2 a comment\nstuff\n", encoding="utf-8")
    assert found(cli, "--message-file", tmp_path / "message") == [("ticket", None, None)]


def test_a_change_cannot_switch_off_the_rule_that_it_breaks(cli, repo):
    (repo / ".agent-rules" / "print.md").unlink()
    commit(repo, {"a.py": "print(1)\n"})
    assert "a.py:1: A rule [print]" in cli("verify", "--base", "main", status=1).stdout


def test_the_examples_of_a_new_rule_are_run(cli, repo):
    write(repo, {".agent-rules/yarn.md": rule_file({"command": "yarn add"}, stops=["yarn install"])})
    assert "does not stop `yarn install`" in cli("verify", "--staged", status=1).stdout


def test_what_a_person_may_have_approved_only_warns(cli, repo):
    write(repo, {"schema.sql": "drop table a;\n"})
    assert "schema.sql: warning:" in cli("verify", "--staged").stdout


def test_github_annotations_keep_text_as_text(cli, repo):
    write(repo, {"a,b%.py": "print(1)\n"})
    line = cli("verify", "--staged", "--format", "github", status=1).stdout.splitlines()[0]
    assert line == "::error file=a%2Cb%25.py,line=1,title=Rule print::A rule"


def test_a_first_commit_is_judged_by_its_own_rules(cli, home):
    git(home, "init", "-q", "new")
    write(home / "new", {".agent-rules/print.md": rule_file(RULES["print"]), "a.py": "print(1)\n"})
    assert "a.py:1" in cli("verify", "--staged", cwd=home / "new", status=1).stdout


def test_an_error_exits_2_and_says_why(cli, repo, home):
    commit(repo, {"a.py": "x = 1\n"})
    git(home, "clone", "-q", "--depth=1", f"file://{repo}", "shallow")
    assert "--unshallow" in cli("verify", "--base", "origin/main", cwd=home / "shallow", status=2).stderr
    assert "not in a git repository" in cli("verify", cwd=home, status=2).stderr
    assert "no commit '--output=x'" in cli("verify", "--base=--output=x", status=2).stderr


def test_a_checkout_without_its_base_does_not_pass(cli, repo, home):
    commit(repo, {"a.py": "print(1)\n"})
    git(home, "init", "-q", "ci")
    git(home / "ci", "fetch", "-q", "--depth=1", f"file://{repo}", "HEAD")
    git(home / "ci", "checkout", "-q", "FETCH_HEAD")
    assert "fetch-depth: 0" in cli("verify", cwd=home / "ci", status=2).stderr


def test_it_says_when_there_was_no_change_to_check(cli):
    assert "no change to check" in cli("verify").stdout
