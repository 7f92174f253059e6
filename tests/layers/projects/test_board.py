import shutil

import pytest

from agent_recall_core import api
from support.programs import make_repository


def test_the_board_puts_blocked_first_and_complete_last(store, shop):
    api.session_end(api.Memory(store, "alpha"), "Shipped", trajectory="Done.")
    api.session_end(api.Memory(store, "beta"), "Began", trajectory="写测试", blockers="None")
    api.session_end(shop, "Began", blockers="No key")

    board = [(line.number, line.project, line.state) for line in api.status(shop).projects]

    assert board == [(1, "shop", "blocked"), (2, "beta", "active"), (3, "alpha", "complete")]
    assert api.project_pick(shop, 2).briefing.next == "写测试"
    assert api.project_status(shop, "3").project == "alpha"


def test_writing_one_section_leaves_the_others_standing(shop):
    api.session_end(shop, "Cart", trajectory="Coupons", blockers="No key")
    api.journal_write(shop, "Prices in cents", section="decisions")
    api.journal_write(shop, "none", section="blockers")
    api.journal_write(shop, "Tidied the cart")

    [line] = api.status(shop).projects

    assert (line.summary, line.next, line.blocked) == ("Tidied the cart", "Coupons", None)


def test_a_clean_slate_is_shown_nothing_from_elsewhere(shop, store):
    api.session_end(shop, "Cart", ["Validate webhook signatures first"])

    assert "webhook" in api.project_pick(shop, "N", "warm").card()
    assert api.project_pick(shop, "X").briefing is None
    api.project_pick(shop, "X", "fresh")

    assert "webhook" not in api.session_start(api.Memory(store, "fresh"), "webhook signatures").card()
    assert {each.project for each in api.journal_projects(shop).projects} == {"shop", "warm", "fresh"}


@pytest.mark.parametrize("command", ["rename", "merge"])
def test_a_moved_project_keeps_claims_settings_ids_and_counts(cli, claude, drop, root, repo, command):
    drop("projects/shop/corrections/by-hand.md", "Never use npm.")
    drop("projects/shop/palace/rooms/notes/zoo.md", "## Otters\nThey swim\n## Bats\nThey fly")
    cli("session-end", "Cart", "--insight", "Validate webhook signatures first")
    cli("corrections", "sync")
    claude().attempt("npm install")
    drop("config.json", '{"projects": {"shop": {"guards": "warn"}}}')
    if command == "merge":
        cli("--project", "store", "session-end", "Stock")

    def facts():
        rules = [
            (rule["id"], rule["prevented_count"]) for rule in cli.json("corrections", "list")["corrections"]
        ]
        return rules, sorted(hit["id"] for hit in cli.json("recall", "otters cart")["results"])

    before = facts()
    cli("projects", command, "shop", "store")
    shutil.rmtree(root / ".index")

    assert before[0][0][1] == 1
    assert facts() == before
    assert [each["project"] for each in cli.json("projects")["projects"]] == ["store"]
    assert cli.json("project-status")["project"] == "store"
    assert "warn" in cli("config").stdout
    assert "npm" in (repo / "AGENTS.md").read_text(encoding="utf-8")


def test_an_open_memory_follows_a_rename(shop):
    api.remember(shop, "We use SQLite", "decision")

    api.projects_rename(shop, "shop", "商店")

    assert api.remember(shop, "Prices are in cents", "decision").project == "商店"


def test_a_room_keeps_its_salience_through_a_rename(shop):
    api.palace_write(shop, "goals", "Ship in May")
    api.palace_read(shop, "goals")
    before = api.project_status(shop).rooms

    api.projects_rename(shop, "shop", "store")

    assert api.project_status(shop).rooms == before


def test_a_merge_keeps_both_of_two_files_with_one_name(store, drop):
    first, second = api.Memory(store, "a"), api.Memory(store, "b")
    for memory, animal in ((first, "otters"), (second, "bats")):
        drop(f"projects/{memory.project}/journal/2025-01-06.md", f"About {animal}")
        api.palace_write(memory, "goals", f"Count the {animal}", "zoo")
        api.pipeline_open(memory, "Census", f"All {animal}")

    api.projects_merge(first, "a", "b")

    assert {"About otters", "About bats"} == {each.text for each in api.journal_read(second).entries}
    assert len(api.palace_search(second, "count").results) == 2
    assert [phase.order for phase in api.pipeline_list(second).phases] == [1, 2]
    assert api.pipeline_current(second).phase.goal == "All bats"


def test_a_rename_never_takes_another_project_s_name(shop, store):
    api.session_end(shop, "Cart")
    api.session_end(api.Memory(store, "blog"), "Posts")

    with pytest.raises(api.InputError, match="projects merge"):
        api.projects_rename(shop, "shop", "Blog")


def test_a_repository_adopts_the_folder_that_spells_it_with_hyphens(store, home, drop):
    drop("projects/my-shop-api/journal/2025-01-06.md", "Old notes")

    assert api.Memory(store, cwd=make_repository(home / "my_shop.api")).project == "my-shop-api"
