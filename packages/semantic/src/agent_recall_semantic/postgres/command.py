"""`setup postgres`. Listing the commands imports this module, so it leaves psycopg to the work itself."""

from agent_recall_core.api import Memory, Result


def setup(
    memory: Memory,
    url: str = "",
    migrate: bool = False,
    backfill: bool = False,
    status: bool = False,
    drop: str = "",
    off: bool = False,
) -> Result:
    """Mirror this store in Postgres with pgvector, so that your machines recall each other's memories.

    * `--url` is the connection string, or `-` to read it from standard input.
      Default: $AGENT_RECALL_POSTGRES_URL, else the one that was saved.
    * `--migrate` creates the tables, and `--backfill` sends everything now.
    * `--status` changes nothing, and shows the machines and what is waiting.
    * `--drop MACHINE` removes from the mirror all that another machine has sent.
    * `--off` stops mirroring, and removes the saved connection string.
    """
    from agent_recall_semantic.postgres import administration

    request = administration.Request(url, migrate, backfill, drop.strip(), off)
    return (
        administration.report(memory.store, request) if status else administration.run(memory.store, request)
    )
