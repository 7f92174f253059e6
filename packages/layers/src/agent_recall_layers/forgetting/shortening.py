"""What is left of a record once forgotten words are taken out: its text, its title and its file's name."""

import re

from agent_recall_core.api import ForgetPlan, Store
from agent_recall_core.index.passages import kind_of, memories, sections
from agent_recall_core.records import Record
from agent_recall_core.text.slug import slug
from agent_recall_core.text.wikilinks import title_for
from agent_recall_layers import relinking
from agent_recall_rules.forgetting.wordings import lines_of, statements, without_quoted_fields
from agent_recall_rules.language.quotes import Phrases, unlabelled, words_of

_NAMED_BY_US = re.compile(r"(?P<before>.*(?:/|--))(?P<slug>[^/]+)(?P<after>-m?[0-9a-f]{4,12}\.md)")


def shorten(plan: ForgetPlan, record: Record, body: str) -> None:
    """Give a record a text without the forgotten words. If nothing is left, it goes as a whole."""
    if body == record.body:
        return
    if changed := _with_body(record, body):
        plan.edited[record.path] = without_quoted_fields(changed, lines_of(plan))
    else:
        plan.edited.pop(record.path, None)
        plan.copies.append(record)


def rename_files(store: Store, plan: ForgetPlan) -> None:
    """Give each shortened record a new name if its old one holds the words."""
    renames: dict[str, str] = {}
    for old in plan.staying():
        if old.path in plan.edited and (wanted := _path_for(old, plan.edited[old.path])) != old.path:
            renames[old.path] = relinking.free_path(store, wanted, renames.values())
    relinking.relink(store, renames)
    for record in store.read_all(renames):
        store.save_as(record, renames[record.path])
        store.delete(record.path)


def still_holding_the_words(plan: ForgetPlan) -> list[str]:
    """The ids of the memories that keep them."""
    stated = Phrases(text for record, each in plan.gone() for text in statements(record, each))
    paths, holders = plan.paths, set()
    for stored in [plan.record, *plan.staying()]:
        record = plan.edited.get(stored.path, stored)
        if record.path not in paths and kind_of(record) != "rollup" and stated.occur_in(record.body):
            holders |= {each for each, section in memories(record) if stated.occur_in(section.text)}
    return sorted(holders - plan.ids)


def _with_body(record: Record, body: str) -> Record | None:
    """The record with a shorter text, and a title that says no more than that. None if nothing is left."""
    is_ours = bool(record.field("id"))
    body = (_without_emptied_headings(record.body, body) if is_ours else body).strip("\n")
    if not words_of(unlabelled(body)) and (is_ours or not record.meta):
        return None
    changed = record._replace(body=body)
    if is_ours and _has_lost_words(record.field("title"), record, changed):
        changed = changed.with_meta(title=_opening(changed))
    if record.field("source") == "transcript":  # Or resuming the session would write the words again.
        changed = changed.with_meta(source="write")
    return changed


def _path_for(old: Record, new: Record) -> str:
    """Where the shortened record belongs. We name a file after its first words."""
    name = _NAMED_BY_US.fullmatch(old.path)
    if not (name and old.field("id") and _has_lost_words(name["slug"], old, new)):
        return old.path
    return name["before"] + slug(_opening(new)) + name["after"]


def _without_emptied_headings(old: str, new: str) -> str:
    had_text = {section.heading for section in sections(old) if section.text}
    emptied = (section for section in sections(new) if not section.text and section.heading in had_text)
    dropped = {number for section in emptied for number in section.lines}
    return "\n".join(line for number, line in enumerate(new.split("\n")) if number not in dropped)


def _has_lost_words(name: str, old: Record, new: Record) -> bool:
    """Compared as parts of the text, since a name may end in half a word."""
    before, after = ("".join(words_of(record.body)) for record in (old, new))
    return any(word in before and word not in after for word in words_of(name))


def _opening(record: Record) -> str:
    return title_for(next((section.text for section in sections(record.body) if section.text), ""))
