"""Counts the tokens that AgentRecall gives a model over the fifty-session story, and for a digest hit.

Every figure is the size of text that the product really produced. None says what an agent without a memory
would have spent.

The story has 30 sessions in English and 20 in Chinese, in 5 projects. Its notes are short, and its agent
never calls `recall`. Without `--tokenizer`, four characters or one Chinese character count as a token.
"""

import argparse
import asyncio
import json
import tempfile
from collections.abc import Callable
from pathlib import Path

from agent_recall_core.api import Memory, Store, fence
from agent_recall_core.text.tokens import estimate_tokens
from agent_recall_mcp.server import INSTRUCTIONS, build
from agent_recall_sdk import AgentRecall
from story import SCRIPT, Played, play

Counter = Callable[[str], int]


def counter(tokenizer: str | None) -> Counter:
    if not tokenizer:
        return estimate_tokens
    from tokenizers import Tokenizer

    compiled = Tokenizer.from_pretrained(tokenizer).compile()
    return lambda text: len(compiled.encode(text, add_special_tokens=False, truncation=None).ids)


def tool_list(root: Path) -> str:
    """What a client is told once in each session that has the MCP server."""
    tools = asyncio.run(build(Memory(Store(root), "shop")).list_tools())
    listed = [
        tool.model_dump(by_alias=True, include={"name", "description", "input_schema"}) for tool in tools
    ]
    return INSTRUCTIONS + json.dumps(listed, separators=(",", ":"))


def story_rows(played: list[Played], tools: str, count: Counter) -> dict[str, list[int]]:
    """For each row, its tokens in each session."""
    ours = {
        "Briefing at session start": [count(each.briefing) for each in played],
        "Beside the prompt": [count(each.beside_prompt) for each in played],
        "Answers to `remember` and `session_end`": [sum(map(count, each.answers)) for each in played],
        "MCP tool list and instructions": [count(tools)] * len(played),
    }
    return {
        **ours,
        "**All of the above**": [sum(column) for column in zip(*ours.values(), strict=True)],
        "Loading the project's notes and the global ones": [count(each.own_notes) for each in played],
        "Loading every project's notes": [count(each.all_notes) for each in played],
    }


def digest_rows(root: Path, count: Counter) -> dict[str, int]:
    digest = SCRIPT["digest"]
    with AgentRecall("shop", root) as memory:
        memory.digest_store(digest["title"], digest["content"], digest["scope"])
        found = memory.digest_recall(digest["query"])
        whole = memory.digest_read(found.digests[0].id)
    return {
        "The stored analysis": count(digest["content"]),
        "Answer to `recall`, with an excerpt": count(fence(found.card())),
        "Answer to `read`, with the whole text": count(fence(whole.card())),
    }


def report(scratch: Path, count: Counter) -> str:
    played, root = play(scratch), scratch / "store"
    lines = [
        "| Tokens | Session 10 | Session 25 | Session 50 | Largest | All 50 |",
        "|---|--:|--:|--:|--:|--:|",
    ]
    for label, sizes in story_rows(played, tool_list(root), count).items():
        figures = (sizes[9], sizes[24], sizes[49], max(sizes), sum(sizes))
        lines.append(f"| {label} | {' | '.join(f'{figure:,}' for figure in figures)} |")
    lines += ["", "| Digest hit | Tokens |", "|---|--:|"]
    lines += [f"| {label} | {size:,} |" for label, size in digest_rows(root, count).items()]
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--tokenizer",
        metavar="NAME",
        help="a Hugging Face model, which needs `tokenizers` 1.0 (default: the product's own estimate)",
    )
    count = counter(parser.parse_args().tokenizer)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        print(report(Path(scratch), count))


if __name__ == "__main__":
    main()
