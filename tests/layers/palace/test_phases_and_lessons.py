import pytest

from agent_recall_core import api


def test_phases_follow_each_other(shop):
    api.pipeline_open(shop, "原型", "Prove it\n## Synthesis\nis still the goal")
    with pytest.raises(api.InputError, match="原型"):
        api.pipeline_open(shop, "Beta", "Find users")
    assert api.pipeline_current(shop).phase.synthesis == ""

    opened = api.pipeline_open(shop, "Beta", "Find users", "It works")
    assert opened.closed_previous.goal == "Prove it\n## Synthesis\nis still the goal"
    api.pipeline_close(shop, "Churn", "Interviews", "Sell to teams", "pivoted", ["2026-01-02"])

    phases = api.pipeline_list(shop).phases
    assert [(phase.order, phase.status, phase.synthesis) for phase in phases] == [
        (1, "closed", "It works"),
        (2, "closed", "[pivot] Sell to teams"),
    ]
    assert api.pipeline_current(shop).phase is None
    assert "Churn" in api.pipeline_show(shop, 1).card()
    assert "Churn" not in api.pipeline_list(shop).card()
    assert api.recall(shop, "interviews").results[0].id == phases[1].id


def test_closing_without_a_phase_writes_nothing(shop, root):
    with pytest.raises(api.InputError, match="pipeline open"):
        api.pipeline_close(shop, "a", "b", "c")
    assert not root.exists()


def test_lessons_are_read_by_category_query_and_project(shop):
    api.knowledge_write(
        shop, "CI Build", "Stale cache", "Old wheels", "Key lacks\n- **Fix:** x", "Hash the lock"
    )
    api.remember(shop, "Fixed the login loop by clearing cookies")
    api.knowledge_write(api.Memory(shop.store, "blog"), "ci build", "Slow", "Minutes", "No cache", "Add one")

    [lesson] = api.knowledge_read(shop, "ci build").lessons
    assert (lesson.root_cause, lesson.fix) == ("Key lacks\n- **Fix:** x", "Hash the lock")
    assert len(api.knowledge_read(shop).lessons) == 2
    assert api.knowledge_read(shop, project="empty").lessons == []
    assert [each.category for each in api.knowledge_read(shop, query="cookies").lessons] == [""]
    assert len(api.knowledge_read(shop, query="cache", all_projects=True).lessons) == 2
    assert "Hash the lock" in api.recall(shop, "old wheels").results[0].text
