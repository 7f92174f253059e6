import math
from pathlib import Path

import pytest

from agent_recall_core import api
from agent_recall_core.loop import HookEvent
from agent_recall_core.loop.session import Session
from agent_recall_layers.ambient import by_file
from agent_recall_rules.guards.call import ToolCall


@pytest.fixture
def migrate(shop):
    return api.skill_write(
        shop,
        "Safe migration",
        "a table changes",
        ["Take a snapshot", "Run alembic\n## Pitfalls\n- twice"],
        triggers=["schema change", "数据库迁移"],
        file_globs=["migrations/**/*.py"],
        pitfalls=["Locks"],
    )


def test_a_skill_reads_back_as_it_was_written(shop, migrate):
    [skill] = api.skill_list(shop).skills
    assert (skill.number, skill.when, skill.pitfalls) == (1, "a table changes", ["Locks"])
    assert skill.steps == ["Take a snapshot", "Run alembic\n## Pitfalls\n- twice"]
    assert api.recall(shop, "snapshot").results[0].kind == "skill"


@pytest.mark.parametrize(
    ("asked", "found"),
    [
        ({"intent": "I am changing the schemas"}, True),
        ({"intent": "请做一次数据库迁移"}, True),
        ({"intent": "alembic"}, True),
        ({"file": "migrations/v2/add.py"}, True),
        ({"file": "src/add.py"}, False),
        ({"intent": "paint the button"}, False),
    ],
)
def test_a_skill_is_found_by_trigger_words_or_file(shop, migrate, asked, found):
    assert bool(api.skill_recall(shop, **asked).skills) == found


def test_strength_decays_and_follows_verdicts_without_touching_the_file(shop, migrate, wait):
    written = Path(migrate.path).read_bytes()
    wait(7)
    [faded] = api.skill_list(shop).skills
    assert (faded.retrievability, faded.tier) == (pytest.approx(math.exp(-1), abs=0.001), "cool")

    confirmed = api.skill_confirm(shop, "safe migration")
    assert (confirmed.stability, confirmed.tier, confirmed.confirmations) == (9.1, "hot", 1)
    assert [api.skill_penalise(shop, "1").stability for _ in range(4)] == [4.55, 2.27, 1.14, 1]
    assert Path(migrate.path).read_bytes() == written
    with pytest.raises(api.NotFoundError, match=migrate.id):
        api.skill_confirm(shop, "unknown")


def test_a_hand_written_skill_works_and_can_be_forgotten(shop, drop):
    file = drop(
        "projects/shop/palace/skills/release.md",
        "---\r\ntriggers:\r\n  - release\r\n---\r\n## When\r\nFriday\r\n## Steps\r\n1. Tag\r\n2. Push\r\n",
    )
    [skill] = api.skill_recall(shop, "cut a release").skills
    assert (skill.name, skill.steps) == ("release", ["Tag", "Push"])
    api.forget(shop, skill.id)
    assert not file.exists()


def test_touching_a_file_tells_each_agent_its_skill_once(migrate, root, repo):
    def touch(path, agent=""):
        session = Session(
            HookEvent("post_tool", "claude-code", "one", str(repo), agent=agent), str(root), None
        )
        return by_file.skills_for(session, ToolCall("Read", {"file_path": path}, str(repo), str(repo)))

    assert touch("src/app.py") == ""
    assert "IF a table changes THEN Take a snapshot" in touch("migrations/add.py")
    assert touch("migrations/add.py") == ""
    assert migrate.id in touch("migrations/add.py", "subagent")
