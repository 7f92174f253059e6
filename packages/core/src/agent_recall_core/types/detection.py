"""What the detector is told, and what it answers."""

from typing import NamedTuple


class PromptContext(NamedTuple):
    """What happened just before the user typed."""

    interrupted: bool = False
    """The user just interrupted the agent."""
    rejected_tool: bool = False
    """The text is feedback typed while rejecting a tool call."""
    last_action: str = ""
    """The agent's last tool call as one line, such as "npm install" or "Edit src/app.py"."""


class Detection(NamedTuple):
    """What may be a standing rule in a prompt."""

    rule: str
    """The words that state it, as the user typed them. An item of a list may have its lead-in before it."""
    confidence: float
    """From 0 to 1."""
    clear: bool
    """Whether it is unmistakable, and so becomes an active rule and not a candidate."""
    everywhere: bool = False
    """Whether the user said that it holds in all their projects."""
