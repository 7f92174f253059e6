import posixpath
import re

import pytest


@pytest.fixture
def palace(root):
    return root / "projects" / "shop" / "palace"


@pytest.fixture
def dead_links(root, palace):
    """Lists the palace's links that Obsidian could not follow, with the root or the palace as its vault."""

    def check():
        dead = []
        for vault in (root, palace):
            present = {file.relative_to(vault).as_posix() for file in vault.rglob("*.md")}
            for file in palace.rglob("*.md"):
                folder = file.parent.relative_to(vault).as_posix()
                for target in re.findall(r"\[\[([^\]|#\\]+)", file.read_text(encoding="utf-8")):
                    if target.startswith("."):
                        found = posixpath.normpath(f"{folder}/{target}.md") in present
                    else:
                        found = any(f"/{path}".endswith(f"/{target}.md") for path in present)
                    dead += [] if found else [target]
        return dead

    return check
