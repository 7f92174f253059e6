"""What AgentRecall expects of `rank`."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from agent_recall_core import api
from agent_recall_core.testing.base import AWKWARD_TEXTS, PluginContract

_REFUNDS = "Refunds need transactions, so orders are kept in Postgres"
_OTHERS = ("The logo is green on white", "Invoices for orders go out on Mondays", "Orders ship from Leeds")


class RankerContract(PluginContract):
    """Define `plugin`, and `prepare` if it has to be switched on."""

    def prepare(self, memory: api.Memory) -> None:
        """Make the ranker ready for the memories that the store now holds."""

    def test_an_empty_store_has_no_hits(self, tmp_path: Path) -> None:
        with self._memory(tmp_path) as memory:
            assert self._rank(memory, api.Query("orders")) == []

    def test_a_memory_comes_first_for_its_own_words(self, tmp_path: Path) -> None:
        with self._memory(tmp_path, *_OTHERS, _REFUNDS) as memory:
            assert [passage.text for passage in self._rank(memory, api.Query(_REFUNDS))[:1]] == [_REFUNDS]

    def test_the_limit_holds(self, tmp_path: Path) -> None:
        with self._memory(tmp_path, *_OTHERS, _REFUNDS) as memory:
            assert len(self._rank(memory, api.Query("orders", limit=2))) <= 2
            assert self._rank(memory, api.Query("", limit=0)) == []

    def test_hits_are_within_the_scope_of_the_query(self, tmp_path: Path) -> None:
        with self._memory(tmp_path, _REFUNDS) as memory:
            api.remember(api.Memory(memory.store, "blog"), f"{_REFUNDS} too", "decision")
            self.prepare(memory)
            for query, projects in (
                (api.Query(_REFUNDS), {"shop", "blog"}),
                (api.Query(_REFUNDS, projects=["shop", ""]), {"shop"}),
                (api.Query(_REFUNDS, kinds=["decision"]), {"blog"}),
                (api.Query(_REFUNDS, since="9999-01-01"), set()),
            ):
                assert {passage.project for passage in self._rank(memory, query)} == projects

    def test_a_forgotten_memory_is_no_hit(self, tmp_path: Path) -> None:
        with self._memory(tmp_path, *_OTHERS, _REFUNDS) as memory:
            api.forget(memory, self._rank(memory, api.Query(_REFUNDS))[0].id)
            assert _REFUNDS not in [passage.text for passage in self._rank(memory, api.Query(_REFUNDS))]

    def test_any_text_is_a_query_and_changes_no_record(self, tmp_path: Path) -> None:
        with self._memory(tmp_path, _REFUNDS) as memory:
            before = memory.store.storage.scan()
            for text in AWKWARD_TEXTS:
                self._rank(memory, api.Query(text))
            assert memory.store.storage.scan() == before

    @contextmanager
    def _memory(self, folder: Path, *notes: str) -> Iterator[api.Memory]:
        with closing(api.Store(folder / "store", [self.plugin()])) as store:
            memory = api.Memory(store, "shop")
            for note in notes:
                api.remember(memory, note, "note")
            self.prepare(memory)
            yield memory

    def _rank(self, memory: api.Memory, query: api.Query) -> list[api.Passage]:
        memory.store.index.refresh(force=True)
        passages: list[api.Passage] = []
        for ranking in self.call("rank", memory=memory, query=query):
            assert isinstance(ranking, api.Ranking)
            scores = [score for _, score in ranking.hits]
            assert scores == sorted(scores, reverse=True), "The best hit comes first."
            assert all(0 < number < math.inf for number in (*scores, ranking.weight))
            passages += [passage for passage, _ in ranking.hits]
        return passages
