from datetime import datetime, timedelta

import pytest


@pytest.fixture
def ago():
    return lambda days: (datetime.now().astimezone() - timedelta(days=days)).date().isoformat()


@pytest.fixture
def files(root):
    """The store's markdown, by path."""
    return lambda: {file.relative_to(root).as_posix(): file.read_bytes() for file in root.rglob("*.md")}
