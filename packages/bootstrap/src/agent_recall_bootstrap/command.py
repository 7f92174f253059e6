"""The `bootstrap` command."""

from agent_recall_core import api


def bootstrap(
    memory: api.Memory, import_: bool = False, dry_run: bool = False, source: str = ""
) -> api.Bootstrapped:
    """Find CLAUDE.md files in the home folder's usual places; --import saves them.

    --source adds folders to look in, separated by commas. Without --import, or with --dry-run, nothing is
    written.
    """
    return api.bootstrap(memory, filter(None, source.split(",")), save=import_ and not dry_run)
