"""The mirror, on a real PostgreSQL with pgvector. Each machine is a store of its own."""

import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
import pytest

from agent_recall_core import api
from agent_recall_semantic.embeddings import commands as embeddings
from agent_recall_semantic.postgres.command import setup
from integration.real_postgres import PASSWORD, Database, eventually, pooler, postgres
from semantic.embeddings.tiny_models import write_embedder
from support.programs import make_repository, script

pytestmark = pytest.mark.integration


class Machine:
    """In process, for speed. Its writes start no sender, so that each test says when a sync happens."""

    def __init__(self, root, cwd):
        self.root = root
        self.cwd = cwd

    def run(self, operation, *arguments, **options):
        store = api.Store(self.root)
        try:
            return operation(api.Memory(store, cwd=self.cwd), *arguments, **options)
        finally:
            store.close()

    def setup(self, **options):
        return self.run(setup, **options)

    def sync(self):
        return self.setup(backfill=True)

    def remember(self, text, kind="note", **options):
        return self.run(api.remember, text, kind, **options)

    def recall(self, query, **options):
        recalled = self.run(api.recall, query, **options)
        assert recalled.rankers["postgres"] == "ok"
        return recalled.results

    def finds(self, query, **options):
        return [hit.text for hit in self.recall(query, **options)]

    def write(self, path, text):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
        return file

    def copy_from(self, other, path):
        """As git would."""
        self.write(Path(path).relative_to(other.root), Path(path).read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def server():
    with postgres() as running:
        yield running


@pytest.fixture
def database(server):
    made = Database(server)
    yield made
    made.drop()


@pytest.fixture
def machine(database, home, repo, monkeypatch):
    monkeypatch.setattr("agent_recall_semantic.postgres.trigger._start_sender", lambda root: None)

    def make(name, cwd=repo, url=None):
        made = Machine(home / name, cwd)
        made.setup(url=url or database.url(), migrate=True)
        return made

    return make


@pytest.fixture
def laptop(machine):
    return machine("laptop")


@pytest.fixture
def desktop(machine):
    return machine("desktop")


def write_notes(machine, count):
    for number in range(count):
        machine.write(f"projects/shop/journal/{number}.md", f"Shipment {number} left the dock.")
    return sorted(f"Shipment {number} left the dock." for number in range(count))


def test_a_second_machine_recalls_what_the_first_wrote(cli, database, home):
    first, second = ("--root", home / "first"), ("--root", home / "second")
    saved = cli.json(*first, "remember", "We decided to queue invoices in RabbitMQ")
    made = cli(*first, "setup", "supabase", "--url", "-", "--migrate", "--backfill", stdin=database.url())
    joined = cli(*second, "setup", "postgres", "--url", database.url())

    [hit] = cli.json(*second, "recall", "queued invoice")["results"]

    assert (hit["id"], hit["kind"], hit["project"]) == (saved["id"], "decision", "shop")
    assert hit["text"] == "We decided to queue invoices in RabbitMQ"
    assert hit["path"].endswith(":" + Path(saved["path"]).relative_to(home / "first").as_posix())
    assert "(this machine): memories 1" in made.stdout
    assert PASSWORD not in made.stdout + made.stderr + joined.stdout + joined.stderr


def test_writes_hooks_and_forget_reach_the_mirror_unasked(cli, claude, database, drop):
    cli("setup", "postgres", "--url", database.url(), "--migrate")

    saved = cli.json("remember", "The walrus service owns refunds")
    eventually(lambda: "walrus" in database.dump())
    claude().prompt("From now on, never use npm. Always use pnpm.")
    eventually(lambda: "pnpm" in database.dump())
    cli("forget", saved["id"])
    eventually(lambda: "walrus" not in database.dump())
    drop("projects/shop/journal/by-hand.md", "The heron cluster is read-only.")
    claude().start()
    eventually(lambda: "heron" in database.dump())

    assert cli.json("doctor")["problems"] == []


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("数据库迁移必须先备份", "迁移之前要做什么"),
        ("用Redis做缓存", "redis"),
        ("データベースの移行は夜に行う", "移行"),
        ("getUserById returns null for guests", "user by id"),
        ("Raise rate_limit before the sale", "rate limits"),
        ("The parser is written in C++", "c++"),
        ("Le café ferme tôt", "CAFE"),
        ("Резервная копия делается ночью", "копия"),
        ("भुगतान सेवा रात में बंद रहती है", "भुगतान"),
        ("It's 100% O'Brien's table; DROP it", "o'brien'; -- %s \\ & | !\0"),
    ],
)
def test_words_of_any_script_find_it(laptop, desktop, text, query):
    laptop.remember(text)
    laptop.remember("Plain C is for the driver")
    laptop.sync()

    assert desktop.finds(query) == [text]


def test_tags_filters_and_empty_queries(laptop, desktop):
    laptop.remember("Rotate it monthly", tags=["certificate"])
    laptop.write("projects/shop/journal/2020-01-05.md", "The certificate\0 expired.")
    laptop.sync()

    assert len(desktop.finds("certificate")) == 2
    assert desktop.finds("certificate", since="2021-01-01") == ["Rotate it monthly"]
    assert desktop.finds("certificate", kinds=["decision"]) == []
    assert "postgres" in desktop.run(api.recall, "certificate", explain=True).card()
    assert desktop.finds("?!") == []


def test_remote_memories_take_their_place_by_relevance(laptop, desktop):
    local = ["The invoice export runs nightly", "An invoice export needs the tax table loaded first"]
    remote = ["The invoice export timeout is ninety seconds", "Marketing wants an export of the logo"]
    for each, texts in ((desktop, local), (laptop, remote)):
        for text in texts:
            each.remember(text)
        each.sync()

    assert desktop.finds("invoice export timeout") == [remote[0], *local, remote[1]]


@pytest.mark.parametrize("hopfield", [False, True])
def test_with_embeddings_it_is_found_by_meaning_until_forgotten(laptop, desktop, database, home, hopfield):
    model = write_embedder(home / "tiny")
    saved = laptop.remember("One version bump at a time")
    write_notes(laptop, 70)  # Enough for the local vectors to be reused.
    desktop.remember("The ferry takes no car")
    for each in (laptop, desktop):
        each.run(embeddings.setup, str(model), hopfield=hopfield)
        each.sync()
    laptop.remember("The sedan is leased")
    assert "Vectors sent: 1." in laptop.sync().card()

    assert desktop.finds("semver increment") == ["One version bump at a time"]
    assert desktop.finds("automobile") == ["The sedan is leased", "The ferry takes no car"]
    laptop.run(api.forget, saved.id)
    laptop.sync()
    assert database.sql("SELECT count(*) FROM agent_recall.vectors") == [(72,)]


def test_a_broken_or_different_model_leaves_the_words(laptop, desktop, home):
    for each in (laptop, desktop):
        each.run(embeddings.setup, str(write_embedder(home / f"{each.root.name}-model")))
    laptop.remember("The sedan is leased")
    laptop.sync()
    assert desktop.finds("automobile") == []

    laptop.remember("The violin is insured")
    shutil.rmtree(home / "laptop-model")
    with pytest.raises(api.AgentRecallError, match="embeddings setup"):
        laptop.sync()
    assert desktop.finds("violin") == ["The violin is insured"]


def test_a_memory_on_both_machines_comes_once_from_the_local_file(laptop, desktop, machine):
    shared = laptop.remember("Backups go to the cold bucket")
    desktop.copy_from(laptop, shared.path)
    for each in (laptop, desktop):
        each.remember("Backups are tested on Fridays")
        each.sync()

    assert [Path(hit.path).is_relative_to(desktop.root) for hit in desktop.recall("backups")] == [True, True]
    assert len(machine("third").recall("backups")) == 2


def test_edits_renames_and_deletions_by_hand_are_carried(laptop, database):
    edited, renamed, deleted = (
        laptop.write(f"projects/shop/journal/{name}.md", f"About the {name}.")
        for name in ("ant", "bee", "cod")
    )
    laptop.sync()
    edited.write_text("About the elk.", encoding="utf-8")
    renamed.rename(renamed.with_name("hive.md"))
    deleted.unlink()

    assert laptop.finds("cod") == []
    assert laptop.setup(status=True).pending == 4
    assert laptop.sync().pending == 0
    assert database.texts() == ["About the bee.", "About the elk."]
    assert "Files sent: 0." in laptop.sync().card()


def test_forget_leaves_no_copy_in_the_mirror(laptop, desktop, database):
    secret = laptop.remember("The zeppelin merger closes in May", tags=["quokka"])
    desktop.copy_from(laptop, secret.path)
    laptop.sync()
    desktop.sync()
    assert len(database.texts()) == 2

    laptop.run(api.forget, secret.id)
    assert laptop.finds("zeppelin") == []
    laptop.sync()
    desktop.copy_from(desktop, next(desktop.root.rglob("*zeppelin*")))  # Touched, so it is sent again.
    outcome = desktop.sync()

    assert not any(word in database.dump() for word in ("zeppelin", "merger", "quokka"))
    assert outcome.forgotten_elsewhere == [secret.id]


def test_a_forgotten_section_leaves_the_rest_and_frees_its_heading(laptop, desktop, database):
    log = laptop.write("projects/shop/journal/log.md", "## Monday\nSold the yacht.\n## Tuesday\nPaid rent.")
    laptop.sync()
    laptop.run(api.forget, laptop.recall("yacht")[0].id)
    laptop.sync()
    assert database.texts() == ["Paid rent."]

    log.write_text("## Monday\nBought a canoe.\n## Tuesday\nPaid rent.", encoding="utf-8")

    assert laptop.sync().forgotten_elsewhere == []
    assert desktop.finds("canoe") == ["Bought a canoe."]


def test_one_machine_forgets_what_another_wrote(laptop, desktop, database):
    log = laptop.write("projects/shop/journal/log.md", "## Monday\nSold the yacht.\n## Tuesday\nPaid rent.")
    laptop.sync()
    [hit] = desktop.recall("yacht")

    assert "still has its file" in desktop.run(api.forget, hit.id).card()
    log.write_text(log.read_text(encoding="utf-8").replace("rent", "tax"), encoding="utf-8")

    assert laptop.sync().forgotten_elsewhere == [hit.id]
    assert database.texts() == ["Paid tax."]
    assert "yacht" in log.read_text(encoding="utf-8")
    with pytest.raises(api.NotFoundError):
        desktop.run(api.forget, "m0000000000")


def test_what_was_retracted_or_superseded_does_not_come_back(laptop, desktop, machine):
    rule = laptop.remember("Never deploy on Fridays", "correction")
    old = laptop.remember("We deploy with Capistrano", "decision")
    for saved in (rule, old):
        desktop.copy_from(laptop, saved.path)
    desktop.sync()
    third = machine("third")
    assert len(third.finds("deploy")) == 2

    laptop.run(api.corrections_retract, rule.id)
    laptop.remember("We deploy with Argo", "decision", supersedes=old.id)
    assert laptop.finds("deploy") == ["We deploy with Argo"]
    laptop.sync()

    assert third.finds("deploy") == ["We deploy with Argo"]


def test_a_project_is_its_repository_on_every_machine(machine, home):
    ours, theirs = "git@example.com:team/app.git", "https://example.com/other/app"
    laptop = machine("laptop", make_repository(home / "a" / "app", ours))
    laptop.remember("Our cache is Redis")
    laptop.cwd = make_repository(home / "b" / "app", theirs)
    laptop.remember("Their cache is Memcached")
    laptop.write("notes/everywhere.md", "A cache needs an expiry")
    laptop.sync()
    desktop = machine("desktop", make_repository(home / "c" / "checkout", "git@example.com:other/app.git"))

    assert {(hit.project, hit.text) for hit in desktop.recall("cache")} == {
        ("app", "Their cache is Memcached"),
        ("", "A cache needs an expiry"),
    }
    assert len({hit.project for hit in desktop.recall("cache", all_projects=True)}) == 3


def test_secrets_in_a_dropped_note_stay_on_this_machine(laptop, database):
    token = "ghp_" + "a1b2c3d4e5" * 4
    laptop.write(
        f"notes/{token}.md", f"---\ntags: [{token}]\n---\n# Key {token}\nThe bot uses {token} daily."
    )
    laptop.sync()

    assert "the bot uses" in database.dump()
    assert "a1b2c3d4e5" not in database.dump()


def test_row_level_security_hides_every_row_from_a_second_role(laptop, machine, database):
    laptop.remember("Salaries are in the blue sheet")
    laptop.sync()
    with pytest.raises(psycopg.errors.InsufficientPrivilege):
        database.sql("SELECT * FROM agent_recall.passages", role="anon")

    database.sql(
        "GRANT USAGE ON SCHEMA agent_recall TO anon; GRANT ALL ON ALL TABLES IN SCHEMA agent_recall TO anon"
    )

    for table in database.tables():
        assert database.sql(f"SELECT row_security_active('{table}'), count(*) FROM {table}", "anon") == [
            (True, 0)
        ]
    with pytest.raises(psycopg.errors.InsufficientPrivilege, match="row-level security"):
        database.sql("INSERT INTO agent_recall.forgotten VALUES ('event', 'id', '{}')", role="anon")
    with pytest.raises(api.AgentRecallError, match="Row-level security hides"):
        machine("other", url=database.url("anon"))
    assert database.texts() == ["Salaries are in the blue sheet"]


def test_it_works_through_a_transaction_pooler(machine, server, database):
    with pooler(server) as pool:
        laptop, desktop = (machine(name, url=pool.url(database.name)) for name in ("laptop", "desktop"))
        notes = write_notes(laptop, 1300)  # Enough batches for psycopg to prepare a statement, if it may.
        laptop.sync()

        assert database.texts() == notes
        assert desktop.finds("shipment 1234")[0] == "Shipment 1234 left the dock."


@contextmanager
def backfill_held_in_second_batch(machine, database):
    """A trigger waits for a lock that the test holds, so the sync is in mid-transaction for certain."""
    database.sql("""
        CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            PERFORM pg_advisory_xact_lock(1) WHERE (SELECT count(*) FROM agent_recall.passages) > 200;
            RETURN NULL;
        END $$;
        CREATE TRIGGER hold AFTER INSERT ON agent_recall.passages EXECUTE FUNCTION public.hold()
    """)
    command = [script("agent-recall"), "--root", machine.root, "setup", "postgres", "--backfill"]
    with ExitStack() as stack:
        holder = psycopg.connect(database.url(), autocommit=True)
        holder.execute("SELECT pg_advisory_lock(1)")
        process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8"))
        stack.callback(holder.close)
        eventually(lambda: database.sql("SELECT 1 FROM pg_locks WHERE NOT granted"))
        yield process


def test_a_sync_goes_on_after_the_server_stopped_in_the_middle(laptop, desktop, server, database):
    notes = write_notes(laptop, 500)
    with backfill_held_in_second_batch(laptop, database) as process:
        server.stop()
        complaint = process.stderr.read()
    assert process.returncode == 1
    assert "unreachable" in complaint
    assert PASSWORD not in complaint

    laptop.remember("Written while offline")
    offline = laptop.run(api.recall, "offline")
    assert [hit.text for hit in offline.results] == ["Written while offline"]
    assert "unreachable" in offline.rankers["postgres"]
    assert laptop.setup(status=True).pending == 301

    server.start()
    assert len(database.texts()) == 200
    assert "Files sent: 301." in laptop.sync().card()
    assert database.texts() == [*notes, "Written while offline"]
    assert desktop.finds("offline") == ["Written while offline"]


def test_a_sync_goes_on_after_it_was_killed(laptop, database):
    notes = write_notes(laptop, 500)
    with backfill_held_in_second_batch(laptop, database) as process:
        process.kill()

    assert "Files sent: 300." in laptop.sync().card()
    assert database.texts() == notes


def test_a_write_during_a_sync_does_not_wait_and_is_sent_after_it(laptop, cli, database):
    write_notes(laptop, 300)
    with backfill_held_in_second_batch(laptop, database) as process:
        cli("--root", laptop.root, "remember", "Written in the meantime")
        assert process.poll() is None

    eventually(lambda: "Written in the meantime" in database.texts())
    assert len(database.texts()) == 301


def test_a_recall_does_not_wait_for_a_server_that_is_stuck(laptop, database, monkeypatch):
    laptop.remember("The ledger closes at noon")
    monkeypatch.setenv("AGENT_RECALL_RECALL_BUDGET_MS", "300")
    with psycopg.connect(database.url()) as holder:
        holder.execute("LOCK agent_recall.passages")
        recalled = laptop.run(api.recall, "ledger")

    assert [hit.text for hit in recalled.results] == ["The ledger closes at noon"]
    assert "did not answer within 0.3 s" in recalled.rankers["postgres"]


def test_the_background_sync_refills_a_server_that_lost_everything(cli, database):
    cli("remember", "The otter queue drains hourly")
    cli("setup", "postgres", "--url", database.url(), "--migrate", "--backfill")
    database.sql("DELETE FROM agent_recall.machines")

    cli("remember", "The badger queue drains daily")

    eventually(lambda: len(database.texts()) == 2)


def test_a_copied_store_is_another_machine_and_a_moved_one_is_not(laptop, home, repo, database):
    note = laptop.write("notes/one.md", "Only the laptop keeps this.")
    laptop.sync()
    copy = Machine(shutil.copytree(laptop.root, home / "copy"), repo)
    (copy.root / note.relative_to(laptop.root)).unlink()
    copy.sync()
    moved = Machine(laptop.root.rename(home / "moved"), repo)

    assert len(moved.sync().machines) == 2
    assert database.texts() == ["Only the laptop keeps this."]


def test_switching_off_and_dropping_a_machine(laptop, desktop, database):
    ids = []
    for each in (laptop, desktop):
        each.remember(f"Written on the {each.root.name}")
        ids += [row.id for row in each.sync().machines if row.is_this]

    assert ids[0] in laptop.setup(off=True).card()
    assert PASSWORD not in (laptop.root / "config.json").read_text(encoding="utf-8")
    assert laptop.run(api.recall, "desktop").results == []
    desktop.setup(drop=ids[0])
    assert database.texts() == ["Written on the desktop"]
    desktop.setup(drop=ids[1], off=True)
    assert database.texts() == []


def test_setup_names_what_the_server_lacks(cli, server, root):
    bare = Database(server, pgvector=False)

    wrong = cli("setup", "postgres", "--url", bare.url().replace(PASSWORD, "not-this-one"), status=1).stderr
    assert "password authentication failed" in wrong
    assert "not-this-one" not in wrong
    assert not (root / "config.json").exists()
    assert "--migrate" in cli("setup", "postgres", "--url", bare.url()).stdout
    assert "--migrate" in cli("setup", "postgres", "--backfill", status=1).stderr
    assert "CREATE EXTENSION" in cli("setup", "postgres", "--migrate", status=1).stderr
    assert "Created the tables" in cli("setup", "postgres", "--url", bare.url("admin"), "--migrate").stdout
    assert cli.json("setup", "postgres", "--migrate")["problem"] == ""
    bare.sql("UPDATE agent_recall.version SET number = 99")
    assert "newer AgentRecall" in cli("setup", "postgres", "--backfill", status=1).stderr
