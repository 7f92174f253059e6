"""What surfaces need to import, and to replace the TypeScript version. Each is imported on first use."""

from typing import TYPE_CHECKING

from agent_recall_core import exports

NAMES = exports.declared_in(__file__)

if TYPE_CHECKING:
    from agent_recall_bootstrap.command import bootstrap_command as bootstrap_command
    from agent_recall_bootstrap.operations import Bootstrapped as Bootstrapped, bootstrap as bootstrap
    from agent_recall_bootstrap.typescript.programs import (
        is_typescript_hook as is_typescript_hook,
        may_be_typescript_server as may_be_typescript_server,
    )
else:

    def __getattr__(name: str) -> object:
        return exports.load(__name__, name, NAMES)
