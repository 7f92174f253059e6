"""Pieces of cues and of command patterns that several tables share."""

PR = "pr|pull request|mr|merge request"
PACKAGE = "dependency|package|library|crate|gem|third-party module"
RUN = "run|apply|execute|start|launch|trigger|kick off|fire off"
MAKE = "create|open|raise|submit|make|file|cut|new"
DELETE = "delete|remove|wipe|drop|destroy|nuke|purge|prune|clean up|cleanup|tear down|blow away"
CHANGE = "change|edit|touch|modify|alter|mess|fiddle|tweak|set|update|alone|hands off"
BYPASS = "skip|bypass|disable|turn off|ignore|circumvent|dodge|get around|work around|go around|sneak past"
SILENCE = "silence|suppress|disable|mute|ignore|shut up|turn off|hide|paper over|suppression"
HARDCODE = "hardcode|hard-code|hard code|inline|embed|literal|raw|paste|bake"

JS = "npm|pnpm|yarn|bun"
TASKS = f"{JS}|make|just|task"
SQL_CLIENTS = "psql|mysql|mariadb|sqlite3|sqlcmd|pgcli|mycli|duckdb|clickhouse-client|bq"
DATABASE_CLIENTS = f"{SQL_CLIENTS}|mongosh|mongo|redis-cli|pg_dump|pg_restore|mysqldump"
REMOTE_CLIENTS = (
    f"{DATABASE_CLIENTS}|ssh|scp|rsync|curl|wget|kubectl|helm|aws|gcloud|az|terraform|pulumi|fly|heroku|"
    "ansible-playbook|alembic|prisma|vercel"
)
FLUSH_REDIS = "redis-cli flushall|flushdb|FLUSHALL|FLUSHDB"
PUSH_TAGS = "git push --tags|--follow-tags; git push v*.*"
SKIP_SIGNING = "git --no-gpg-sign; git -c=commit.gpgsign=false"
SQL_WRITES = "insert into; update; delete from; drop table; truncate; alter table; create table"
# A message that a substitution or a variable supplies can't be judged.
CONVENTIONAL_MESSAGE = "$*|" + "|".join(
    f"{kind}{sign}*"
    for kind in ("feat", "fix", "chore", "docs", "refactor", "test", "ci", "build", "perf", "style", "revert")
    for sign in ":(!"
)

TS_FILES = "*.{ts,tsx,mts,vue,svelte}"
JS_FILES = "*.{js,jsx,mjs,ts,tsx,mts,vue,svelte}"
PY_FILES = "*.{py,pyi,ipynb}"
STYLED_FILES = "*.{css,scss,sass,less,html,jsx,tsx,vue,svelte}"
TEST_NAMES = "*.{test,spec}.*; test_*.py; *_test.*; *_spec.rb"
TEST_FILES = f"tests/; test/; __tests__/; spec/; e2e/; conftest.py; {TEST_NAMES}"
NOT_TEST_FILES = "!" + TEST_FILES.replace("; ", "; !")


def sql(statements: str) -> str:
    """The meaning of a row that is about SQL, sent from a shell or through an MCP tool."""
    return f"{SQL_CLIENTS} [text] {statements} [or] [tool] mcp__*sql*; mcp__*__*query* [text] {statements}"
