import time

import pytest

from agent_recall_core import api


@pytest.fixture
def store(root):
    opened = api.Store(root)
    yield opened
    opened.close()


@pytest.fixture
def shop(store, repo):
    return api.Memory(store)


@pytest.fixture
def blog(store, home):
    """A second project in the same store."""
    return api.Memory(store, "blog", home)


@pytest.fixture
def travel(monkeypatch):
    """Moves this process's clock ahead by some days."""
    now, strftime = time.time, time.strftime

    def ahead(days):
        monkeypatch.setattr(time, "time", lambda: now() + days * 86_400)
        monkeypatch.setattr(
            time, "strftime", lambda form, at=None: strftime(form, at or time.localtime(time.time()))
        )

    return ahead
