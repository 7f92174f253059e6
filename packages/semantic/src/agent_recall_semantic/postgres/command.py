"""`setup postgres`. Listing the commands imports this module, so it leaves psycopg to the work itself."""

from typing import Annotated

from agent_recall_core.api import Memory, Result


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

    request = administration.Request(url, migrate, backfill, drop.strip(), off)
    return (
        administration.report(memory.store, request) if status else administration.run(memory.store, request)
    )
