import re

import pytest

from support.files import holders
from support.programs import git

ASKED = "Why do invoices round down at checkout?"
REPLIED = "The totals were floats. I moved them to Decimal, and the refund path is next."


def turn(session, asked=ASKED, replied=REPLIED):
    session.prompt(asked)
    return session.stop(replied)


def said(memory, query):
    memory.close()  # An open store looks for new files only once a second.
    return [hit for hit in memory.recall(query).results if hit.kind == "exchange"]


def kept(root):
    return "\n".join(file.read_text(encoding="utf-8") for file in root.glob("projects/*/exchanges/*/*.md"))


def test_a_turn_is_kept_with_its_work_though_the_session_never_ends(claude, repo, root, cli):
    session = claude()
    session.prompt(ASKED)
    session.edit("src/totals.py")
    session.run("ls -la && git status")
    session.run("pytest -q", stdout="OUTPUT_OF_A_TOOL")
    session.run("make deploy", fails=True)
    git(repo, "commit", "-q", "--allow-empty", "-m", "Round totals half up")
    session.stop(REPLIED)

    [hit] = cli.json("recall", "invoices round")["results"]
    assert ASKED in hit["text"]
    assert REPLIED in hit["text"]
    commit = git(repo, "rev-parse", "--short=7", "HEAD").strip()
    work = f"Branch: main\nChanged: src/totals.py\nRan: pytest -q\nCommitted: {commit} Round totals half up"
    assert hit["text"].endswith(work)
    assert "said in a session" in cli("recall", "invoices round").stdout
    assert not holders(root, "output_of_a_tool")


def test_each_turn_has_only_its_own_work(claude, memory):
    session = claude()
    session.prompt(ASKED)
    session.edit("src/totals.py")
    session.stop(REPLIED)
    turn(session, "Now describe the webhooks", "## Webhooks\n```\nThey are signed.")
    turn(session, "And the mailer?", "It batches.")
    assert "totals.py" not in said(memory, "webhooks")[0].text
    assert "signed" not in said(memory, "mailer")[0].text


def test_the_next_briefing_has_the_last_telling_reply(claude):
    session = claude()
    turn(session, "Begin", "I have begun with the cart and its tests.")
    turn(session, replied="Totals are Decimal now. " + "I looked at a file. " * 100 + "The refunds are next.")
    turn(session, "thanks", "Any time!")
    briefing = claude().start().context
    assert "Totals are Decimal now." in briefing
    assert "The refunds are next." in briefing
    assert "on main" in briefing
    assert "unverified" in briefing
    assert "begun" not in briefing


def test_a_held_turn_is_one_exchange(claude, memory, root):
    memory.correct("no flattery", guard={"reply": "absolutely right"})
    session = claude()
    assert turn(session, replied="You are absolutely right.").hold
    session.stop(REPLIED, again=True)
    assert kept(root).count("## ") == 1
    assert REPLIED in kept(root)
    assert "absolutely" not in kept(root)


def test_a_turn_that_another_hook_holds_or_that_ends_twice_is_one_exchange(claude, root):
    session = claude()
    turn(session, replied="Done, I hope.")
    session.stop("Done, I hope.")
    session.edit("src/totals.py")
    session.stop(REPLIED, again=True)
    assert kept(root).count("## ") == 1
    assert all(text in kept(root) for text in (ASKED, REPLIED, "src/totals.py"))


def test_an_interrupted_prompt_is_kept(claude, root):
    session = claude()
    session.prompt("Start on the ledger")
    turn(session)
    session.prompt("Then look at the mailer")
    session.end()
    assert all(text in kept(root) for text in ("ledger", ASKED, "mailer"))


def test_secrets_and_private_words_reach_no_file_even_if_the_agent_repeats_them(claude, root):
    session = claude()
    session.prompt("Set up billing for <private>Zorblatt Holdings</private> with DB_PASSWORD=Heron_77q")
    session.stop("Billing is set up for Zorblatt, with DB_PASSWORD=Heron_77q.")
    turn(session, "Is that all?", "Yes, Zorblatt can be billed.")
    assert "Billing is set up" in kept(root)
    assert not holders(root, "zorblatt")
    assert not holders(root, "heron_77q")


def test_what_a_machine_wrote_is_not_the_users_word(claude, root):
    session = claude()
    turn(session)
    briefing = claude().start().context
    turn(session, "<task-notification>the walrus build ended</task-notification>", f"It built.\n{briefing}")
    assert "It built." in kept(root)
    assert "walrus" not in kept(root)
    assert kept(root).count(REPLIED) == 1


@pytest.mark.parametrize(
    "command", [("config", "capture", "off"), ("config", "exchanges", "off"), ("pause",)]
)
def test_keeping_can_be_turned_off(claude, cli, root, command):
    cli(*command)
    session = claude()
    session.record("user", ASKED)
    turn(session)
    session.end()
    cli("saveall")
    assert not kept(root)
    assert not holders(root, "invoices")


@pytest.mark.parametrize(("setting", "on"), [("capture", "on"), ("exchanges", "local")])
def test_turning_keeping_on_again_does_not_reach_back(claude, cli, root, setting, on):
    cli("config", setting, "off")
    session = claude()
    session.record("user", ASKED)
    turn(session)
    cli("config", setting, on)
    session.record("user", "Describe the mailer")
    turn(session, "Describe the mailer", "It batches.")
    cli("saveall")
    session.end()
    assert "mailer" in kept(root)
    assert not holders(root, "invoices")


def test_with_exchanges_off_saveall_quotes_no_session_that_the_hooks_missed(claude, cli, root):
    cli("config", "exchanges", "off")
    claude().record("user", ASKED)
    assert cli.json("saveall")["journaled"] == 0
    assert not holders(root, "invoices")


def test_a_turn_that_began_in_a_pause_is_not_kept(claude, cli, root):
    session = claude()
    cli("pause")
    session.prompt(ASKED)
    cli("pause", "--off")
    session.stop(REPLIED)
    turn(session, "Describe the mailer", "It batches.")
    assert "mailer" in kept(root)
    assert "Decimal" not in kept(root)


def test_what_was_saved_on_purpose_ranks_first(claude, memory, cli):
    saved = memory.remember("We decided that the job queue is Postgres, since it is there anyway", "decision")
    turn(claude(), "Which job queue?", "The job queue could be Redis.")
    assert [hit["id"] == saved.id for hit in cli.json("recall", "job queue")["results"]] == [True, False]


def test_many_sessions_on_a_subject_do_not_hide_what_was_saved_about_it(claude, memory, cli, drop):
    saved = memory.remember(
        "We decided that webhook retries back off, since the partner throttles", "decision"
    )
    said = "Webhook retries back off. I ran webhook retries {}."
    turns = (
        f"## 2026-01-05T10:00:00.{number:03d}Z\n\nReplied:\n> {said.format(number)}" for number in range(300)
    )
    drop("projects/shop/exchanges/2026-01/2026-01-05--0123456789abcdef.md", "\n\n".join(turns))
    assert saved.id in [hit["id"] for hit in cli.json("recall", "webhook retries")["results"]]
    beside_a_prompt = claude().prompt("Do webhook retries back off?").context
    assert saved.id in beside_a_prompt
    assert "I ran" not in beside_a_prompt


def test_a_later_word_ranks_over_an_earlier_one(claude, memory):
    turn(claude(), "Set the cache TTL", "The cache TTL is 60 seconds.")
    turn(
        claude(), "Pages are stale too rarely to matter", "I raised the cache TTL to 300 seconds in settings."
    )
    assert ["300" in hit.text for hit in said(memory, "cache TTL")] == [True, False]


def test_a_guess_is_marked_and_ranks_under_its_correction(claude, memory):
    session = claude()
    turn(session, "Why is login slow?", "I read the logs. Login is probably slow because of bcrypt.")
    turn(session, "no, bcrypt takes 5 ms", "Login is slow because of a DNS lookup.")
    later, earlier = said(memory, "why is login slow")
    assert "DNS" in later.text
    assert "I read the logs. (a guess) Login is probably" in earlier.text
    assert "disputed" in earlier.title


def test_forgetting_an_exchange_leaves_its_words_nowhere(claude, memory, root):
    session = claude()
    turn(session, "Describe the mailer", "It batches.")
    session.record("user", "Our biggest customer is Zorblatt")
    turn(session, "Our biggest customer is Zorblatt", "I noted that Zorblatt comes first.")
    turn(session, "Repeat that", "I noted that Zorblatt comes first. Anything else?")
    session.end()
    memory.forget(said(memory, "biggest customer")[0].id)
    assert not holders(root, "zorblatt")
    assert said(memory, "mailer")


def test_an_open_session_does_not_bring_back_what_was_forgotten(claude, memory, root):
    fact, session = "The staging password hint is on the Zorblatt whiteboard", claude()
    session.record("user", f"Note this. {fact}")
    turn(session, f"Note this. {fact}", "I have noted it.")
    memory.forget(memory.remember(fact).id)
    turn(session, "What did you drop?", f'I dropped "{fact}".')
    session.end()
    assert not holders(root, "zorblatt")
    turn(claude(), fact, "Noted anew.")
    assert fact in kept(root)


def test_exchanges_stay_out_of_git_until_they_are_shared(claude, memory, cli, root):
    memory.remember("The store was here first")
    git(root, "init", "-q")
    turn(claude())
    cli("projects", "rename", "shop", "store")

    def seen_by_git():
        return re.findall("exchanges/|/.gitignore", git(root, "status", "--porcelain", "-uall"))

    assert kept(root)
    assert not seen_by_git()
    cli("config", "exchanges", "shared")
    turn(claude())
    assert seen_by_git() == ["exchanges/"] * 2
    cli("config", "exchanges", "local")
    turn(claude())
    assert not seen_by_git()


@pytest.mark.parametrize("scope", [(), ("--all-projects",)])
def test_exchanges_stay_out_of_exports_until_they_are_shared(claude, cli, tmp_path, scope):
    turn(claude())
    page = tmp_path / "page.html"
    cli("dashboard", "--export", page, *scope)
    assert "refund path" not in page.read_text(encoding="utf-8")
    cli("config", "exchanges", "shared")
    cli("dashboard", "--export", page, *scope)
    assert "refund path" in page.read_text(encoding="utf-8")


def test_the_dream_thins_old_exchanges_once_and_quotes_none(claude, cli, root):
    long_reply = "Totals are Decimal now. " + "I looked at a file. " * 100 + "The refunds are next."
    turn(claude(), replied=long_reply)
    [new] = root.glob("projects/shop/exchanges/*/*.md")
    old = new.with_name("2020-01-05--0123456789abcdef.md")
    old.write_bytes(new.read_bytes())
    assert "Thinned 1 kept session" in cli("dream").stdout
    thinned = old.read_text(encoding="utf-8")
    assert len(thinned) < 800
    assert ASKED in thinned
    assert "The refunds are next." in thinned
    assert long_reply in new.read_text(encoding="utf-8")
    assert "Thinned" not in cli("dream", "--dry-run").stdout
    assert not holders(root / "dreams", "refunds")


def test_bootstrap_takes_final_replies_from_past_transcripts_once(claude, cli, root):
    past, seen = claude(), claude()
    for session in (past, seen):
        session.record("user", ASKED)
        session.record("assistant", [{"type": "text", "text": "Let me blame the cache."}])
        session.record_call(command="pytest")
        session.record("assistant", [{"type": "text", "text": REPLIED}])
    turn(seen)
    cli("bootstrap", "--import")
    cli("bootstrap", "--import")
    assert kept(root).count(REPLIED) == 2
    assert "blame" not in kept(root)
    assert "## 2026-01-05T10:00:00.000Z" in kept(root)


def test_the_user_is_told_at_setup_and_in_the_first_session(claude, memory, cli):
    assert "keeps each turn" in cli("setup", "--client", "claude-code", "--yes").stdout
    memory.remember("The store exists")
    assert "keeps each turn" in claude().start().notice
    assert not claude().start().notice


def test_a_secret_that_the_agent_repeats_without_its_name_reaches_no_file(claude, root):
    session = claude()
    session.prompt("Connect to the database, password: Heron_77q")
    session.run("./connect bob Heron_77q")
    session.stop("Connected as bob with Heron_77q.")
    assert "Connected as bob" in kept(root)
    assert not holders(root, "heron")


def test_private_words_stay_out_of_the_logs_of_calls_and_still_satisfy_a_rule(claude, memory, root):
    memory.correct("never use curl")
    memory.correct("Test first", guard={"command": "git commit", "changed": "*.py", "without_running": "tox"})
    session = claude()
    session.prompt("Fetch it. <private>Run tox against zorblatt.internal</private>")
    assert session.attempt("curl zorblatt.internal").decision == "deny"
    session.run("ping zorblatt.internal")
    session.edit("a.py")
    session.run("tox")
    assert session.attempt("git commit -m x").decision is None
    assert not holders(root, "zorblatt")
