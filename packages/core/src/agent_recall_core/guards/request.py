"""Tells whether a prompt explicitly asks for what a guard forbids."""

from agent_recall_core.guards.guard import Guard


def is_requested(guard: Guard, prompt: str) -> bool:
    commands = [text for check in guard.checks for text in check.get("command", ())]
    return any(prompt.lower().startswith(f"run {text}") for text in commands)
