"""`setup postgres`. Listing the commands imports this module, so it leaves psycopg to the work itself."""

from typing import Annotated

from agent_recall_core.api import InputError, Memory, Result


def setup(
    memory: Memory,
    url: Annotated[str, "The connection string, or `-` to read it from standard input."] = "",
    migrate: Annotated[bool, "Create the tables."] = False,
    backfill: Annotated[bool, "Send everything now."] = False,
    status: Annotated[bool, "Change nothing, and show the machines and what is waiting."] = False,
    drop: Annotated[str, "Remove from the mirror all that the machine of this name has sent."] = "",
    off: Annotated[bool, "Stop mirroring, and remove the saved connection string."] = False,
) -> Result:
    """Mirror every project in Postgres with pgvector, so that your machines recall each other's memories.

    Without `--url`, it takes $AGENT_RECALL_POSTGRES_URL, else the connection string that was saved.
    """
    from agent_recall_semantic.postgres import setup as administration

    store, drop = memory.store, drop.strip()
    if status and (url or migrate or backfill or drop or off):
        raise InputError("--status changes nothing, so it goes with no other option.")
    if off and (url or migrate or backfill):
        raise InputError("--off goes with no other option but --drop.")
    if status:
        return administration.report(store)
    if off:
        return administration.switch_off(store, drop=drop)
    return administration.switch_on(store, url, migrate=migrate, backfill=backfill, drop=drop)
