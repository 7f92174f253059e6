"""A layer: a part of the memory with files of its own, and its share in core's operations.

The modules beside this one hold what core hands to a layer to fill in.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from agent_recall_core.index.rescans import Rescans
    from agent_recall_core.layer.briefing import BriefingDraft
    from agent_recall_core.layer.forget_plan import ForgetPlan
    from agent_recall_core.layer.remembered import NewMemory, Remembered
    from agent_recall_core.memory import Memory, Store
    from agent_recall_core.records import Problem
    from agent_recall_core.types.search import Match, Passage, Query, Weights
    from agent_recall_core.types.upkeep import Chore


Answer = TypeVar("Answer")


class Layer:
    """Subclass it and override what you need. Every method does nothing by default.

    An error in a method that reads is reported, and the layer is skipped. One in `remember`, `forget` or a
    project's move ends that operation, since going on would lose a memory or leave a copy of it.
    """

    name = "layer"
    kinds: Sequence[str] = ()
    """The types that it adds to `remember` and `recall`."""
    order = 50
    """Layers are asked from the lowest up. They brief and arrange the other way."""

    def remember(self, memory: Memory, new: NewMemory) -> Remembered | None:
        """Save a memory in the layer's own way, or return None to leave it to the next layer, and to core."""
        return None

    def similar(self, memory: Memory, text: str) -> Iterable[Passage]:
        """The memories that say nearly the same as a text that is about to be remembered."""
        return ()

    def brief(self, memory: Memory, draft: BriefingDraft) -> None:
        """Add to the briefing. A hook waits for this at the start of every session."""

    def hidden(self, memory: Memory, passages: Sequence[Passage]) -> Collection[Passage]:
        """Those of recall's matches that no longer hold, and must not be shown."""
        return ()

    def weights(self, memory: Memory, query: str, passages: Sequence[Passage]) -> Weights:
        """For recall's matches: named factors, each near 1, by which their scores are multiplied."""
        return {}

    def arrange(self, memory: Memory, query: Query, matches: Sequence[Match]) -> Sequence[Match] | None:
        """Recall's matches with other scores, or some added, dropped or folded. The scores order them."""
        return None

    def rate(self, memory: Memory, query: str, ratings: Sequence[Mapping[str, Any]]) -> bool:
        """Keep the `feedback` that came with a recall. False leaves it to the next layer."""
        return False

    def check(self, memory: Memory, *, fix: bool) -> Iterable[Problem]:
        """What `doctor` should report. With `fix`, first mend what can be mended."""
        return ()

    def upkeep(self, store: Store) -> Iterable[Chore]:
        """What the nightly dream should do. Finding it writes nothing."""
        return ()

    def plan_forget(self, store: Store, plan: ForgetPlan) -> None:
        """Add the records that go with a memory, or that lose its words. Writes nothing."""

    def before_forget(self, store: Store, plan: ForgetPlan) -> None:
        """Clear the memory out of what is no record. After a crash, this is called again."""

    def after_forget(self, store: Store, plan: ForgetPlan) -> None:
        """Write again what was derived from the records, now that the memory is gone."""

    def before_move(self, store: Store, old: str, new: str) -> None:
        """A project is about to be renamed or merged. The files in its folder will be moved."""

    def after_move(self, store: Store, old: str, new: str) -> None:
        """Carry along whatever else names the project."""

    def after_change(self, store: Store, path: str) -> None:
        """Another layer has changed a record that this one may show, such as a rule that has ended."""

    def after_pull(self, store: Store) -> None:
        """Git has changed the store's files, and nothing has read them yet."""

    def rescans(self, store: Store) -> Rescans | None:
        """A better way for the index to know when the files have changed."""
        return None


def layers_of(store: Store) -> list[Layer]:
    """The plugins' layers, in the order in which they are asked."""
    return store.plugins.layers


def ask_layers(store: Store, ask: Callable[[Layer], Answer], *, reverse: bool = False) -> list[Answer]:
    """Each layer's answer. One that fails is reported and left out."""
    answers = []
    for layer in reversed(layers_of(store)) if reverse else layers_of(store):
        with store.reporting(f"layer {layer.name}"):
            answers.append(ask(layer))
    return answers
