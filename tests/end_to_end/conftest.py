import pytest


@pytest.fixture(autouse=True)
def real_processes(monkeypatch):
    """Here every program starts as it does for a user."""
    monkeypatch.setenv("REAL_PROCESSES", "1")
