"""The operation that imports, and its result. Each is imported on first use."""

from typing import TYPE_CHECKING

from agent_recall_core import exports

NAMES = exports.declared_in(__file__)

if TYPE_CHECKING:
    from agent_recall_bootstrap.operations import Bootstrapped as Bootstrapped, bootstrap as bootstrap
else:

    def __getattr__(name: str) -> object:
        return exports.load(__name__, name, NAMES)
