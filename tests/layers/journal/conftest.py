from datetime import datetime, timedelta

import pytest

from agent_recall_core import api


@pytest.fixture
def store(repo):
    opened = api.Store()
    yield opened
    opened.close()


@pytest.fixture
def shop(store):
    return api.Memory(store)


@pytest.fixture
def ago():
    return lambda days: (datetime.now().astimezone() - timedelta(days=days)).date().isoformat()


@pytest.fixture
def files(root):
    """The store's markdown, by path."""
    return lambda: {file.relative_to(root).as_posix(): file.read_bytes() for file in root.rglob("*.md")}
