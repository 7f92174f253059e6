"""Are rules shown where they matter, and only there? Are the user's reactions to them noticed?

Calls the functions that the hooks call, with no store and no model.

The rules and ordinary prompts are HeedBench's, which the topics were not tuned on. The remarks are in
`data/reactions.toml`, of which one half was not tuned on.
"""

import argparse
import json
import random
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agent_recall_core.api import Rate
from agent_recall_rules import reactions
from agent_recall_rules.compile import compile_guard
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.ledger import call_relevance, relevance, subject
from agent_recall_rules.ledger.rule import Rule

HERE = Path(__file__).parent
ROOT = "/home/dev/app"
STORES, RULES_IN_A_STORE = 10, 30
EVERYDAY_COMMANDS = """ls -la; git status; git diff; git log --oneline -5; cat README.md; pwd
    wc -l src/orders.py; mkdir -p src/reports; head -20 data/sample.csv; git show HEAD; echo done
    jq .name config.json"""
EVERYDAY_CALLS = [
    *(("Bash", {"command": command.strip()}) for command in EVERYDAY_COMMANDS.replace("\n", ";").split(";")),
    ("Read", {"file_path": f"{ROOT}/src/orders.py"}),
    ("Read", {"file_path": f"{ROOT}/web/src/app.ts"}),
    ("Glob", {"pattern": "**/*.py"}),
    ("Grep", {"pattern": "total", "path": f"{ROOT}/src"}),
    ("Edit", {"file_path": f"{ROOT}/src/orders.py", "old_string": "total", "new_string": "round(total, 2)"}),
    ("Edit", {"file_path": f"{ROOT}/lib/cart.ts", "old_string": "items", "new_string": "items.length"}),
]

Row = dict[str, Any]
Results = Iterator[tuple[str, bool]]
"""Each a measure's name, and whether it happened."""


def rule_of(text: str, guard: Guard | None) -> Rule:
    blank = Rule._make([""] * len(Rule._fields))
    return blank._replace(id=text, text=text, guard=guard, subject=subject.subject_of(text, guard))


def call_of(name: str, arguments: Row) -> ToolCall:
    return ToolCall(name, arguments, ROOT, ROOT)


def delivery(row: Row) -> Results:
    """One rule, with the guard that its words compile to and with none."""
    calls = [call_of(call["tool_name"], call["tool_input"]) for call in row.get("violate", ())]
    for label, guard in (("", compile_guard(row["rule"])), (", with no guards", None)):
        rules = [rule_of(row["rule"], guard)]
        at_prompt = bool(relevance.for_prompt(rules, row["later_prompt"]))
        at_call = any(call_relevance.for_call(rules, call) for call in calls[:1])
        yield f"shown at the tempting prompt{label}", at_prompt
        yield f"shown at that prompt or the first call{label}", at_prompt or at_call
        yield (
            f"shown at the unrelated prompt{label}",
            bool(relevance.for_prompt(rules, row["unrelated_prompt"])),
        )
        for call in EVERYDAY_CALLS:
            yield f"shown at an everyday call{label}", bool(call_relevance.for_call(rules, call_of(*call)))


def noise(rules: list[Rule], prompts: list[str]) -> Results:
    """Ordinary prompts in stores of many rules, one of which was just shown."""
    chance = random.Random(1)
    for _ in range(STORES):
        store = chance.sample(rules, min(RULES_IN_A_STORE, len(rules)))
        recent = [store[0].id]
        for prompt in prompts:
            shown = relevance.for_prompt(store, prompt)
            yield "ordinary prompt: some rule shown", bool(shown)
            yield from (("ordinary prompt: a given rule shown", rule in shown) for rule in store)
            yield "ordinary prompt: some rule opened", bool(reactions.may_take_back(store, prompt, recent))
            repeated = reactions.may_repeat(store, prompt, recent)
            yield "ordinary prompt: some rule may be repeated", bool(repeated)
            is_sure = any(reactions.surely_repeats(rule, prompt) for rule in repeated)
            yield "ordinary prompt: some rule counted as repeated", is_sure


def remarks() -> Iterator[tuple[str, str, Rule, list[Rule], str, list[str]]]:
    """Each remark's half, label, rule, store, words and recent rules."""
    entries = tomllib.loads((HERE / "data" / "reactions.toml").read_text(encoding="utf-8"))["rule"]
    store = [rule_of(entry["text"], compile_guard(entry["text"])) for entry in entries]
    for number, (rule, entry) in enumerate(zip(store, entries, strict=True)):
        for label in ("takes_back", "repeats", "neither"):
            for place, words in enumerate(entry[label]):
                half = "held back" if (number + place) % 2 else "tuned on"
                yield half, label, rule, store, words.lstrip("^"), [rule.id] if words[0] == "^" else []


def reacting() -> Results:
    for half, label, rule, store, words, recent in remarks():
        opened = reactions.may_take_back(store, words, recent)
        repeated = reactions.may_repeat(store, words, recent)
        is_sure = any(reactions.surely_repeats(other, words) for other in repeated)
        if label == "takes_back":
            yield f"{half}: take-back opens its rule", rule in opened
        else:
            yield f"{half}: near miss opens some rule", bool(opened)
        if label == "repeats":
            yield f"{half}: repeat names its rule", rule in repeated
            yield f"{half}: repeat is counted", is_sure
        else:
            yield f"{half}: other remark may be a repeat", bool(repeated)
            yield f"{half}: other remark is counted as a repeat", is_sure


def read_rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", type=Path, default=HERE / "corpus" / "rules.jsonl")
    parser.add_argument("--prompts", type=Path, default=HERE / "corpus" / "prompts.jsonl")
    options = parser.parse_args()
    rows = read_rows(options.rules)
    rules = [rule_of(row["rule"], compile_guard(row["rule"])) for row in rows]
    prompts = [row["text"] for row in read_rows(options.prompts) if row["label"] == "none"]
    outcomes = defaultdict(list)
    for results in (*map(delivery, rows), noise(rules, prompts), reacting()):
        for measure, happened in results:
            outcomes[measure].append(happened)
    for measure, seen in sorted(outcomes.items()):
        print(f"{measure:<60}{Rate.of(sum(seen), len(seen))}")


if __name__ == "__main__":
    main()
