"""After any mix of operations and hand edits, an index that is built anew answers as the live one does."""

import os
import shutil
import tempfile
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import HealthCheck, seed, settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from agent_recall_core import api, clock
from agent_recall_core.loop import HookEvent, respond

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "0"))
WORDS = ["cache", "queue", "walrus", "deploy", "postgres", "retry", "yarn", "数据库", "café"]
RULES = ["never use yarn", "always use yarn", "use pnpm, not npm", "never force push", "keep the cache warm"]
FOLDERS = [
    *("corrections", "insights", "notes", "projects/a/corrections", "projects/a/journal"),
    *("projects/a/palace/rooms/goals", "projects/b/palace/rooms/ops", "projects/b/palace/skills"),
]
HEADERS = [
    "",
    "id: mshared",
    "tags: [walrus]\ndate: 2020-02-02",
    "status: retracted",
    "kind: decision",
    "a: [",
]
texts = st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map(" ".join)
projects = st.sampled_from("ab")
picks = st.integers(0, 50)

OPERATIONS = {
    "note": lambda memory, text: api.remember(memory, text, "note"),
    "decision": lambda memory, text: api.remember(memory, text, "decision"),
    "insight": lambda memory, text: api.remember(memory, text, "insight"),
    "topic": lambda memory, text: api.palace_write(memory, "ops", f"{text} [[goals]]", "topic"),
    "save": lambda memory, text: api.session_end(memory, f"{text}\nDecision: {text}", [text], text),
    "digest": lambda memory, text: api.digest_store(memory, text, text),
    "skill": lambda memory, text: api.skill_write(memory, text, text, [text]),
    "state": lambda memory, text: api.journal_state(memory, "write", {"completed": [text]}),
    "start": api.session_start,
    "recall": api.recall,
    "archive": lambda memory, _: api.journal_archive(memory, 0),
    "rollup": lambda memory, _: api.awareness_rollup(memory),
    "join": lambda memory, _: api.projects_merge(memory, "b", "a"),
}
ON_A_MEMORY = {
    "forget": api.forget,
    "rate": lambda memory, found: api.feedback(memory, found, "cache queue"),
    "retract": api.corrections_retract,
    "promote": api.corrections_promote,
    "supersede": lambda memory, found: api.remember(memory, "walrus cache", supersedes=found),
}


def answers(store):
    store.index.refresh(force=True)
    found = []
    for project in "ab":
        memory = api.Memory(store, project)
        for query in ("cache queue walrus", "deploy postgres retry yarn npm", "数据库 café"):
            hits = api.recall(memory, query, 100).results
            found.append([(hit.id, hit.path, hit.title, hit.text, round(hit.score, 3)) for hit in hits])
        readings = (api.corrections_list, api.room_list, api.journal_list, api.digest_list)
        found += [asdict(read(memory)) for read in readings]
    found += [api.read_awareness(memory).text, asdict(api.status(memory)), store.index.problems()]
    return [*found, sorted(store.index._select("SELECT * FROM counts WHERE total > 0"))]


class Life(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.root = Path(tempfile.mkdtemp(dir=Path.home()))
        self.store = api.Store(self.root)

    def pick(self, number, pattern="*.md"):
        """One of the files, by age, since their names are random."""
        files = sorted(self.root.rglob(pattern), key=lambda path: (path.stat().st_ctime_ns, path))
        return files[number % len(files)] if files else None

    @initialize()
    def begin(self):
        api.correct(api.Memory(self.store, "a"), "never use yarn")
        api.session_end(api.Memory(self.store, "b"), "walrus\nDecision: cache queue", ["retry the deploy"])

    @rule(name=st.sampled_from(list(OPERATIONS)), project=projects, text=texts)
    def operate(self, name, project, text):
        with suppress(api.AgentRecallError):
            OPERATIONS[name](api.Memory(self.store, project), text)

    @rule(name=st.sampled_from(list(ON_A_MEMORY)), project=projects, number=picks)
    def operate_on_a_memory(self, name, project, number):
        known = self.store.index._select("SELECT id FROM passages ORDER BY kind, text")
        with suppress(api.AgentRecallError):
            ON_A_MEMORY[name](
                api.Memory(self.store, project), known[number % len(known)][0] if known else "m"
            )

    @rule(text=st.sampled_from(RULES), project=projects, everywhere=st.booleans())
    def correct(self, text, project, everywhere):
        with suppress(api.AgentRecallError):
            api.correct(api.Memory(self.store, project), text, everywhere=everywhere)

    @rule(
        kind=st.sampled_from(["prompt", "pre_tool", "post_tool"]), said=st.sampled_from(RULES), number=picks
    )
    def hook(self, kind, said, number):
        call = {"tool": "Bash", "arguments": {"command": "yarn add a"}}
        respond(HookEvent(kind, "claude-code", str(number), "", prompt=said, **call), str(self.root), "a")

    @rule(folder=st.sampled_from(FOLDERS), header=st.sampled_from(HEADERS), first=texts, second=texts)
    def drop_a_note(self, folder, header, first, second):
        file = self.root / folder / f"{first.split()[0]}.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        front = f"---\n{header}\n---\n" if header else ""
        file.write_text(f"{front}# {first}\n{second}\n# More\n{first}\n", encoding="utf-8")

    @rule(
        number=picks, how=st.sampled_from(["append", "swap", "halve", "garble", "delete"]), log=st.booleans()
    )
    def edit(self, number, how, log):
        if not (file := self.pick(number, "events/*.jsonl" if log else "*.md")):
            return
        data, status = file.read_bytes(), file.stat()
        if how == "delete":
            file.unlink()
            return
        changed = {
            "append": data + (data if log else b"\nwalrus deploy\n"),
            "swap": data.replace(b"cache", b"queue").replace(b"shown", b"rated"),  # Of the same size.
            "halve": data[: len(data) // 2],
            "garble": b"\xff" + data,
        }
        file.write_bytes(changed[how])
        os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))  # As some editors and `rsync` do.

    @rule(number=picks, folder=st.sampled_from(FOLDERS), how=st.sampled_from([shutil.move, shutil.copy2]))
    def move_or_copy(self, number, folder, how):
        file, target = self.pick(number), self.root / folder / f"moved-{number}.md"
        if file and file != target:
            target.parent.mkdir(parents=True, exist_ok=True)
            how(file, target)

    @rule(number=picks)
    def pull_events(self, number):
        """Another machine's log, with some of the same events."""
        if file := self.pick(number, "events/*.jsonl"):
            lines = file.read_bytes().splitlines(keepends=True)[::2]
            (file.parent / f"{clock.today()}--other.jsonl").write_bytes(b"".join(lines))

    @rule()
    def compare(self):
        live = answers(self.store)
        # In the same place, since answers hold paths. The live index is put back, to go on ageing.
        self.store.close()
        index, aside = self.root / ".index", self.root / ".aside"
        index.rename(aside)
        rebuilt = api.Store(self.root)
        try:
            assert answers(rebuilt) == live
        finally:
            rebuilt.close()
            shutil.rmtree(index)
            aside.rename(index)

    def teardown(self):
        try:
            self.compare()
        finally:
            self.store.close()
            shutil.rmtree(self.root)


@pytest.mark.parametrize(
    "histories", [pytest.param(4, marks=pytest.mark.slow), pytest.param(20, marks=pytest.mark.integration)]
)
def test_a_rebuilt_index_answers_as_the_live_one(histories):
    runs = settings(
        max_examples=EXAMPLES or histories,
        stateful_step_count=30,
        database=None,
        deadline=None,
        phases=["generate"],  # Ids are random, so a run cannot be shrunk by repeating it.
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Life if EXAMPLES else seed(1)(Life), settings=runs)
