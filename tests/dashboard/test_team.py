import pytest

from agent_recall_core import api
from support.programs import git, make_repository
from support.war_room import MARKUP, share_in

RULE = "never run `terraform destroy`"


@pytest.fixture
def blog(shop, home):
    """Another repository than the one in which the War Room runs."""
    folder = make_repository(home / "code" / "blog")
    share_in(folder, "tf.md", RULE, "Guard terraform")
    memory = api.Memory(shop.store, cwd=folder)
    api.correct(memory, "never edit public/")
    return memory


def decision(memory):
    return api.check_action(memory, "terraform destroy").decision


def test_a_chosen_project_means_its_own_checkout(visitor, shop, blog, home, claude):
    assert RULE not in visitor.read("team")
    assert "~/code/blog" in visitor.read("team", project="blog")
    visitor.project = "blog"
    assert f"Now binds you: {RULE}" in visitor.post("trust", **visitor.form("trust", "team"))
    assert claude(home / "code" / "blog").attempt("terraform destroy").decision == "deny"
    assert "Mute" in visitor.read("rule", id="tf")
    visitor.project = ""
    assert f"Your team's rule: {RULE}" in visitor.read("stops")
    visitor.post("mark", **visitor.form("mark", "stops"))
    assert api.stats(blog).overall.false_stops == 1
    assert "Nothing has been stopped" in visitor.read("stops", project="shop")


def test_a_rule_is_shared_into_its_own_repository(visitor, blog, home, repo):
    [rule] = api.corrections_list(blog).corrections
    visitor.post("share", **visitor.form("share", "rule", id=rule.id))
    assert (home / "code/blog/.agent-rules/never-edit-public.md").exists()
    assert not (repo / ".agent-rules").exists()
    undo = visitor.form("undo")
    assert "Still in the repository" in visitor.post("retract", **visitor.form("retract"))
    git(home / "code/blog", "add", ".")
    git(home / "code/blog", "commit", "-m", "Share")
    assert "is committed by now" in visitor.post("undo", 400, **undo)


def test_only_what_was_shown_is_trusted(visitor, shop, repo):
    share_in(repo, "tf.md", "never edit dist/")
    form = visitor.form("trust", "team")
    share_in(repo, "tf.md", RULE)
    assert "have changed since they were shown" in visitor.post("trust", 400, **form)
    assert decision(shop) == "pass"
    visitor.post("trust", **visitor.form("trust"))
    assert decision(shop) == "deny"
    assert f"No longer binds you: {RULE}" in visitor.post("undo", **visitor.form("undo"))
    assert decision(shop) == "pass"


def test_a_team_rule_is_muted_and_never_edited(visitor, shop, repo):
    share_in(repo, "tf.md", RULE, "Guard terraform")
    api.corrections_trust(shop, yes=True)
    assert "Retract" not in visitor.read("rule", id="tf")
    for action in ("retract", "edit", "confirm"):
        assert "is the team's" in visitor.post(action, 400, id="tf", rule="other words")
    assert f"Muted: {RULE}" in visitor.post("mute", **visitor.form("mute", "rule", id="tf"))
    assert (decision(shop), "Ended or muted: 1 rule" in visitor.read()) == ("pass", True)
    visitor.post("undo", **visitor.form("undo"))
    assert decision(shop) == "deny"


def test_a_branch_that_changes_a_rule_shows_both_versions(visitor, shop, repo):
    share_in(repo, "tf.md", RULE, "Guard terraform")
    api.corrections_trust(shop, yes=True)
    git(repo, "checkout", "-b", "topic")
    share_in(repo, "tf.md", "be careful", "Relax")
    page = visitor.read("team")
    assert f"the default branch's version binds: “{RULE}”" in page
    assert "is now “be careful” (no guard)" in page


def test_odd_files_break_no_page(visitor, shop, repo):
    for name, content in {"empty.md": "", "bad.md": "---\nguard: [\n---\nx", "markup.md": MARKUP}.items():
        share_in(repo, name, content, MARKUP)
    api.corrections_trust(shop, yes=True)
    pages = [visitor.get(name) for name in ("", "team", "review", "stops", "export", "war-room.html")]
    pages += [visitor.get("rule", id=name) for name in ("empty", "bad", "markup")]
    assert not any("<img" in page for page in pages)
    assert "it holds no rule" in visitor.read("team")


def test_a_project_without_a_checkout_says_so(visitor, shop):
    api.remember(api.Memory(shop.store, "wiki"), "We chose Hugo")
    assert "No checkout is known" in visitor.read("team", project="wiki")


def test_a_search_leads_to_a_teams_rule(visitor, shop, repo):
    share_in(repo, "tf.md", RULE)
    api.corrections_trust(shop, yes=True)
    assert 'href="/rule?q=terraform&amp;id=tf&amp;' in visitor.get("memories", q="terraform")
