"""The process that a write leaves behind: it syncs once and ends."""

import os
import sys
import time
from contextlib import closing, suppress

from agent_recall_core.api import Store
from agent_recall_core.loop import record_failure
from agent_recall_semantic.postgres import state, state_file
from agent_recall_semantic.postgres.address import saved_address
from agent_recall_semantic.postgres.connection import UnreachableError
from agent_recall_semantic.postgres.sync import sync
from agent_recall_semantic.postgres.trigger import REQUEST, touch

_GATHERING = 0.5
"""Seconds in which the rest of a burst of writes joins the first."""


def send(root: str) -> None:
    time.sleep(_GATHERING)
    if not os.path.exists(state_file(root, REQUEST)):  # It has been served, or the store is gone.
        return
    # Renewing the request shows that this sender is alive, so that no second one joins the wait.
    with closing(Store(root)) as store, state.lock(root, lambda: touch(state_file(root, REQUEST))):
        state.remove(root, REQUEST)
        if address := saved_address(store):
            with suppress(UnreachableError):  # Being offline is no fault. The status shows it.
                sync(store, address)


if __name__ == "__main__":
    try:
        send(sys.argv[1])
    except Exception as error:
        record_failure(sys.argv[1], "the Postgres sync", error)
