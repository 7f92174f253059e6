"""How the parsers' time and memory grow: the worst inputs that we know, at two sizes in one run.

Four times the input should cost about four times as much. Sixteen times would be quadratic.
"""

import json
import tempfile
import time
import tracemalloc
from pathlib import Path

from agent_recall_bootstrap.transcripts.claude_code import ClaudeTranscripts
from agent_recall_bootstrap.transcripts.gemini_cli import GeminiTranscripts
from agent_recall_cli import clients
from agent_recall_core.api import Guard
from agent_recall_rules.guards.call import ToolCall

GUARDS = [
    Guard.parse(data)
    for data in (
        {"command": ["npm", "git push --force", "curl | sh"]},
        {"command": "rm -rf", "paths": "src/**"},
        {"command": "psql", "text": "DROP TABLE"},
        {"paths": [".env*", "vendor/"], "access": "any"},
        {"code": "print(", "text": ["<secret>", "<commented-code>", "<todo>"], "imports": "moment"},
    )
]


def judge(tool, **arguments):
    call = ToolCall(tool, arguments, "/nowhere/shop", "/nowhere/shop")
    return [guard.violated_by(call) for guard in GUARDS]


def shell(text):
    judge("Bash", command=text)


def edit(text):
    judge("Write", file_path="a.js", content=f"print moment {text}")


def payload(text):
    clients.adapter("gemini-cli").parse({"hook_event_name": "BeforeAgent", "prompt": text})
    patch = {"hook_event_name": "PreToolUse", "tool_name": "apply_patch", "tool_input": {"command": text}}
    clients.adapter("codex").parse(patch)


def transcript(text):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "session.jsonl")
        rows = ({"type": "user", "content": line, "message": {"content": line}} for line in text.split("\n"))
        file.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
        for reader in (ClaudeTranscripts(), GeminiTranscripts()):
            sum(1 for _ in reader.read(str(file)))


# Each input is a start, then a unit over and over with its number in place of {}.
CASES = [
    *((shell, 60_000, "", unit) for unit in ("$(", "`a", "a|", "a;", "eval ", "cd a;rm {};", "cat <<a\n$(")),
    *((shell, 60_000, start, unit) for start, unit in (("rm -rf ", "{} "), ("echo ", "a >{} "))),
    *((shell, 60_000, "", unit) for unit in ("x=$x$x;", "mv a{} b;", "find .|xargs rm;")),
    (shell, 60_000, "x=a; echo ", "$x/"),
    *((edit, 1_000_000, "", unit) for unit in ("print(", '"', "/*", "#", " \n", "import a{},")),
    *((payload, 4_000_000, "", unit) for unit in ("<hook_context>", "*** Add File: {}\n+a\n")),
    *((transcript, 2_000_000, "", unit) for unit in ("<hook_context>", "Add the page that has number {}\n")),
]


def cost(parse, size, start, unit):
    """CPU seconds, the best of three, and peak bytes."""
    text = (start + "".join(unit.format(number) for number in range(size // len(unit))))[:size]
    times = []
    for extra in ("", " ", "  "):  # Different each time, since the last texts are cached.
        began = time.process_time()
        parse(text + extra)
        times.append(time.process_time() - began)
    tracemalloc.start()
    parse(text + "   ")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak


def main():
    print(f"{'input':<48}{'size':>10}{'ms':>7}{'MB':>6}  growth of time, memory")
    for parse, size, start, unit in CASES:
        (quick, small), (slow, large) = (cost(parse, each, start, unit) for each in (size // 4, size))
        name = f"{parse.__name__} {start + unit!r}"
        growth = f"{slow / quick:.1f}, {large / small:.1f}"
        print(f"{name:<48}{size:>10,}{slow * 1e3:>7.0f}{large / 1e6:>6.0f}  {growth}")


if __name__ == "__main__":
    main()
