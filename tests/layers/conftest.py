from datetime import datetime, timedelta

import pytest


@pytest.fixture
def ago():
    return lambda days: (datetime.now().astimezone() - timedelta(days=days)).date().isoformat()


@pytest.fixture
def files(contents):
    """The store's markdown, by path."""
    return lambda: {path: data for path, data in contents().items() if path.endswith(".md")}


@pytest.fixture
def everything(root):
    """Gives every name and every byte in the store."""

    def read():
        found = sorted(file for file in root.rglob("*") if file.is_file())
        return b"".join(str(file).encode() + file.read_bytes() for file in found).lower()

    return read


@pytest.fixture
def contents(root):
    """Every file of a store but the index, by path."""

    def read(top=root):
        found = {file.relative_to(top).as_posix(): file for file in top.rglob("*") if file.is_file()}
        return {path: file.read_bytes() for path, file in found.items() if not path.startswith(".index/")}

    return read
