"""Errors whose message is written for the user: it names the cause and the remedy."""


class AgentRecallError(Exception):
    """The base of every error that AgentRecall raises on purpose."""


class InputError(AgentRecallError, ValueError):
    """An argument is not acceptable. Nothing was written."""


class ConflictError(InputError):
    """A change was based on a version that is no longer current. Nothing was written."""


class NotFoundError(AgentRecallError, LookupError):
    """No memory has that id."""


class StoreError(AgentRecallError):
    """The store could not be read or written."""
