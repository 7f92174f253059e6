import pytest

from agent_recall_rules.guards import content
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.guard import Guard

SOURCE = '''# Copyright Shop
"""Prices.

Some words.
"""
print("start")
total = price + tax
'''
HEADER = {"paths": "*.py", "text": r"!re:\A# Copyright"}


@pytest.fixture
def call(tmp_path):
    (tmp_path / "a.py").write_text(SOURCE, encoding="utf-8")
    (tmp_path / "bare.py").write_text("a = 1\n", encoding="utf-8")
    return lambda name, **arguments: ToolCall(name, arguments, str(tmp_path), str(tmp_path))


@pytest.mark.parametrize(
    ("guard", "old", "new", "is_stopped"),
    [
        ({"code": r"re:\bprint\("}, "total =", "print(1)\ntotal =", True),
        ({"code": r"re:\bprint\("}, 'print("start")', 'print("begin")', False),
        ({"code": r"re:^\s*print\(.*"}, 'print("start")', 'if loud:\n    print("start")', False),
        ({"code": r"re:\bprint\("}, "Some words.", "Call print(total).", False),
        ({"code": "print("}, "Some words.", "Call print(total).", False),
        ({"code": r"re:open\(.*['\"]w"}, "price + tax", "open(path, 'w')", True),
        ({"code": r"re:open\(.*['\"]w"}, "price + tax", "1  # open(path, 'w')", False),
        ({"text": "re:^.{25,}$"}, "tax", "tax + postage", True),
        ({"text": "re: $"}, "price + ", "price - ", False),
        ({"text": "re:^tip"}, "tax", "tip", False),
        (HEADER, "tax", "tip", False),
        (HEADER, "# Copyright Shop\n", "# Shop\n", True),
        ({"text": "!re:Shop|tax"}, "tax", "tip", False),
    ],
)
def test_an_edit_is_judged_in_its_file_before_and_after_it_runs(call, tmp_path, guard, old, new, is_stopped):
    for text in (SOURCE, SOURCE.replace(old, new)):
        (tmp_path / "a.py").write_text(text, encoding="utf-8")
        edit = call("Edit", file_path="a.py", old_string=old, new_string=new)
        assert Guard.parse(guard).violated_by(edit) is is_stopped


def test_a_required_pattern(call):
    guard = Guard.parse(HEADER)
    assert guard.violated_by(call("Write", file_path="new.py", content="a = 1\n"))
    assert guard.violated_by(call("Bash", command="echo 'a = 1' > new.py"))
    assert guard.violated_by(call("Edit", file_path="a.py", old_string="# Copyright Shop\n", new_string=""))
    assert guard.followed_by(call("Write", file_path="new.py", content=SOURCE))
    assert not guard.violated_by(call("Edit", file_path="bare.py", old_string="1", new_string="2"))
    for command in ("echo b >> bare.py", "cp a.py new.py", 'echo "$HEADER" > new.py', "sed -i s/a/b/ a.py"):
        assert not guard.violated_by(call("Bash", command=command))


def test_taking_banned_code_out_follows_the_guard_and_an_unrelated_edit_does_not(call):
    guard = Guard.parse({"code": r"re:\bprint\("})
    assert guard.followed_by(call("Edit", file_path="a.py", old_string='print("start")', new_string=""))
    assert not guard.followed_by(call("Edit", file_path="a.py", old_string="tax", new_string="tip"))


def test_a_literal_may_start_with_an_exclamation_mark(call):
    guard = Guard.parse({"text": "!important"})
    assert guard.violated_by(call("Write", file_path="a.css", content="a { top: 0 !important }"))
    assert not guard.violated_by(call("Write", file_path="a.css", content="a { top: 0 }"))


@pytest.mark.parametrize(
    ("entry", "holds"),
    [
        ("sorry", True),
        ("sor", False),
        ("<todo>", True),
        ("re:^TODO", True),
        (r"re:\ATODO", False),
        ("!re:x", True),
    ],
)
def test_entries_for_a_reply(entry, holds):
    assert content.holds([entry], "Sorry \ud83d.\nTODO") is holds
