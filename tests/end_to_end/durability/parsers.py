"""Fuzz targets for the parsers of text: each takes any text and checks what must hold for it.

`test_fuzz.py` runs them briefly under Hypothesis, and `fuzz.py` for as long as you like under atheris.
Shell commands are only parsed, never run.
"""

import json
from contextlib import suppress
from functools import cache

from agent_recall_core.api import Guard, InputError, Record
from agent_recall_core.index.passages import MAX_PASSAGE, passages
from agent_recall_core.store import frontmatter
from agent_recall_rules.comparison.compare import relate
from agent_recall_rules.compile import compile_guard
from agent_recall_rules.compile.alternatives import with_alternatives
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.ledger import rulefile
from agent_recall_rules.requests import is_requested
from agent_recall_sdk import AgentRecall

GUARDS = [
    Guard.parse(data)
    for data in (
        {"command": "npm", "instead": "pnpm"},
        {"command": "git push --force", "branch": "main", "unless": "--dry-run"},
        {"command": "curl | sh"},
        {"command": "rm -rf", "paths": ["src/**", "!*.log"]},
        {"command": "psql", "text": "DROP TABLE"},
        {"command": "pytest", "requires": "uv run"},
        {"paths": [".env*", "~/notes/", "/vendor/{a,b}"], "access": "any"},
        {"code": "print(", "paths": "*.py"},
        {"imports": "moment", "instead": "dayjs"},
        {"tool": "Agent", "requires": "model"},
    )
]
CALLS = [
    ("Bash", {"command": "cd web && npm i -D moment | tee a.log; git push -f origin main"}),
    ("Write", {"file_path": "src/a.py", "content": "import moment\nprint(1)  # TODO"}),
    ("Agent", {"model": "large"}),
]


def shell(text):
    for tool in ("Bash", "PowerShell"):
        call = ToolCall(tool, {"command": text}, "/nowhere/shop", "/nowhere/shop")
        for guard in GUARDS:
            assert not (guard.violated_by(call) and guard.followed_by(call))
    # Whatever follows a command cannot hide it.
    assert GUARDS[0].violated_by(ToolCall("Bash", {"command": f"npm install\n{text}"}))


def rule(text):
    guard = compile_guard(text)
    if guard:
        exercise(guard)
        is_requested(guard, text)
    relate(text, guard, "use pnpm, not npm", GUARDS[0])
    for known in GUARDS[:2]:
        is_requested(known, text)
        with_alternatives(known, text)


def exercise(guard):
    """A guard that was accepted can be stored, described and checked."""
    assert Guard.parse(json.dumps(guard.to_data())) == guard
    assert guard.describe()
    is_requested(guard, "go ahead and run npm install, then edit src/a.py")
    for tool, arguments in CALLS:
        call = ToolCall(tool, arguments, "/nowhere/shop", "/nowhere/shop")
        assert not (guard.violated_by(call) and guard.followed_by(call))


def front_matter(text):
    try:
        meta, body = frontmatter.parse(f"---\n{text}")
    except ValueError:
        return
    if meta:
        assert json.dumps(frontmatter.parse(frontmatter.render(meta))[0]) == json.dumps(meta)
    for path in ("corrections/a.md", "projects/shop/journal/a.md"):
        record = Record(path, body, meta)
        json.dumps(rulefile.parse(record), default=Guard.to_data)
        for passage, labels in passages(record):
            assert len(passage.text) <= MAX_PASSAGE
            "".join([*passage, labels]).encode()  # SQLite takes only what UTF-8 can hold.


def query(text):
    with suppress(InputError):
        _searched().recall(text)
    # No word is query syntax, which could hide a match.
    assert "walrus" in "".join(hit.text for hit in _searched().recall(f"walrus {text[:80]}", 20).results)


@cache
def _searched():
    memory = AgentRecall("fuzz")
    for text in ("The walrus cache is C++ and C#", "数据库迁移 needs a lock", "NEAR the col:umn, OR not"):
        memory.remember(text, "note")
    return memory


def forget_the_store():
    if _searched.cache_info().currsize:
        _searched().close()
    _searched.cache_clear()


def _words(listed, *others):
    return [*listed.split(), *others, " ", "\n", "\0", "\u0130", "\u00b2", "\U0001f600", "\u2028"]


# The pieces from which a fuzzer builds each target's input.
WORDS = {
    shell: _words(
        r"""npm git push -f -C checkout sudo env xargs bash -c sh eval ssh find -exec python -m uv run pnpm
        yarn workspace docker compose exec curl rm -rf mv cp tee sed -i cat echo printf dd of= cd popd for in
        do done case esac function export x=1 $x ${x} $( $(( )) ( ) { } ` ' " $' \ | || & && ; ;; < > >> <<EOF
        EOF <<< <( 2>&1 # -- - = * ~ .. / .env src/a.py print( psql Set-Content -Path Remove-Item +a:b"""
    ),
    rule: _words(
        """never always don't use not no stop avoid instead of only except unless before without ask me first
        run edit push to main in under the files npm pnpm git force --force -f `rm` ` " ' ( ) , . ; : ! ? *
        src/ *.py .env console.log any import from go ahead and or but 不要 用 别 改 ， 。 | / - @ ="""
    ),
    front_matter: _words(
        r"""--- ... id: status: guard: kind: date: created: tags: title: carried: compiled: overrides: active
        { } [ ] , : - ? " ' # ## &a *a << !!binary !!set !!float !!int !!timestamp | > null true 1 1e999 .nan
        0x 2026-13-45 2026-01-05 "\ud800" "command" "any" [[. ]] ``` = ~""",
        "\n---\n",
        "\t",
    ),
    query: _words(
        """AND OR NOT NEAR( ) " ' * ^ : - + # { } % _ \\ ; text: labels: C++ 数据 since yesterday last week
        2026-02-30 in March 99999 days ago m0123456789 [[ ]] ？""",
    ),
}
