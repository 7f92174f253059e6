"""The settings of the property tests."""

import os

from hypothesis import HealthCheck, settings


def seeded(examples):
    """The same examples on each run: all of them with ALL_EXAMPLES=1, as in `nox -s slow`, else a third."""
    return settings(
        max_examples=examples if os.environ.get("ALL_EXAMPLES") else examples // 3,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
