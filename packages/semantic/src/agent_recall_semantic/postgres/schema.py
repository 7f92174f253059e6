"""Creates the tables, and checks that they are the ones that this version knows."""

from importlib.resources import files

from psycopg import errors, sql

from agent_recall_semantic.postgres.connection import (
    WRONG_ROLE,
    Cursor,
    MirrorError,
    NotMigratedError,
    Server,
)

VERSION = 1
_SCHEMA = "agent_recall"
_SUPABASE_API_ROLES = ["anon", "authenticated", "service_role"]


def migrate(server: Server) -> bool:
    """True if the tables are new. Either way they are then closed to all but their owner."""
    with server.writing() as cursor:
        is_new = not _tables(cursor)
        if is_new:
            _create(cursor)
        check(cursor)
        _protect(cursor)
    return is_new


def check(cursor: Cursor) -> None:
    if "version" not in _tables(cursor):
        raise NotMigratedError
    rows = cursor.execute("SELECT number FROM agent_recall.version").fetchall()
    if not rows:
        raise MirrorError(f"Row-level security hides the mirror from this role. {WRONG_ROLE}")
    if rows[0][0] > VERSION:
        raise MirrorError("The mirror's tables are from a newer AgentRecall. Upgrade it on this machine.")


def _tables(cursor: Cursor) -> list[str]:
    cursor.execute("SELECT tablename FROM pg_tables WHERE schemaname = %s", [_SCHEMA])
    return [name for (name,) in cursor]


def _create(cursor: Cursor) -> None:
    try:
        _add_pgvector(cursor)
        cursor.execute(files(__package__).joinpath("schema.sql").read_bytes())
    except errors.InsufficientPrivilege as error:
        raise MirrorError(
            f"The server refused: {error.diag.message_primary}. Have an administrator run "
            "`CREATE EXTENSION IF NOT EXISTS vector` and grant this role CREATE on the database."
        ) from None


def _add_pgvector(cursor: Cursor) -> None:
    if not cursor.execute("SELECT FROM pg_available_extensions WHERE name = 'vector'").rowcount:
        raise MirrorError("The server lacks the pgvector extension. Install it there, and migrate again.")
    is_supabase = cursor.execute("SELECT FROM pg_namespace WHERE nspname = 'extensions'").rowcount
    cursor.execute(
        f"CREATE EXTENSION IF NOT EXISTS vector SCHEMA {'extensions' if is_supabase else 'public'}"
    )
    cursor.execute(
        "SELECT set_config('search_path', extnamespace::regnamespace::text, true) "
        "FROM pg_extension WHERE extname = 'vector'"
    )


def _protect(cursor: Cursor) -> None:
    """Row-level security with no policy: even a role that is granted a table sees none of its rows."""
    for table in _tables(cursor):
        name = sql.Identifier(_SCHEMA, table)
        cursor.execute(sql.SQL("ALTER TABLE {} ENABLE ROW LEVEL SECURITY").format(name))
    cursor.execute(
        "SELECT rolname FROM pg_roles WHERE rolname = ANY(%s) AND rolname != current_user",
        [_SUPABASE_API_ROLES],
    )
    roles = sql.SQL(", ").join([sql.SQL("PUBLIC"), *(sql.Identifier(role) for (role,) in cursor)])
    for objects in ("SCHEMA", "ALL TABLES IN SCHEMA", "ALL SEQUENCES IN SCHEMA"):
        revoke = sql.SQL("REVOKE ALL ON {} {} FROM {}")
        cursor.execute(revoke.format(sql.SQL(objects), sql.Identifier(_SCHEMA), roles))
