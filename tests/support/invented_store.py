"""Invents a store with some months of work in it, for the War Room's tests and its screenshot."""

import json
import random
from contextlib import closing
from datetime import UTC, datetime, timedelta

from agent_recall_core import api
from agent_recall_rules.ledger import stop_log

# Project, words, age in days, and the sessions in which it was heeded, prevented and recurred.
RULES = [
    ("shop", "Use pnpm, not npm", 88, 41, 7, 1),
    ("", "Never run `git push --force`", 90, 24, 4, 0),
    ("shop", "Never edit src/generated/", 62, 17, 5, 2),
    ("billing-api", "Don't add `print(` calls", 70, 26, 3, 0),
    ("billing-api", "Keep commit subjects under 60 characters", 55, 0, 0, 4),
    ("billing-api", "Ask me before you run `terraform apply`", 16, 2, 1, 0),
    ("docs-site", "Write headings in sentence case", 5, 0, 0, 0),
]
CANDIDATES = [
    (
        "shop",
        "don't run `prisma db push`",
        "wait, don't run `prisma db push` here, it dropped a column before",
    ),
    ("billing-api", "use httpx instead of requests", "hm, use httpx instead of requests for this one"),
    ("docs-site", "Shorter intros, please", "Shorter intros, please. Nobody reads the first paragraph"),
]
SESSIONS = [
    ("docs-site", "Moved the guides to the new theme.", "Redirect the old /v1 links", None),
    ("shop", "Guest checkout works end to end behind a flag.", "Add Apple Pay to the payment step", None),
    (
        "billing-api",
        "Invoices are now created idempotently.",
        "Backfill invoice numbers for March",
        "Waiting for sandbox keys from the tax provider",
    ),
]
PHASES = [
    ("shop", "Catalogue", "Browse and search products", "Search belongs in Postgres until it hurts"),
    ("shop", "Cart", "A cart that survives a login", "Merge carts on the server, never in the browser"),
    ("shop", "Checkout", "Pay as a guest in under a minute", None),
    ("billing-api", "Ledger", "Double-entry books", "Store money as integer cents"),
    ("billing-api", "Tax", "Charge VAT by the customer's country", None),
]
# Room, topic, text and links.
NOTES = [
    ("goals", "conversion", "Checkout in under a minute", []),
    ("goals", "speed", "Product pages load in one second", []),
    ("architecture", "api", "One GraphQL gateway for all clients", []),
    ("architecture", "carts", "Carts live in Redis for 30 days", ["goals/conversion"]),
    ("architecture", "outbox", "Orders leave through an outbox table", []),
    ("architecture", "images", "Images are resized at the edge", ["goals/speed"]),
    ("architecture", "search", "Search runs on Postgres full text", ["goals/speed"]),
    ("decisions", "graphql", "We chose GraphQL over REST", ["architecture/api"]),
    ("decisions", "guests", "Guests can pay without an account", ["goals/conversion", "architecture/carts"]),
    ("decisions", "money", "Prices are integer cents", []),
    ("decisions", "flags", "Every launch goes behind a flag", []),
    ("knowledge", "webhooks", "Fixed double orders from retried webhooks", ["architecture/outbox"]),
    ("knowledge", "rounding", "Fixed totals that were a cent off", ["decisions/money"]),
    ("knowledge", "batching", "Fixed N+1 queries in the gateway", ["architecture/api", "goals/speed"]),
    ("knowledge", "safari", "Fixed lost carts in private Safari tabs", ["architecture/carts"]),
    ("blockers", "apple-pay", "Apple Pay needs a verified domain", ["decisions/guests"]),
]
INSIGHTS = [
    ("Make every webhook handler idempotent", "Retries doubled orders, and later invoices.", ["webhooks"], 5),
    ("Reproduce a bug in a test before fixing it", "Two fixes without one came undone.", ["debugging"], 3),
    ("Rehearse migrations on a copy of production", "An index locked a table for minutes.", ["schema"], 2),
    ("Screenshots in guides go stale first", "", ["writing"], 1),
]
COMMANDS = ["pnpm test", "git diff", "pnpm build", "pnpm lint"] * 9 + [
    "prisma db push",
    "prisma db push --accept-data-loss",
]


def stamp(days_ago):
    return (datetime.now(UTC) - timedelta(days_ago)).strftime("%Y-%m-%dT%H:%M:%S.000Z")


def add_rule(memory, words, days_ago=0, status="active", quote=None, everywhere=False):
    """Returns its id."""
    rule = api.correct(memory, words, everywhere=everywhere, evidence=quote)
    record = memory.store.storage.read(memory.store.index.paths_of(rule.id)[0])
    memory.store.save(record.with_meta(created=stamp(days_ago), status=status))
    return rule.id


def verdict(kind, rule_id, days_ago, session):
    return api.Event.of(kind, rule_id, session=session)._replace(at=stamp(days_ago))


def fill(root):
    chance = random.Random(7)
    with closing(api.Store(root)) as store:
        projects = {name: api.Memory(store, name) for name, *_ in SESSIONS}
        _fill_rules(projects, chance)
        _fill_journals(projects, chance)
        _log_a_stop(projects["shop"])
        for name, phase, goal, synthesis in PHASES:
            api.pipeline_open(projects[name], phase, goal)
            if synthesis:
                api.pipeline_close(projects[name], "The edge cases", "With tests", synthesis)
        for room, topic, text, links in NOTES:
            api.palace_write(projects["shop"], room, text, topic, links)
        for title, evidence, when, times in INSIGHTS:
            for memory in chance.choices(list(projects.values()), k=times):
                api.awareness_update(memory, [api.Insight(title, evidence, when)])


def write_transcript(home, cwd):
    """A past session of Claude Code in a folder, for the guards to be tried on."""
    rows = [
        {
            "type": "assistant",
            "uuid": f"turn-{number}",
            "cwd": str(cwd),
            "timestamp": stamp(45 - number),
            "message": {
                "role": "assistant",
                "content": [
                    {"type": "tool_use", "id": f"call-{number}", "name": "Bash", "input": {"command": line}}
                ],
            },
        }
        for number, line in enumerate(COMMANDS)
    ]
    file = home / ".claude" / "projects" / "past" / "session.jsonl"
    file.parent.mkdir(parents=True)
    file.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


def _fill_rules(projects, chance):
    for name, words, age, *totals in RULES:
        memory = projects[name or "shop"]
        rule_id = add_rule(memory, words, age, everywhere=not name)
        for kind, total in zip(("heeded", "prevented", "recurred"), totals, strict=True):
            for number in range(total):
                days_ago = chance.uniform(0, age) if number else age / 9
                memory.store.log(
                    [verdict(each, rule_id, days_ago, f"{kind}-{number}") for each in (kind, "shown")]
                )
    for age, (name, words, quote) in enumerate(CANDIDATES):
        add_rule(projects[name], words, age * 3, "candidate", quote)


def _log_a_stop(memory):
    [rule] = api.corrections_list(memory, "pnpm").corrections
    stop = {"stop": "one", "rule": rule.id, "at": stamp(0.02), "project": "shop", "client": "claude-code"}
    stop_log.append(memory.store.root, [stop | {"call": "npm install stripe", "outcome": "prevented"}])


def _fill_journals(projects, chance):
    for name, summary, next_step, blocker in SESSIONS:
        memory = projects[name]
        for number in range(40):
            at = stamp(1 + chance.triangular(0, 300, 0))
            text = f"Worked on {chance.choice(['tests', 'the build', 'error messages', 'a slow query'])}."
            meta = {"id": f"{name}-{number}", "created": at}
            memory.store.save(api.Record(f"projects/{name}/journal/{at[:10]}--{number}.md", text, meta))
            memory.store.log([api.Event.of("started", "sessions", name)._replace(at=at)])
        api.session_end(memory, summary, [], next_step, blockers=blocker)


def fill_with(text, memory):
    """Puts one text wherever a page shows a user's words."""
    add_rule(memory, f"Never run `rm` {text}", quote=text)
    add_rule(memory, f"Perhaps {text}", status="candidate", quote=f"You said {text}")
    api.session_end(memory, text, [api.Insight(text, text, [text])], text, blockers=text)
    api.pipeline_open(memory, text[:80], text)
    api.room_create(memory, "odd", description=text)
    api.palace_write(memory, "odd", text, tags=[text])
    memory.store.save(api.Record("dreams/2026-01-05.md", f"## Learned\n- {text}", {"kind": "rollup"}))
    memory.store.save(api.Record("projects/shop/odd.md", "An odd id", {"id": f'a/b?"><i>&#{text[:8]}'}))
