"""What can go wrong with the mirror. No message holds the password."""

from agent_recall_core.api import AgentRecallError


class MirrorError(AgentRecallError):
    """The server refused something."""


class UnreachableError(MirrorError):
    """There is no connection, or it broke."""


class NotMigratedError(MirrorError):
    def __init__(self) -> None:
        super().__init__("The server has no AgentRecall tables. Run `agent-recall setup postgres --migrate`.")
