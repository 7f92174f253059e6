"""Tells which offers are new, and saves them."""

from collections.abc import Mapping

from agent_recall_bootstrap.intake.history import History, imported, rule_id
from agent_recall_bootstrap.intake.offers import Offer, guard_of
from agent_recall_core import clock, projects
from agent_recall_core.index.passages import derived_id, record_id, status_of
from agent_recall_core.memory import Memory, Store
from agent_recall_core.records import Record
from agent_recall_core.store import layout
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.slug import slug
from agent_recall_layers.exchanges import folder
from agent_recall_layers.exchanges.past import was_seen_by_hooks
from agent_recall_layers.journal import files
from agent_recall_layers.journal.files import journal_folder
from agent_recall_rules import settings
from agent_recall_rules.api import Guard
from agent_recall_rules.handlers.withheld import Forgotten
from agent_recall_rules.ledger import clashes, rule_folder, rulefile, writer
from agent_recall_rules.ledger.rule import INSTRUCTIONS, Rule


class Intake:
    """One run's view of the store. A scan must write no index, so states are read from the files."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._history = History(store.storage)
        self._offered: set[tuple[str, ...]] = set()
        self._is_indexed = False
        self._new_rules: set[str] = set()
        self._files: dict[str, list[Record]] = {}
        self._rules: dict[str, list[Rule]] = {}

    def state_of(self, offer: Offer) -> str:
        """`new`, `known`, or `dismissed` if the user has forgotten or retracted it."""
        ids = {offer.id, *(rule_id(offer.place.slug, text) for text in offer.wordings)}
        if not ids.isdisjoint(self._history.forgotten):
            return "dismissed"
        if offer.finding.kind == "rule":
            return self._state_of_rule(offer, ids)
        if offer.finding.kind == "note":
            # By text, since worktrees, clones and links offer one file under several names.
            is_known = (offer.place.slug, offer.digest) in self._history.texts
            self._history.texts.add((offer.place.slug, offer.digest))
            return "known" if is_known else "new"
        if offer.finding.kind == "session":
            return self._state_of_session(offer)
        # Until they are claimed, unrelated repositories of one name differ only in their claims.
        key = (offer.id, *offer.place.claims[:1])
        is_known = key in self._offered or offer.id in self._history.digests or self._project_has_one(offer)
        self._offered.add(key)
        return "known" if is_known else "new"

    def save(self, offer: Offer) -> str:
        """Save a new offer and return its path; or "" if what the store holds must stay as it is."""
        store, owner = self._store, Memory(self._store, offer.place)
        if not self._is_indexed:  # A note may have been renamed since the last look.
            store.index.refresh(force=True)
            self._is_indexed = True
        with owner.writing():
            holders = store.index.paths_of(offer.id)
            old = next(filter(None, map(store.storage.read, holders)), None)
            if offer.finding.kind == "note":
                path = self._save_note(offer, old)
            elif offer.finding.kind == "session":
                path = self._save_session(owner, offer)
            else:
                path = "" if old else self._create(owner, offer)
            store.log([imported(offer.id, owner.project, offer.digest)])
        return path

    def guard_if_waiting(self, offer: Offer) -> Guard | None:
        """After `state_of` a rule: its guard, if it is new or still a candidate in these words."""
        if offer.id not in self._new_rules:
            saved = [rule for rule in self._rules_of(offer.place.slug) if rule.id == offer.id]
            if not saved or saved[0].status != "candidate" or saved[0].text != offer.finding.text:
                return None
            if saved[0].guard or saved[0].reviewed:
                return saved[0].guard
        return rulefile.compile_from(offer.finding.text, self._store)

    def is_saved(self, offer: Offer) -> bool:
        return offer.id in self._new_rules or any(
            rule.id == offer.id for rule in self._rules_of(offer.place.slug)
        )

    def _state_of_rule(self, offer: Offer, ids: set[str]) -> str:
        text = offer.finding.text
        if rule_id(layout.GLOBAL, text) in self._history.forgotten:
            return "dismissed"
        scopes = (offer.place.slug, layout.GLOBAL)
        # Reading a rule's words is slow, and its id settles most cases.
        records = [record for scope in scopes for record in self._rule_files(scope)]
        statuses = [status_of(record) for record in records if record_id(record) in ids]
        if records and not statuses:
            rules = [rule for scope in scopes for rule in self._rules_of(scope)]
            same = [rule for rule in rules if rule.id in ids] or clashes.related(
                rules, text, guard_of(text), "same"
            )
            statuses = [rule.status for rule in same]
        if statuses:
            return "known" if {"active", "candidate"}.intersection(statuses) else "dismissed"
        is_known = not ids.isdisjoint(self._history.digests)
        self._history.digests.update(dict.fromkeys(ids, ""))
        if not is_known:
            self._new_rules.add(offer.id)
        return "known" if is_known else "new"

    def _state_of_session(self, offer: Offer) -> str:
        root, project, finding = self._store.root, offer.place.slug, offer.finding
        if not settings.load(root, project).keeps_exchanges:
            return "dismissed"
        is_known = offer.id in self._history.digests or was_seen_by_hooks(
            root, project, finding.key, finding.date
        )
        return "known" if is_known else "new"

    def _save_session(self, owner: Memory, offer: Offer) -> str:
        root, finding = self._store.root, offer.finding
        text = Forgotten(root).cut_from(finding.text, since=finding.date)
        folder.tell_git(root, owner.project, is_shared=settings.of(owner).exchanges == "shared")
        path = folder.path_for(owner.project, finding.key, finding.date)
        return self._store.save(Record(path, text, {})).path if text else ""

    def _rules_of(self, project: str) -> list[Rule]:
        if project not in self._rules:
            self._rules[project] = [rulefile.parse(record) for record in self._rule_files(project)]
        return self._rules[project]

    def _rule_files(self, project: str) -> list[Record]:
        if project not in self._files:
            records = map(self._store.storage.read, self._records_in(rule_folder(project)))
            self._files[project] = [record for record in records if record]
        return self._files[project]

    def _project_has_one(self, offer: Offer) -> bool:
        if offer.finding.kind == "journal":
            return bool(self._records_in(journal_folder(offer.place.slug)))
        identity = self._store.storage.read(layout.identity(offer.place.slug))
        return bool(identity and (identity.body or identity.problem))

    def _records_in(self, folder: str) -> list[str]:
        return list(filter(layout.is_record, self._store.storage.scan(folder)))

    def _save_note(self, offer: Offer, old: Record | None) -> str:
        finding = offer.finding
        meta = {**_origin(offer), "title": one_line(finding.title, 120), "digest": offer.digest}
        if old:
            if derived_id(old.body) != old.field("digest"):  # The user has edited it.
                return ""
            return self._store.save(old._replace(body=finding.text).with_meta(**meta)).path
        if offer.id in self._history.digests:  # Its file was deleted by hand.
            return ""
        room = layout.room(offer.place.slug, projects.slug_of(finding.room))
        path = f"{room}/{slug(finding.title)}-{offer.id[-8:]}.md"
        return self._store.save(Record(path, finding.text, {"kind": "note", **meta})).path

    def _create(self, owner: Memory, offer: Offer) -> str:
        finding = offer.finding
        if finding.kind == "journal":
            return files.write(
                memory=owner,
                save_type="bootstrap",
                topic=finding.title,
                body=finding.text,
                meta=_origin(offer),
            ).path
        if finding.kind == "identity":
            return self._store.save(Record(layout.identity(owner.project), finding.text, _origin(offer))).path
        statement = writer.Statement(
            finding.text, INSTRUCTIONS if offer.is_instruction else "import", clear=False
        )
        more: dict[str, object] = {"id": offer.id, "found_in": finding.source}
        if finding.times > 1:
            more["carried"] = {"confirmed": finding.times - 1}
        guard = rulefile.compile_from(finding.text, self._store)
        return writer.create(self._store, owner.project, statement, guard, **more).path


def _origin(offer: Offer) -> Mapping[str, object]:
    return {"id": offer.id, "date": offer.finding.date or clock.today(), "source": offer.finding.source}
