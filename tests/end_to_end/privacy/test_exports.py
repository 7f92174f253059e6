"""What leaves the machine holds what was asked for. All that belongs to a second project is marked."""

import json
from contextlib import closing

import pytest

from agent_recall_core import api
from support.programs import git, make_repository

MARK = "quokka"
PRIVATE = "my manager is leaving"
OWN, GLOBAL = "use pnpm, not npm", "never force push"


@pytest.fixture
def shop(repo):
    with closing(api.Store()) as store:
        memory = api.Memory(store)
        api.correct(memory, OWN, evidence=f"{PRIVATE}. {OWN}")
        api.correct(memory, GLOBAL, everywhere=True, evidence=PRIVATE)
        api.session_end(memory, "Built the cart", ["Carts need a lock"], "Add checkout")
        api.palace_write(memory, "goals", "Checkout in a minute")
        yield memory


def add_second_project(shop, home):
    other = api.Memory(shop.store, cwd=make_repository(home / "code" / MARK))
    shared = api.correct(other, GLOBAL, evidence=f"{GLOBAL} on {MARK}")
    shop.store.log([api.Event.of(kind, shared.id, MARK, "s1") for kind in ("shown", "heeded", "recurred")])
    api.corrections_retract(other, api.correct(other, f"never say {MARK}", everywhere=True).id)
    api.correct(other, OWN, evidence=MARK)
    api.check(other, f"Sell {MARK}", human_correction=f"maybe less {MARK}")
    api.session_start(other)
    api.session_end(other, f"Decision: {MARK}", [api.Insight(f"A {MARK} bites", MARK, [MARK])], MARK)
    for memory, evidence in ((shop, "Orders doubled"), (other, MARK)):
        api.awareness_update(memory, [api.Insight("Retries need jitter", evidence)])
    api.awareness_update(other, identity=MARK, trajectory=MARK, blind_spots=[MARK])
    api.digest_store(other, MARK, MARK, is_global=True)
    api.pipeline_open(other, MARK, MARK)
    api.dream(other)


def page(cli, repo, *options):
    said = cli("dashboard", "--export", repo / "page.html", *options).stdout
    return said + (repo / "page.html").read_text(encoding="utf-8")


def rules(cli, repo, *options):
    done = cli("corrections", "export", "--include-retracted", *options)
    return done.stdout + done.stderr


def block(cli, repo, *options):
    cli("corrections", "sync", *options)
    return (repo / "AGENTS.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("export", [page, rules, block])
def test_a_second_project_changes_nothing_in_the_firsts_export(export, shop, cli, repo, home):
    alone = export(cli, repo)
    assert (OWN in alone, GLOBAL in alone, PRIVATE in alone) == (True, True, False)
    add_second_project(shop, home)
    assert export(cli, repo) == alone
    assert export(cli, repo, "--project", "shop") == alone


@pytest.mark.parametrize("export", [page, rules])
def test_all_projects_are_there_when_asked_for_but_no_prompt(export, shop, cli, repo, home):
    add_second_project(shop, home)
    everything = export(cli, repo, "--all-projects")
    assert f"never say {MARK}" in everything
    for prompt in (PRIVATE, f"{GLOBAL} on {MARK}", "on the goal"):
        assert prompt not in everything


def test_a_page_has_the_whole_of_its_project(shop, cli, repo):
    shown = page(cli, repo)
    assert "4 memories of shop and the text of 1 global rule" in shown
    assert all(text in shown for text in ("Built the cart", "Carts need a lock", "Palace of shop"))


def test_json_keeps_its_form_and_the_contents_go_to_standard_error(shop, cli):
    done = cli("dashboard", "--export", "page.html", "--json")
    assert (list(json.loads(done.stdout)), "of shop" in done.stderr) == (["path", "memories"], True)
    done = cli("corrections", "export")
    assert (len(json.loads(done.stdout)), "shop 1, global 1" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "command", [("dashboard", "--export", "page.html"), ("corrections", "export"), ("corrections", "sync")]
)
def test_a_mistyped_project_is_an_error(shop, cli, repo, command):
    assert "no project 'shpo'" in cli(*command, "--project", "shpo", status=1).stderr
    assert [path.name for path in repo.iterdir()] == [".git"]


def test_outside_a_project_a_page_needs_to_be_told_which(shop, cli, home):
    assert "--all-projects" in cli("dashboard", "--export", "page.html", cwd=home, status=1).stderr


def test_a_tracked_file_gets_no_rule_unasked(shop, cli, repo):
    block(cli, repo)
    git(repo, "add", "AGENTS.md")
    listed = {rule.rule: rule.id for rule in api.corrections_list(shop).corrections}
    api.correct(shop, "never waste my time again")
    api.corrections_edit(shop, listed[OWN], rule="use bun, not npm")
    api.corrections_retract(shop, listed[GLOBAL])
    lines = (repo / "AGENTS.md").read_text(encoding="utf-8").splitlines()
    assert [line for line in lines if line.startswith("- ")] == ["- use bun, not npm"]
    assert "never waste my time" not in block(cli, repo)
