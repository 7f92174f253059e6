"""One check of a guard, as it is stored."""

from typing import TypedDict


class Check(TypedDict, total=False):
    """Every key that is present must hold. Within a list, one entry is enough."""

    command: list[str]
    paths: list[str]
    access: list[str]
    text: list[str]
    code: list[str]
    imports: list[str]
    tool: list[str]
    arguments: dict[str, list[str]]
    branch: list[str]
    unless: list[str]
    requires: list[str]
    instead: list[str]
    message: list[str]
    within: list[str]
    reply: list[str]
    at: str
    changed: list[str]
    without_running: list[str]
    without_changing: list[str]
