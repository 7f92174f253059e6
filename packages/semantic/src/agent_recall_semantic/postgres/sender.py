"""The process that a write leaves behind: it syncs once and ends."""

import os
import sys
import time
from contextlib import closing, suppress

from agent_recall_core.api import Store
from agent_recall_core.loop import record_failure
from agent_recall_semantic.postgres import settings, state
from agent_recall_semantic.postgres.errors import BusyError, UnreachableError
from agent_recall_semantic.postgres.sync import sync
from agent_recall_semantic.postgres.trigger import REQUEST, state_file

_GATHERING = 0.5
"""Seconds in which the rest of a burst of writes joins the first."""


def send(root: str) -> None:
    time.sleep(_GATHERING)
    request = state_file(root, REQUEST)
    # A request that comes during a long sync is served here, since its own sender gives up waiting.
    while os.path.exists(request):
        with closing(Store(root)) as store, state.lock(root):
            try:
                os.unlink(request)
            except FileNotFoundError:
                return
            if address := settings.saved_address(store):
                with suppress(UnreachableError):  # Being offline is no fault. The status shows it.
                    sync(store, address)


if __name__ == "__main__":
    try:
        send(sys.argv[1])
    except BusyError:
        pass
    except Exception as error:
        record_failure(sys.argv[1], "the Postgres sync", error)
