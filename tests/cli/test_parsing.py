"""A slip of the hand gets a hint, and saves nothing."""

import pytest


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        (["correct", "--globl"], "Did you mean --global?"),
        (["correct", "no yarn", "--gaurd", "{}"], "Did you mean --guard?"),
        (["remember", "--jsn"], "Did you mean --json?"),
        (["remember", "a heron", "--loudly"], "No such option: --loudly"),
        (["correct", "never", "use", "npm"], "goes in quotes"),
        (["corrections", "edit", "m1"], "Say what to change"),
    ],
)
def test_a_slip(cli, root, words, hint):
    assert hint in cli(*words, status=2).stderr
    assert not root.exists()


def test_a_text_may_still_look_like_an_option(cli):
    assert cli.json("correct", "--no-verify")["rule"] == "--no-verify"
    assert cli.json("correct", "--", "--globl")["rule"] == "--globl"
    assert cli.json("correct", "keep it short", "--goal", "--globl")["rule"] == "keep it short"


def test_a_group_or_a_setting_alone_is_shown(cli):
    cli("correct", "never use npm")
    assert cli("corrections").stdout == cli("corrections", "list").stdout
    assert cli.json("config", "guards")["guards"] == "enforce"


def test_a_note_is_not_taken_for_global_in_silence(cli):
    note = ["remember", "The heron stands in the reeds", "--scope", "global"]
    assert "belongs to one project" in cli(*note, "--type", "note", status=1).stderr
    assert cli.json("recall", "heron")["results"] == []
    assert cli.json(*note, "--type", "insight")["kind"] == "insight"
