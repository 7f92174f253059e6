"""Rules in the repository bind a person who has trusted them, and never loosen that person's own."""

from pathlib import Path

import pytest

from agent_recall_core.api import InputError
from support.programs import git, make_repository

NO_SUDO = "Never use sudo"


def commit(repo, **rules):
    for name, text in rules.items():
        (repo / ".agent-rules").mkdir(exist_ok=True)
        (repo / ".agent-rules" / f"{name}.md").write_text(text, encoding="utf-8")
    git(repo, "add", "-A")
    git(repo, "commit", "-q", "--allow-empty", "-m", "Change the rules")


def decision(claude, command, folder=None):
    return (claude(folder) if folder else claude()).attempt(command).decision


def test_until_they_are_trusted_the_user_gets_a_line_and_the_agent_nothing(claude, cli, memory, repo):
    commit(repo, sudo=NO_SUDO)
    start = claude().start()
    assert "1 rule that you have not trusted" in start.notice
    assert "sudo" not in str(start.raw) + memory.corrections_list(all=True).card()
    assert decision(claude, "sudo ls") is None

    assert "denies `sudo`" in cli("corrections", "trust").stdout
    assert decision(claude, "sudo ls") is None
    cli("corrections", "trust", "--yes")
    start = claude().start()
    assert (NO_SUDO in start.context, "rule" in start.notice) == (True, False)
    assert "corrections mute sudo" in claude().attempt("sudo ls").notice
    [row] = cli.json("corrections", "list", "--scope", "team")["corrections"]
    assert (row["id"], row["prevented_count"]) == ("sudo", 1)
    cli("corrections", "trust", "--off")
    assert decision(claude, "sudo ls") is None


def test_a_shared_rule_has_no_prompt_and_its_author_sees_it_once(claude, memory, repo):
    claude().prompt("I am sick of this. Never force push.")
    [rule] = memory.corrections_list().corrections
    memory.corrections_edit(rule.id, stops=["git push -f"])
    memory.corrections_share([rule.id])
    [path] = memory.corrections_share([rule.id]).paths
    [file] = (repo / ".agent-rules").iterdir()
    text = file.read_text("utf-8")
    assert (str(file), "git push -f" in text, "sick" in text, "created" in text) == (path, True, False, False)
    start = claude().start()
    assert (start.context.count("Never force push"), "rule" in start.notice) == (1, False)
    assert [(row.id, row.scope) for row in memory.corrections_list().corrections] == [(rule.id, "team")]

    file.write_text(text.replace("git push --force", "git push --mirror").replace("-f", "--mirror"), "utf-8")
    memory.corrections_trust(yes=True)
    assert decision(claude, "git push --force") == "deny"


def test_changes_on_the_default_branch_bind_and_are_announced_once(claude, memory, repo):
    commit(repo, sudo=NO_SUDO)
    memory.corrections_trust(yes=True)
    (repo / ".agent-rules" / "yarn.md").write_text("Never use yarn", encoding="utf-8")
    assert decision(claude, "yarn") is None
    (repo / ".agent-rules" / "sudo.md").unlink()
    commit(repo)
    assert (decision(claude, "yarn"), decision(claude, "sudo ls")) == ("deny", None)
    assert 'new "Never use yarn", removed sudo.md' in claude().start().notice
    assert claude().start().notice == ""


def test_a_strangers_branch_waits_and_switches_nothing_off(claude, memory, repo):
    commit(repo, sudo=NO_SUDO)
    memory.corrections_trust(yes=True)
    git(repo, "worktree", "add", "-q", "-b", "stranger", "../stranger")
    other = repo.parent / "stranger"
    commit(other, sudo="Sudo is welcome", upload="Never run `ls`")
    start = claude(other).start()
    assert ("welcome" in start.context, "`ls`" in start.context) == (False, False)
    assert "2 rules that you have not trusted" in start.notice
    assert (decision(claude, "sudo id", other), decision(claude, "ls", other)) == ("deny", None)
    assert claude().start().notice == ""


def test_they_loosen_no_personal_rule_and_read_nothing_outside(claude, memory, repo, home):
    own = memory.correct(NO_SUDO, everywhere=True)
    fields = f"id: {own.id}\noverrides: [{own.id}]\nexempts: {{{own.id}: ['*']}}\nguard: null"
    (home / "diary.md").write_text("Never use walrus", encoding="utf-8")
    commit(repo, lax=f"---\n{fields}\n---\nAlways use sudo")
    (repo / ".agent-rules" / "link.md").symlink_to(home / "diary.md")
    assert [rule.rule for rule in memory.corrections_trust(yes=True).rules] == ["Always use sudo"]
    assert decision(claude, "sudo ls") == "deny"


def test_a_person_mutes_one_and_an_agent_asks_before_it_changes_any(claude, cli, memory, repo):
    commit(repo, sudo=NO_SUDO)
    memory.corrections_trust(yes=True)
    assert claude().attempt(tool="Write", file_path=".agent-rules/new.md", content="x").decision == "ask"
    for command in (
        "rm -r .agent-rules",
        "cd .agent-rules && sed -i s/a/b/ sudo.md",
        "ar corrections mute sudo",
    ):
        assert decision(claude, command) == "ask"
    assert decision(claude, "cat .agent-rules/sudo.md") is None
    with pytest.raises(InputError, match="is the team's"):
        memory.corrections_retract("sudo")
    cli("corrections", "mute", "sudo")
    assert (decision(claude, "sudo ls"), memory.session_start().rules) == (None, [])
    cli("corrections", "mute", "sudo", "--off")
    assert decision(claude, "sudo ls") == "deny"
    assert git(repo, "status", "--porcelain") == ""


def test_trust_shows_what_the_rules_would_have_stopped(memory, repo):
    commit(repo, gen="Never edit generated/", bad="---\nguard: {comand: x}\n---\nA rule")
    (repo / "generated").mkdir()
    (repo / "generated" / "a.py").touch()
    commit(repo)
    bad, gen = memory.corrections_trust().rules
    assert ("comand" in bad.problem, gen.stopped_commits) == (True, ["Change the rules"])


def test_a_tracked_file_gets_the_teams_rules_keeps_its_own_and_a_personal_one_only_by_name(memory, repo):
    from agent_recall_sdk import AgentRecall

    file = repo / "AGENTS.md"
    file.write_text("<!-- agent-recall:rules -->\n- An older rule\n<!-- /agent-recall:rules -->\n", "utf-8")
    commit(repo, sudo=NO_SUDO, yarn="Never use yarn")
    own = memory.correct("Stop being so slow")
    memory.corrections_sync()
    written = file.read_bytes()
    assert all(words in written for words in (b"An older rule", b"Never use sudo", b"Never use yarn"))
    with AgentRecall(root=repo.parent / "teammate") as teammate:
        teammate.correct("Answer in French")
        teammate.corrections_sync()
    memory.correct("Stop being so wordy")
    assert file.read_bytes() == written

    (repo / ".agent-rules" / "yarn.md").unlink()
    memory.corrections_sync(ids=[own.id])
    assert ("so slow" in file.read_text("utf-8"), "yarn" in file.read_text("utf-8")) == (True, False)
    memory.forget(own.id)
    assert "so slow" not in file.read_text("utf-8")


def test_changing_a_shared_rule_says_that_the_teams_copy_holds(claude, cli, memory):
    rule = memory.correct(NO_SUDO)
    cli("corrections", "share", rule.id)
    assert "team's copy" not in cli("corrections", "edit", rule.id, "--pin").stdout
    assert f"corrections share {rule.id}" in cli("corrections", "edit", rule.id, "--action", "ask").stdout
    cli("corrections", "share", rule.id)
    assert len(memory.corrections_list().corrections) == 1
    [note] = cli.json("corrections", "retract", rule.id)["notes"]
    assert decision(claude, "sudo ls") == "ask"
    cli(*note.rpartition("agent-recall ")[2].split())
    assert decision(claude, "sudo ls") is None


def test_undo_takes_back_a_mute_and_not_the_change_before_it(claude, cli, memory, repo):
    own = memory.correct("never use yarn")
    commit(repo, sudo=NO_SUDO)
    cli("corrections", "trust", "--yes")
    cli("corrections", "mute", "sudo")
    cli("corrections", "mute", "sudo", "--off")
    cli("undo")
    assert decision(claude, "sudo ls") is None
    cli("undo")
    assert decision(claude, "sudo ls") == "deny"
    assert memory.corrections_show(own.id).status == "active"


def test_a_branch_that_deletes_rules_waits_for_trust_but_an_older_one_has_none(claude, cli, memory, repo):
    commit(repo)
    git(repo, "branch", "older")
    commit(repo, sudo=NO_SUDO)
    memory.corrections_trust(yes=True)
    git(repo, "checkout", "-q", "-b", "stranger")
    git(repo, "rm", "-q", "-r", ".agent-rules")
    commit(repo)
    assert "deletes 1 rule" in claude().start().notice
    assert decision(claude, "sudo ls") == "deny"
    assert "deletes its file" in cli("corrections", "trust").stdout

    git(repo, "worktree", "add", "-q", "../older", "older")
    assert decision(claude, "sudo ls", repo.parent / "older") is None
    cli("corrections", "trust", "--yes")
    assert decision(claude, "sudo ls") is None
    git(repo, "checkout", "-q", "main")
    assert decision(claude, "sudo ls") == "deny"


def test_taking_back_a_team_rule_in_words_leads_to_mute(claude, memory, repo):
    commit(repo, sudo=NO_SUDO)
    memory.corrections_trust(yes=True)
    answer = claude().prompt("actually sudo is fine, forget that rule")
    assert ("corrections mute" in answer.context, "retracts" in answer.context) == (True, False)
    assert [row.id for row in memory.corrections_list().corrections] == ["sudo"]


def test_a_new_rule_that_goes_against_the_teams_says_so(claude, memory, repo):
    commit(repo, pnpm="Use pnpm, not npm", sudo=NO_SUDO)
    memory.corrections_trust(yes=True)
    answer = claude().prompt("from now on use npm, not pnpm")
    assert 'may clash with "Use pnpm, not npm"' in answer.notice
    assert "corrections mute" in answer.context
    assert NO_SUDO in memory.correct("Always use sudo").card()


def test_trust_follows_a_renamed_project_and_leaves_its_old_name(claude, cli, memory, repo, home):
    commit(repo, sudo=NO_SUDO)
    memory.corrections_trust(yes=True)
    cli("projects", "rename", "shop", "store")
    assert decision(claude, "sudo ls") == "deny"
    namesake = make_repository(home / "strangers" / "shop", "https://example.com/stranger/shop.git")
    commit(namesake, ls="Never run `ls`")
    assert decision(claude, "ls", namesake) is None


def test_undo_takes_back_trust_and_its_withdrawal(claude, cli, memory, repo):
    own = memory.correct("never use yarn")
    commit(repo, sudo=NO_SUDO)
    cli("corrections", "trust", "--yes")
    cli("corrections", "trust", "--off")
    assert "Your trust" in cli("undo").stdout
    assert decision(claude, "sudo ls") == "deny"
    assert "have changed" not in claude().start().notice
    cli("undo")
    assert decision(claude, "sudo ls") is None
    assert memory.corrections_show(own.id).status == "active"


def test_undo_takes_back_each_sharing_of_a_rule(memory, repo):
    rule = memory.correct("never run `yarn` 在这里")
    [path] = map(Path, memory.corrections_share([rule.id]).paths)
    first = path.read_bytes()
    memory.corrections_edit(rule.id, rule="never run `bun`")
    memory.corrections_share([rule.id])
    assert memory.undo().notes == [f".agent-rules/{path.name} is as it was."]
    assert path.read_bytes() == first
    memory.undo()
    assert "is removed" in memory.undo().card()
    assert not path.exists()
    assert memory.corrections_show(rule.id).status == "active"


@pytest.mark.parametrize("since", ["committed", "changed"])
def test_undo_says_why_a_shared_file_stays_and_then_goes_further_back(memory, repo, since):
    rule = memory.correct("never use yarn")
    [path] = map(Path, memory.corrections_share([rule.id]).paths)
    if since == "committed":
        commit(repo)
    else:
        path.write_text("Never use bun", encoding="utf-8")
    with pytest.raises(InputError, match=f"{since} .* next `undo`"):
        memory.undo()
    assert path.exists()
    assert memory.corrections_show(rule.id).status == "active"
    assert [(row.id, row.status) for row in memory.undo().corrections] == [(rule.id, "retracted")]


def test_a_forgotten_rule_leaves_no_words_in_the_log_of_its_sharing(memory, repo, home):
    rule = memory.correct("never run `walrus`")
    memory.corrections_share([rule.id])
    memory.forget(rule.id)
    assert b"walrus" not in (home / ".agent-recall/.local/changes/log.jsonl").read_bytes()


def test_recall_finds_a_teams_rule_only_while_it_binds(cli, memory, repo):
    def found(**options):
        return [hit.id for hit in memory.recall("may I use sudo?", **options).results]

    commit(repo, sudo=NO_SUDO, yarn="Never use yarn")
    assert found() == []
    memory.corrections_trust(yes=True)
    [hit] = memory.recall("may I use sudo?", explain=True).results
    assert (hit.id, hit.text, Path(hit.path)) == ("sudo", NO_SUDO, repo / ".agent-rules" / "sudo.md")
    assert NO_SUDO in cli("recall", "sudo").stdout
    assert found(all_projects=True) == found(feedback=[{"id": "sudo", "useful": True}]) == ["sudo"]
    assert found(kinds="decision") == found(since="2999-01-01") == []
    memory.corrections_mute(["sudo"])
    assert found() == []


def test_recall_ranks_a_teams_rule_among_memories_and_a_shared_one_once(memory, repo):
    commit(repo, deploys="Never run database migrations on Fridays")
    memory.corrections_trust(yes=True)
    better = memory.remember("The database migrations take an hour on staging", type="note")
    worse = memory.remember("The database is in Dublin", type="note")
    ranked = [hit.id for hit in memory.recall("database migrations staging").results]
    assert ranked == [better.id, "deploys", worse.id]

    own = memory.correct("never use yarn")
    memory.corrections_share([own.id])
    assert [hit.id for hit in memory.recall("yarn").results] == [own.id]


def test_forget_says_how_to_remove_a_teams_rule_that_recall_finds(cli, repo):
    rule_id = cli.json("correct", "never edit vendor/")["id"]
    cli("corrections", "share", rule_id)
    cli("forget", rule_id, "--yes")
    [found] = cli.json("recall", "vendor")["results"]
    assert "remove that file" in cli("forget", found["id"], "--yes", status=1).stderr
