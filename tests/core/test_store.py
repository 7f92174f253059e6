"""The store's rules: files are the truth, counts are events, and the index is disposable."""

import json
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import yaml
from hypothesis import given, strategies as st

from agent_recall_sdk import AgentRecall, InputError, NotFoundError, StoreError
from support.files import holders
from support.programs import git
from support.properties import seeded

NOTES = "projects/shop/palace/rooms/architecture"
WRITER = """
import sys
from agent_recall_sdk import AgentRecall
memory = AgentRecall()
for number in range(20):
    print(memory.remember(f"one title {sys.argv[1]} {number}", "note").id)
    memory.correct("never use yarn")
"""


def texts(memory, query, **options):
    return [hit.text for hit in memory.recall(query, **options).results]


def test_a_note_that_is_dropped_in_edited_renamed_and_deleted(cli, drop):
    def found(query):
        return [(Path(hit["path"]).name, hit["text"]) for hit in cli.json("recall", query)["results"]]

    note = drop(f"{NOTES}/queue.md", "We run walrus")
    assert found("walrus") == [("queue.md", "We run walrus")]
    note.write_text("We run badger", encoding="utf-8")
    assert found("walrus") == []
    note = note.rename(note.with_name("jobs.md"))
    assert found("badger") == [("jobs.md", "We run badger")]
    note.unlink()
    assert found("badger") == []


def test_a_running_program_sees_a_dropped_note_within_two_seconds(memory, drop):
    memory.remember("an earlier note")
    assert texts(memory, "walrus") == []
    drop(f"{NOTES}/queue.md", "We run walrus")
    time.sleep(2)
    assert texts(memory, "walrus") == ["We run walrus"]


@pytest.mark.parametrize(
    "content",
    [
        "Café walrus",
        "\ufeff---\r\ntitle: Queue\r\n---\r\n\r\nCafé walrus\r\n",
        "---\ntags:\n  - a\ndate: 2026-01-02\n---\nCafé walrus",
        "---\n---\nCafé walrus",
        "Café walrus".encode("utf-16"),
    ],
    ids=["bare", "bom-crlf", "block-yaml", "empty-front-matter", "utf-16"],
)
def test_ordinary_files_just_work(memory, drop, content):
    drop(f"{NOTES}/queue.md", content)
    assert texts(memory, "cafe") == ["Café walrus"]
    assert memory.doctor().problems == []


@pytest.mark.parametrize(
    "content", [b"---\ntitle: Fix: the build\n---\n# A\nwalrus\n# B\nseal", b"# A\ncaf\xe9 walrus\n# B\nseal"]
)
def test_a_file_that_cannot_be_parsed_is_kept_reported_and_searchable(memory, drop, content):
    broken = drop(f"{NOTES}/broken.md", content)
    [hit] = memory.recall("walrus").results
    assert [problem.path for problem in memory.doctor().problems] == [str(broken)]
    assert "1 file with a problem" in memory.session_start().health
    with pytest.raises(StoreError, match="left as it is"):
        memory.forget(hit.id)
    assert broken.read_bytes() == content


def test_reading_rewrites_no_memory_and_events_hold_no_text(memory, root):
    memory.correct("never use yarn")
    memory.remember("We decided on walrus")
    before = {path: path.read_bytes() for path in root.rglob("*.md")}
    memory.session_start()
    memory.recall("walrus yarn")
    assert {path: path.read_bytes() for path in root.rglob("*.md")} == before
    assert memory.corrections_list().corrections[0].retrieved_count == 1
    assert holders(root / "events", "yarn") == []


@pytest.mark.parametrize("damage", ["delete", "truncate", "garble"])
def test_the_index_is_disposable(cli, claude, root, drop, damage):
    cli("correct", "never use yarn")
    cli("session-end", "Moved the yarn cache", "--insight", "Caches hide bugs", "--next", "Clear it")
    drop(f"{NOTES}/cache.md", "# Cache\nyarn cache\n# Other\ncache size")
    claude().attempt("yarn add x")

    def answers():
        return [
            cli.json(*command) for command in (["recall", "yarn cache"], ["corrections", "list"], ["status"])
        ]

    before = answers()
    if damage == "delete":
        shutil.rmtree(root / ".index")
    for file in (path for path in (root / ".index").rglob("*") if path.is_file()):
        data = file.read_bytes()
        file.write_bytes(data[: len(data) // 3] if damage == "truncate" else b"x" * len(data))
    assert answers() == before


def test_a_half_written_event_spoils_no_other(memory, root):
    memory.correct("never use yarn")
    memory.session_start()
    [log] = (root / "events").iterdir()
    log.write_bytes(log.read_bytes() + b'{"id": "cut", "ty')
    memory.session_start()
    assert memory.corrections_list().corrections[0].retrieved_count == 2


@pytest.mark.slow
def test_parallel_processes_lose_nothing(memory):
    command = [sys.executable, "-c", WRITER]
    with ThreadPoolExecutor() as pool:
        outputs = list(
            pool.map(lambda name: subprocess.check_output([*command, name], encoding="utf-8"), "abcd")
        )
    acknowledged = sorted("".join(outputs).split())
    assert len(acknowledged) == 80
    assert sorted(hit.id for hit in memory.recall("title", 200).results) == acknowledged
    assert [row.proof_count for row in memory.corrections_list().corrections] == [80]


def test_threads_can_share_one_memory(memory):
    with ThreadPoolExecutor(4) as pool:
        saved = list(pool.map(lambda number: memory.remember(f"walrus {number}", "decision").id, range(20)))
    assert {hit.id for hit in memory.recall("walrus", 50).results} == set(saved)


@pytest.mark.parametrize("text", ["One title", "！？", "../../etc/passwd"])
def test_two_saves_of_one_title_are_two_files_in_the_store(memory, root, text):
    paths = {Path(memory.remember(text, "decision").path) for _ in range(2)}
    assert len(paths) == 2
    assert all(
        path.is_file() and path.parent == root / "projects/shop/palace/rooms/decisions" for path in paths
    )


def test_a_write_that_fails_is_an_error(memory, drop):
    drop("projects/shop/journal", "a file where a folder should be")
    with pytest.raises(StoreError, match="Cannot write"):
        memory.remember("a note", "note")


def test_two_copies_merge_in_git_with_their_counts_summed(memory, root, home):
    memory.correct("never use yarn")
    memory.session_start()
    git(root, "init", "-q", "-b", "main")
    git(root, "add", "-A")
    git(root, "commit", "-qm", "first")
    git(home, "clone", "-q", root, "copy")
    with AgentRecall(root=home / "copy") as other:
        for copy in (memory, other):
            copy.session_start()
            copy.session_end("The same summary", [f"Lesson from {Path(copy.root).name}"])
            git(copy.root, "add", "-A")
            git(copy.root, "commit", "-qm", "more")
    git(root, "pull", "-q", "--no-rebase", home / "copy", "main")
    assert memory.corrections_list().corrections[0].retrieved_count == 3
    assert not {".index", ".local", "awareness.md"} & {
        name.split("/")[0] for name in git(root, "ls-files").split()
    }


@pytest.mark.parametrize("kind", ["correction", "decision", "insight", "note"])
def test_forget_leaves_no_copy(memory, root, claude, kind):
    saved = memory.remember("never touch the zanzibar folder", kind)
    claude().start()
    assert memory.forget(saved.id).file_removed
    assert holders(root, "zanzibar") == []
    assert '"forgotten"' in "".join(log.read_text(encoding="utf-8") for log in (root / "events").iterdir())
    with pytest.raises(NotFoundError):
        memory.forget(saved.id)


def test_forgetting_one_section_keeps_the_rest_of_the_file(memory, drop):
    log = drop(
        f"{NOTES}/log.md",
        "---\r\n# mine\r\ntags: [a]\r\n---\r\n\r\n## One\r\nwalrus\r\n\r\n## Two\r\nseal\r\n",
    )
    seal = memory.recall("seal").results[0].id
    memory.forget(memory.recall("walrus").results[0].id)
    assert log.read_bytes() == b"---\r\n# mine\r\ntags: [a]\r\n---\r\n\r\n## Two\r\nseal\r\n"
    assert memory.recall("seal").results[0].id == seal


def test_a_copied_file_is_not_forgotten_by_guess(memory):
    saved = memory.remember("walrus", "decision")
    shutil.copy(saved.path, Path(saved.path).with_name("copy.md"))
    with pytest.raises(InputError, match="Several files"):
        memory.forget(saved.id)
    assert len(memory.doctor().problems) == 2


@pytest.mark.parametrize(
    "secret",
    [
        "AKIA" + "Q7" * 8,
        "ghp_" + "x9Y" * 12,
        "sk-ant-api03-" + "k3Z" * 10,
        "xoxb-" + "12345-" * 3 + "abc",
        "Bearer " + "t0k3n" * 5,
        "postgres://app:" + "hunter2pw@db/shop",
        "DB_PASSWORD=" + "correcthorse",
        "**Password:** " + "Hunter2Hunter2",
        "DB_PASS=" + "Sup3r;Secr3t99",
        'password="my pass' + ' phrase 12"',
        "SECRET_KEY_BASE=" + "9f86d081" * 4,
        "api key: " + "9f86d081" * 3,
        "psql --password " + "Hunter2Hunter2",
        "curl -u admin:" + "Hunter2Hunter2",
        '{"Authorization": "Basic ' + 'YWRtaW46aHVudGVyMjIy"}',
        "-----BEGIN RSA PRIVATE KEY-----\n" + "MIIEow" * 8 + "\n-----END RSA PRIVATE KEY-----",
    ],
    ids=lambda secret: secret[:6],
)
def test_secrets_are_redacted_in_every_write(memory, root, secret):
    text = f"{secret} is the staging key"
    memory.remember(text, "decision", tags=[secret])
    memory.correct(f"never print {secret}")
    memory.check(text, assumptions=[text], human_correction=text, delta=text)
    memory.session_end(text, [{"title": text, "evidence": text}], text)
    telling = "MIIEowMIIEow" if "BEGIN" in secret else "hunter2pw" if "@" in secret else secret[-12:-2]
    assert holders(root, telling) == []
    assert not [path for path in root.rglob("*") if telling.lower() in path.name]
    assert "[REDACTED-SECRET]" in texts(memory, "staging key")[0]


@pytest.mark.parametrize(
    "text",
    [
        "commit 3f786850e387550fdab836ed7e6dc881de23001b",
        "id 123e4567-e89b-12d3-a456-426614174000",
        'password = os.environ["DB_PASSWORD"]',
        "the token is expired, see the task-runner-configuration page",
        "https://example.com:8080/a@b",
        "password: required for admins, max_tokens=100000, sort_key=created_at_descending",
        "the password reset page, token_type: bearer, secret_file: /run/secrets/db",
    ],
)
def test_harmless_look_alikes_are_kept(memory, text):
    assert text in Path(memory.remember(text, "note").path).read_text(encoding="utf-8")


@seeded(30)
@given(st.text(min_size=1).filter(lambda text: text.replace("\0", "").replace("\ufeff", "").strip()))
def test_front_matter_is_yaml_whatever_the_text(memory, text):
    saved = memory.remember(text, "decision", tags=[text])
    header = Path(saved.path).read_text(encoding="utf-8").split("\n---\n")[0]
    assert yaml.safe_load(header)["id"] == saved.id


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
def test_the_store_is_private_and_records_its_format(memory, root, claude):
    claude().prompt("never use yarn")
    memory.config("guards", "warn")
    memory.session_start()
    assert [path for path in (root, *root.rglob("*")) if path.stat().st_mode & 0o077] == []
    assert json.loads((root / "store.json").read_bytes()) == {"format": 1}


def test_an_older_sqlite_is_named_and_nothing_is_saved(memory, root, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 31, 1))
    monkeypatch.setattr("sqlite3.sqlite_version", "3.31.1")
    for operation in (memory.remember, memory.correct, memory.recall, memory.session_end):
        with pytest.raises(StoreError, match=r"has SQLite 3\.31\.1, and AgentRecall needs 3\.34 or newer"):
            operation("never use yarn")
    assert not list(root.rglob("*.md"))
