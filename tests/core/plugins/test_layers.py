"""A stranger's layer takes part in every operation, as the example's does."""

import runpy
import subprocess
from pathlib import Path

import pytest

from agent_recall_core.api import Ranking
from agent_recall_core.plugins import Layer, hookimpl
from agent_recall_layers.testing import LayerContract
from agent_recall_sdk import AgentRecall, InputError, StoreError

EXAMPLE = Path(__file__).parents[3] / "examples" / "todo-layer" / "todo_layer.py"


class Offering:
    def __init__(self, *layers):
        self.offered = layers

    @hookimpl
    def layers(self):
        return self.offered


def todos():
    return Offering(runpy.run_path(str(EXAMPLE))["Todos"]())


def set_status(saved, status):
    file = Path(saved.path)
    file.write_text(file.read_text("utf-8").replace("---\n", f"---\nstatus: {status}\n", 1), "utf-8")


class TestTheExample(LayerContract):
    def plugin(self):
        return todos()


def test_the_installed_example_adds_a_type_to_the_command_line(cli, repo, install_plugin):
    install_plugin(EXAMPLE.read_text("utf-8"))
    assert cli.json("remember", "Rotate the keys", "--type", "todo")["kind"] == "todo"
    assert "To do:\n- Rotate the keys" in cli("session-start").stdout
    listed = {plugin["name"]: plugin for plugin in cli.json("plugins")["plugins"]}
    assert listed["stranger"]["hooks"] == ["layers"]
    assert listed["rules"]["version"] == listed["builtin"]["version"] != ""


def test_doctor_and_the_dream_ask_a_layer(repo):
    with AgentRecall(plugins=[todos()]) as memory:
        done, odd = memory.remember("Rotate the keys", "todo"), memory.remember("Paint the shed", "todo")
        set_status(done, "done")
        set_status(odd, "someday")
        assert [problem.path for problem in memory.doctor().problems] == [odd.path]
        line = f"Dropped the finished to-do {done.id}"
        assert line in memory.dream(dry_run=True).card()
        assert Path(done.path).exists()
        assert line in memory.dream().card()
        assert not Path(done.path).exists()


def test_a_layer_cannot_crowd_out_the_rules(repo):
    class Talkative(Layer):
        def brief(self, memory, draft):
            for number in range(50):
                draft.add_section(f"Part {number}", ["word " * 100])

    with AgentRecall(plugins=[Offering(Talkative())]) as memory:
        memory.correct("use pnpm, not npm")
        briefing = memory.session_start()
    assert briefing.rules == ["use pnpm, not npm"]
    assert len(briefing.card()) < 4000


def test_a_failing_layer_is_skipped_by_a_reader_and_stops_a_forget(repo):
    class Broken(Layer):
        name = "broken"

        def brief(self, memory, draft):
            raise KeyError("heading")

        def weights(self, memory, query, passages):
            return {passage: {"age": 1 / 0} for passage in passages}

        def before_forget(self, store, plan):
            raise OSError("the copy is out of reach")

    with AgentRecall(plugins=[Offering(Broken())]) as memory:
        memory.correct("use pnpm, not npm")
        briefing, saved = memory.session_start(), memory.remember("The logo is green")
        assert briefing.rules == ["use pnpm, not npm"]
        assert "layer broken" in briefing.health
        assert [hit.id for hit in memory.recall("logo").results] == [saved.id]
        with pytest.raises(StoreError, match="out of reach"):
            memory.forget(saved.id)
        assert Path(saved.path).exists()


@pytest.mark.parametrize(
    ("offered", "cause"),
    [
        (Layer, "an instance"),
        ("todos", "this str has no name"),
        (type("Todos", (Layer,), {"kinds": "todo"})(), "kinds are a list"),
    ],
)
def test_what_is_no_layer_is_reported_with_its_cause(repo, offered, cause):
    with AgentRecall(plugins=[Offering(offered)]) as memory:
        with pytest.raises(InputError, match="not a type of memory"):
            memory.remember("Rotate the keys", "todo")
        assert cause in memory.doctor().card()


def test_a_layer_that_fills_an_unknown_part_of_the_briefing_is_skipped(repo):
    class Misspelt(Layer):
        name = "misspelt"

        def brief(self, memory, draft):
            draft.update(roms=["garden"])

    with AgentRecall(plugins=[Offering(Misspelt())]) as memory:
        memory.correct("use pnpm, not npm")
        briefing = memory.session_start()
    assert briefing.rules == ["use pnpm, not npm"]
    assert "layer misspelt" in briefing.health


def test_numbers_of_the_wrong_shape_cost_recall_no_result(repo):
    class Careless(Layer):
        name = "careless"

        def weights(self, memory, query, passages):
            return dict.fromkeys(passages, 1.5)

        def arrange(self, memory, query, matches):
            return [match._replace(score="high") for match in matches]

        @hookimpl
        def rank(self, memory, query):
            hits = [(passage, 1.0) for passage in memory.store.index.passages(query)]
            return Ranking(hits, name="vague", explain=lambda _: ({"hunch": None}, {}))

    with AgentRecall(plugins=[Offering(Careless()), Careless()]) as memory:
        saved = memory.remember("The logo is green")
        assert [hit.id for hit in memory.recall("logo", explain=True).results] == [saved.id]
        assert all(name in memory.doctor().card() for name in ("layer careless", "ranker vague"))


def test_layers_hear_of_a_pull_in_their_order(repo, root):
    heard = []

    class Listening(Layer):
        def __init__(self, order):
            self.order = order

        def after_pull(self, store):
            heard.append(self.order)

    subprocess.run(["git", "init", "-q", root], check=True)
    with AgentRecall(plugins=[Offering(Listening(10)), Offering(Listening(70))]):
        assert heard == [10, 70]


class Arranging(Layer):
    name = "arranging"

    def __init__(self, change):
        self.change = change

    def arrange(self, memory, query, matches):
        return self.change(matches)


def recalled_under(change, *texts):
    with AgentRecall(plugins=[Offering(Arranging(change))]) as memory:
        for text in texts:
            memory.remember(text, "note")
        return [hit.text for hit in memory.recall("redis", 2).results], memory.doctor().card()


def test_repeats_are_folded_after_a_layer_has_changed_the_scores(repo):
    def favour_backups(matches):
        return [
            each._replace(score=each.score * (1 + 4 * ("backups" in each.passage.text))) for each in matches
        ]

    cache, backups = "redis cache holds sessions", "redis backups are nightly and kept a week"
    texts, _ = recalled_under(favour_backups, cache, cache, "redis runs the billing queue", backups, backups)
    assert texts[0] == backups != texts[1]


def test_a_layer_may_drop_every_match_or_give_them_no_score(repo):
    assert recalled_under(lambda matches: [], "redis is up")[0] == []
    assert recalled_under(lambda matches: [each._replace(score=0) for each in matches])[0] == ["redis is up"]


def test_a_match_of_the_wrong_shape_is_that_layers_failure(repo):
    texts, report = recalled_under(lambda matches: [matches[0]._replace(duplicates=None)], "redis is up")
    assert texts == ["redis is up"]
    assert "layer arranging" in report
