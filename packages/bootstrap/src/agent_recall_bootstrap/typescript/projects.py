"""A TypeScript project's JSON files: corrections, policies, the alignment log and the day's state."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from agent_recall_bootstrap.lenient import day, mappings, text, texts, whole_number
from agent_recall_bootstrap.typescript import names_in
from agent_recall_bootstrap.typescript.entries import Entry, JsonFiles, drop, identifier, non_empty, wording
from agent_recall_core.plugins import Record

_LOG = "alignment-log.json"
_POLICIES = "palace/behavior-policies.json"
_COUNTS = {"shown": "retrieved_count", "heeded": "heeded_count", "recurred": "recurrence_count"}
# Their hook cuts a correction's text here, while the log may hold more of it.
_CUT_FROM = 80

Rules = dict[str, dict[str, Any]]
"""Their correction records, by path."""


def sources(root: str, project: str) -> list[str]:
    """The files that a project's entries are made from. Some may not exist."""
    # Older versions filed the corrections of "My App" under that name, and the rest under "My-App".
    names = names_in(f"{root}/projects")
    homes = [f"projects/{name}" for name in names if _home_of(name, names) == project]
    listed = [
        f"{home}/{folder}/{name}"
        for home in homes
        for folder, suffix in (("corrections", ".json"), ("journal", ".state.json"))
        for name in names_in(f"{root}/{home}/{folder}")
        if name.endswith(suffix) and not name.startswith("_")
    ]
    return [*listed, *(f"{home}/{name}" for home in homes for name in (_LOG, _POLICIES))]


def is_source(path: str) -> bool:
    is_correction = path.split("/")[2:-1] == ["corrections"]
    return is_correction or path.endswith((f"/{_LOG}", f"/{_POLICIES}", ".state.json"))


def entries(files: JsonFiles, project: str, paths: list[str]) -> Iterator[Entry]:
    home = f"projects/{project}"
    logs = [path for path in paths if path.endswith(_LOG)]
    rules = {path: files.read(path) for path in paths if path.split("/")[2] == "corrections"}
    rules = {path: rule for path, rule in rules.items() if _text_of(rule)}
    yield from _corrections(files, home, rules, logs)
    for path in paths:
        if path in logs:
            yield from _logged_corrections(files, home, path, rules)
        elif path.endswith(_POLICIES):
            yield from _policies(files, home, path)
        elif path.endswith(".state.json") and (state := files.read(path)):
            yield _state(files, path, state)
    files.read(f"{home}/digest/index.json")  # To report it, if it is damaged.
    yield from files.damaged(f"{home}/damaged")


def _home_of(name: str, names: list[str]) -> str:
    return hyphenated if " " in name and (hyphenated := name.replace(" ", "-")) in names else name


def _corrections(files: JsonFiles, home: str, rules: Rules, logs: list[str]) -> Iterator[Entry]:
    """One rule for each text. Older versions wrote a new file whenever it was said on another day."""
    alike: defaultdict[tuple[str, bool], Rules] = defaultdict(dict)
    for path, rule in rules.items():
        alike[wording(_text_of(rule)), rule.get("active") is False][path] = rule
    for (_, is_retracted), group in alike.items():
        path, first = next(iter(group.items()))
        meta = _rule_meta(path, first, list(group.values()))
        if is_retracted:
            when, why = text(first.get("retracted_at")), text(first.get("retract_reason"))
            meta |= {"status": "retracted", "history": [f"{when} retracted: {why}".strip(" :")]}
        # Only a correction is a ban. Their other kinds are hunches and facts.
        if (text(first.get("kind")) or "correction") != "correction":
            meta["guard"] = None
        name = path.rpartition("/")[2].removesuffix(".json")
        record = Record(f"{home}/corrections/{name}.md", _text_of(first), meta)
        yield Entry(record, list(group), partial(_remove_rule, files, group, logs))


def _rule_meta(path: str, first: dict[str, Any], all_of_them: list[dict[str, Any]]) -> dict[str, Any]:
    carried = {
        kind: sum(whole_number(rule.get(name)) for rule in all_of_them) for kind, name in _COUNTS.items()
    }
    carried["confirmed"] = sum(whole_number(rule.get("proof_count")) or 1 for rule in all_of_them) - 1
    return non_empty(
        id=identifier(path),
        created=day(first.get("date")) or day(path.rpartition("/")[2]),
        status="active",
        severity=min(texts([rule.get("severity") for rule in all_of_them]), default=""),
        failure_class=text(first.get("failure_class")),
        source="typescript",
        tags=texts(first.get("tags")),
        carried=non_empty(**carried),
        last_outcome=text(first.get("last_outcome")),
        original={name: value for name, value in first.items() if name not in ("rule", "context")},
    )


def _text_of(rule: dict[str, Any]) -> str:
    """Their `rule` is only the first sentence of `context`, and may be no more than "That's wrong"."""
    first, context = text(rule.get("rule")), text(rule.get("context"))
    return context if wording(first) in wording(context) else f"{first}\n\n{context}".strip()


def _is_text_of(rule: dict[str, Any], said: str) -> bool:
    held, said = wording(text(rule.get("context")) or text(rule.get("rule"))), wording(said)
    return held == said or (len(held) >= _CUT_FROM and said.startswith(held))


def _remove_rule(files: JsonFiles, group: Rules, logs: list[str]) -> None:
    for path in logs:
        logged = [
            said for check in mappings(files.read(path, list)) for said in texts(check.get("corrections"))
        ]
        for said in {said for said in logged for rule in group.values() if _is_text_of(rule, said)}:
            _remove_from_log(files, path, said)
    files.remove(*group)


def _logged_corrections(files: JsonFiles, home: str, path: str, rules: Rules) -> Iterator[Entry]:
    """Those that their gate refused or a later file overwrote. They never bound anyone, so they are notes."""
    checks = {
        said: check for check in mappings(files.read(path, list)) for said in texts(check.get("corrections"))
    }
    for said, check in checks.items():
        if not any(_is_text_of(rule, said) for rule in rules.values()):
            memory_id, goal = identifier(path, said), text(check.get("goal"))
            meta = non_empty(id=memory_id, kind="check", title=said[:80], date=day(check.get("date")))
            body = f"**Correction:** {said}" + (f"\n\n**Goal:** {goal}" if goal else "")
            record = Record(f"{home}/palace/rooms/alignment/correction--{memory_id}.md", body, meta)
            yield Entry(record, [path], partial(_remove_from_log, files, path, said))


def _remove_from_log(files: JsonFiles, path: str, said: str) -> None:
    def change(checks: list[Any]) -> None:
        for check in mappings(checks):
            if said in (corrections := texts(check.get("corrections"))):
                check["corrections"] = [other for other in corrections if other != said]
                if said[:_CUT_FROM] in text(check.get("delta")):
                    del check["delta"]

    files.edit(path, list, change)


def _policies(files: JsonFiles, home: str, path: str) -> Iterator[Entry]:
    for policy in mappings(files.read(path).get("rules")):
        when, action = text(policy.get("when")), text(policy.get("do"))
        memory_id = identifier(path, text(policy.get("id")), when, action)
        meta = non_empty(id=memory_id, created=text(policy.get("created")), name=text(policy.get("name")))
        # A guard could not tell whether the condition holds.
        meta |= {"status": "active", "source": "typescript", "guard": None}
        body = f"When {when}: {action}" if when else action
        record = Record(f"{home}/corrections/policy--{memory_id}.md", body, meta)
        if action:
            yield Entry(record, [path], partial(files.edit, path, dict, partial(_drop_policy, policy)))


def _drop_policy(policy: dict[str, Any], policies: dict[str, Any]) -> None:
    drop(policies.get("rules"), policy.__eq__)


def _state(files: JsonFiles, path: str, state: dict[str, Any]) -> Entry:
    date = day(path.rpartition("/")[2])
    meta = non_empty(
        id=identifier(path), created=text(state.get("timestamp")), date=date, kind="state", title="State"
    )
    data = {
        name: value
        for name, value in state.items()
        if name not in ("version", "date", "project", "timestamp")
    }
    block = text(json.dumps(data, indent=2, ensure_ascii=False))
    record = Record(f"{path.removesuffix('.json')}.md", f"```json\n{block}\n```", meta)
    return Entry(record, [path], partial(files.remove, path))
