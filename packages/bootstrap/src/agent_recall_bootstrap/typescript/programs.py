"""Recognises the command lines that start the TypeScript version's hooks and its MCP server."""

import re
from collections.abc import Sequence

# A hook that also runs something else is the user's own script.
_HOOK = re.compile(
    r"[^;&|]*(?:agent-?recall[^;&|]*|(?<![\w-])ar['\"]?) hook-(?:start|correction|ambient|pretool|save|end)\b"
    r"(?:[^;&|]|>&|&>)*(?:\|\| *(?:true|exit 0)|&)? *",
    re.IGNORECASE,
)
_SERVER = re.compile(
    r"(?:.*/\.?bin/|.*/npm/)?agent-recall-mcp(?:@.*|\.cmd)?"
    r"|.*(?:agent-recall-mcp|agent-?recall[^/]*/packages/mcp-server)/.*\.[cm]?js",
    re.IGNORECASE,
)


def is_typescript_hook(words: Sequence[str]) -> bool:
    return bool(_HOOK.fullmatch(" ".join(words).replace("\\", "/")))


def may_be_typescript_server(words: Sequence[str]) -> bool:
    """Our own server's program has the same name, so the caller has to rule that out."""
    return any(_SERVER.fullmatch(word.replace("\\", "/")) for word in words)
