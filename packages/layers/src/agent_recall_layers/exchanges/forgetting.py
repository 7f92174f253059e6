"""The exchanges in `forget`: they lose a memory's words, and a forgotten one takes its own along."""

from agent_recall_core.api import ForgetPlan, Store
from agent_recall_core.index.passages import kind_of
from agent_recall_core.store import layout
from agent_recall_layers.exchanges.doubt import GUESS
from agent_recall_layers.exchanges.exchange import KIND, is_from_transcript
from agent_recall_layers.forgetting.shortening import shorten
from agent_recall_rules.forgetting.wordings import statements, text_of
from agent_recall_rules.handlers import withheld
from agent_recall_rules.language.quotes import Phrases, unlabelled, words_of
from agent_recall_rules.language.sentences import sentences

# A shorter sentence, such as "All tests pass.", is said in many sessions.
_FEWEST_WORDS = 4


def add_to(plan: ForgetPlan) -> None:
    phrases, project = Phrases(_said(plan)), layout.project_of(plan.record.path)
    is_an_exchange = layout.is_exchange(plan.record.path)
    for stored in plan.staying():
        record = plan.edited.get(stored.path, stored)
        repeats = layout.is_exchange(record.path) or (is_an_exchange and is_from_transcript(record))
        if repeats and not record.problem and project in (layout.GLOBAL, layout.project_of(record.path)):
            shorten(plan, record, phrases.cut_from(record.body))
    if is_an_exchange:
        plan.cut_from_rest = phrases.cut_from


def warn_open_sessions(store: Store, plan: ForgetPlan) -> None:
    withheld.note_forgotten(store.root, map(words_of, _said(plan)))


def _said(plan: ForgetPlan) -> list[str]:
    """The wordings by which what goes may have been said in a session."""
    found: list[str] = []
    for record, memory_id in plan.gone():
        text = text_of(record, memory_id)
        if kind_of(record) == KIND:
            text = "\n\n".join(line[2:] for line in text.split("\n") if line.startswith("> "))
        else:
            found += statements(record, memory_id)
        lines = (unlabelled(line) for line in text.replace(GUESS, "").split("\n") if not line.startswith("#"))
        said = (sentence for line in lines for sentence in sentences(line))
        found += [sentence for sentence in said if len(words_of(sentence)) >= _FEWEST_WORDS]
    return [phrase for phrase in dict.fromkeys(found) if len(words_of(phrase)) > 1]
