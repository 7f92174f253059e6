"""Secrets go, and all else stays."""

import tomllib

import pytest
from hypothesis import given, strategies as st

import redaction
from agent_recall_core.text.redact import REDACTED, redact, redact_data
from agent_recall_core.text.slug import slug
from support.properties import seeded

# In parts, so that no scanner takes this file for a leak.
SECRET = "Heron" + "_77q"


@pytest.mark.slow
@pytest.mark.parametrize(("name", "misses"), [("first", 0), ("second", 7), ("third", 13), ("scanners", 0)])
def test_key_formats(name, misses):
    scores = redaction.measure(redaction.SETS / f"{name}.toml")
    assert len(scores["bare"].failed + scores["named"].failed) <= misses
    assert "harmless" not in scores or scores["harmless"].failed == []


@pytest.mark.slow
def test_ordinary_texts():
    names = ("first", "second", "third", "fourth", "fifth")
    sets = [redaction.measure_ordinary(redaction.SETS / "ordinary" / f"{name}.txt") for name in names]
    for group, limit in (("secret", 0.04), ("harmless", 0.02)):
        assert sum(len(each[group].failed) for each in sets) <= limit * sum(
            each[group].total for each in sets
        )


def test_the_benchmark_can_fail(tmp_path):
    assert not redaction.is_removed("fixed in «<hex:40>»")
    assert not redaction.is_kept("password=<b62:20>")
    (tmp_path / "set.txt").write_text("see «<words>»\npassword=<b62:20>\n", encoding="utf-8")
    scores = redaction.measure_ordinary(tmp_path / "set.txt")
    assert all(len(score.failed) == score.total > 0 for score in scores.values())


@pytest.mark.parametrize(
    "text",
    [
        "İstanbul: postgres://app:%s@db/shop",
        "run `deploy --password %s`.",
        '{"name":"DB_PASSWORD","value":"%s"}',
        "log in as admin / %s, then open the shop",
        "账号admin，密码%s，别外传",
        "password: |\n  %s\nuser: kim",
        "| user | password | role |\n|---|---|---|\n| kim | `%s` | editor2 |",
        "name,password\r\nkim,%s\r\n",
        "The password for the staging database is %s. It is on db2.",
    ],
)
def test_only_the_secret_goes(text):
    assert redact(text % SECRET) == text % REDACTED


def test_a_second_pass_changes_nothing():
    templates = tomllib.loads((redaction.SETS / "first.toml").read_text(encoding="utf-8"))
    texts = [next(redaction.samples(each))[0] for group in templates.values() for each in group.values()]
    lines = (redaction.SETS / "ordinary" / "first.txt").read_text(encoding="utf-8").splitlines()
    texts += [next(redaction.ordinary_samples(line))[0] for line in lines]
    once = [redact(text) for text in (*texts, "\n\n".join(texts))]
    assert [redact(text) for text in once] == once


@pytest.mark.parametrize(
    "guard",
    [
        {"text": "re:(?i)password\\s*=\\s*['\"]\\w+"},
        {"text": ["API_KEY=", "password=", 'token = "', "re:secret: .+", "re:api_key=[A-Za-z0-9]{20,}"]},
        {"text": ["re:sk-[A-Za-z0-9]{20,}", "re:password=(?:admin|root)", "re:Bearer [\\w.-]+", "BEGIN RSA"]},
        {"command": ["mysql -p*", "curl -u *:*", "docker login -p *", "* --password=*", "sshpass -p *"]},
        {"command": "git commit", "message": "!re:\\A[A-Z]+-\\d+ ", "paths": ["secrets/**", "*.key"]},
    ],
)
def test_a_guard_is_unchanged(guard):
    assert redact_data(guard) == guard


def test_a_field_is_told_by_its_name():
    given = {"db": {"password": "swordfish", "port": 5432}, "env": [{"name": "API_KEY", "value": SECRET}]}
    wanted = {"db": {"password": REDACTED, "port": 5432}, "env": [{"name": "API_KEY", "value": REDACTED}]}
    assert redact_data(given) == wanted


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Ask <private>Dana</private> or <PRIVATE>Lee</Private> first", "Ask … or … first"),
        ("One.<private>a<private>b</private>\n\nc</private> Two.", "One. Two."),
        ('One.<private reason="pay">a</private>', "One."),
        ("One. <private>a\nb", "One. "),
        ("One. `<private>`a`</private>`", "One. `…`"),
    ],
)
def test_private_text_is_left_out(text, kept):
    assert redact(text) == kept


@pytest.mark.parametrize(
    "text", ["Wrap it in `<private>` tags", "ssh -i <private key> host", "a </private> b"]
)
def test_talk_of_privacy_stays(text):
    assert redact(text) == text


def test_a_file_name_spells_neither_a_secret_nor_its_mark():
    assert slug(f"staging password {SECRET} expires") == "staging-password-expires"


PIECES = [
    *(
        "password",
        "TOKEN",
        "--api-key",
        "密码",
        "name",
        "value",
        "kind: Secret",
        "data",
        "admin",
        "is",
        SECRET,
    ),
    *(
        "<private>",
        "</private>",
        "</tr>",
        "<td>",
        "İ",
        "\ud83d",
        "é1",
        "  ",
        "- ",
        *" \n\t\r:=|,;/\\\"'`{}[]()“",
    ),
]


@seeded(500)
@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join))
def test_any_text_can_be_redacted(text):
    clean = redact(text)
    assert clean == text or REDACTED in clean or "<private>" in text
