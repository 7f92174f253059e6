"""Contract tests for plugin authors. Subclass one as `Test...`, say which plugin it is for, and run pytest.

They use pytest's `tmp_path` fixture and plain assertions, so that nothing here imports pytest.
"""

import sys

if pytest := sys.modules.get("pytest"):  # So that a failure shows the values.
    _MODULES = ("classifiers", "handlers", "importers", "rankers", "storage")
    pytest.register_assert_rewrite(*(f"{__name__}.{module}" for module in _MODULES))

from agent_recall_core.testing.classifiers import ClassifierContract, DetectorContract
from agent_recall_core.testing.handlers import HandlerContract
from agent_recall_core.testing.importers import ImporterContract
from agent_recall_core.testing.rankers import RankerContract
from agent_recall_core.testing.storage import StorageContract

__all__ = [
    "ClassifierContract",
    "DetectorContract",
    "HandlerContract",
    "ImporterContract",
    "RankerContract",
    "StorageContract",
]
