"""The two clients. They have the same methods, each of which is one of core's operations."""

from collections.abc import Callable, Coroutine
from typing import Any, Self

from agent_recall_core import api
from agent_recall_sdk._binding import Client, blocking, threaded
from agent_recall_sdk._parts import AsyncGraph, AsyncPalace, Graph, Palace
from agent_recall_sdk._tools import in_thread, tools_of


def _read_awareness(memory: api.Memory) -> str:
    """The awareness document: the strongest insights of all projects, in 200 lines at most."""
    return api.read_awareness(memory).text


class AgentRecall(Client):
    """A project's memory."""

    # Sessions and memories
    session_start = blocking(api.session_start)
    remember = blocking(api.remember)
    recall = blocking(api.recall)
    feedback = blocking(api.feedback)
    check = blocking(api.check)
    session_end = blocking(api.session_end)
    forget = blocking(api.forget)
    supersede = blocking(api.supersede)
    sessions = blocking(api.sessions)
    saveall = blocking(api.saveall)

    # Journal
    capture = blocking(api.journal_capture)
    journal_write = blocking(api.journal_write)
    journal_read = blocking(api.journal_read)
    journal_list = blocking(api.journal_list)
    journal_search = blocking(api.journal_search)
    journal_merge = blocking(api.journal_merge)
    cold_start = blocking(api.journal_cold_start)
    state = blocking(api.journal_state)
    archive = blocking(api.journal_archive)
    rollup = blocking(api.journal_rollup)

    # Palace
    palace_write = blocking(api.palace_write)
    palace_read = blocking(api.palace_read)
    palace_search = blocking(api.palace_search)
    walk = blocking(api.palace_walk)
    lint = blocking(api.palace_lint)
    knowledge_write = blocking(api.knowledge_write)
    knowledge_read = blocking(api.knowledge_read)

    # Skills and phases
    skill_write = blocking(api.skill_write)
    skill_recall = blocking(api.skill_recall)
    skill_list = blocking(api.skill_list)
    skill_confirm = blocking(api.skill_confirm)
    skill_penalise = blocking(api.skill_penalise)
    pipeline_open = blocking(api.pipeline_open)
    pipeline_close = blocking(api.pipeline_close)
    pipeline_list = blocking(api.pipeline_list)
    pipeline_current = blocking(api.pipeline_current)
    pipeline_show = blocking(api.pipeline_show)

    # Awareness and alignment
    awareness_update = blocking(api.awareness_update)
    awareness_rollup = blocking(api.awareness_rollup)
    read_awareness = blocking(_read_awareness)
    read_awareness_state = blocking(api.read_awareness_state)
    recall_insight = blocking(api.recall_insight)
    alignment_check = blocking(api.alignment_check)
    nudge = blocking(api.nudge)
    synthesize = blocking(api.context_synthesize)

    # Digests
    digest_store = blocking(api.digest_store)
    digest_recall = blocking(api.digest_recall)
    digest_read = blocking(api.digest_read)
    digest_list = blocking(api.digest_list)
    digest_invalidate = blocking(api.digest_invalidate)

    # Rules
    correct = blocking(api.correct)
    corrections_list = blocking(api.corrections_list)
    corrections_show = blocking(api.corrections_show)
    corrections_confirm = blocking(api.corrections_confirm)
    corrections_retract = blocking(api.corrections_retract)
    corrections_edit = blocking(api.corrections_edit)
    corrections_promote = blocking(api.corrections_promote)
    corrections_export = blocking(api.corrections_export)
    corrections_import = blocking(api.corrections_import)
    corrections_sync = blocking(api.corrections_sync)
    corrections_replay = blocking(api.corrections_replay)
    corrections_confirm_many = blocking(api.corrections_confirm_many)
    corrections_retract_many = blocking(api.corrections_retract_many)
    corrections_log = blocking(api.corrections_log)
    corrections_unsettled = blocking(api.corrections_unsettled)
    undo = blocking(api.undo)
    pause = blocking(api.pause)
    check_action = blocking(api.check_action)
    stats = blocking(api.stats)
    reflect = blocking(api.reflect)
    predict_loo = blocking(api.predict_loo)

    # Projects and upkeep
    status = blocking(api.status)
    project_status = blocking(api.project_status)
    project_pick = blocking(api.project_pick)
    projects = blocking(api.journal_projects)
    projects_rename = blocking(api.projects_rename)
    projects_merge = blocking(api.projects_merge)
    projects_link = blocking(api.projects_link)
    projects_separate = blocking(api.projects_separate)
    settle = blocking(api.settle)
    bootstrap = blocking(api.bootstrap)
    dream = blocking(api.dream)
    dream_reports = blocking(api.dream_reports)
    doctor = blocking(api.doctor)
    config = blocking(api.config)

    @property
    def palace(self) -> Palace:
        return Palace(self._memory)

    @property
    def graph(self) -> Graph:
        return Graph(self._memory)

    def tools(self) -> list[Callable[..., str]]:
        """The five default MCP tools as plain typed functions, for an agent framework."""
        return tools_of(self._memory)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncAgentRecall(Client):
    """A project's memory for asyncio. Each call runs in a worker thread."""

    # Sessions and memories
    session_start = threaded(api.session_start)
    remember = threaded(api.remember)
    recall = threaded(api.recall)
    feedback = threaded(api.feedback)
    check = threaded(api.check)
    session_end = threaded(api.session_end)
    forget = threaded(api.forget)
    supersede = threaded(api.supersede)
    sessions = threaded(api.sessions)
    saveall = threaded(api.saveall)

    # Journal
    capture = threaded(api.journal_capture)
    journal_write = threaded(api.journal_write)
    journal_read = threaded(api.journal_read)
    journal_list = threaded(api.journal_list)
    journal_search = threaded(api.journal_search)
    journal_merge = threaded(api.journal_merge)
    cold_start = threaded(api.journal_cold_start)
    state = threaded(api.journal_state)
    archive = threaded(api.journal_archive)
    rollup = threaded(api.journal_rollup)

    # Palace
    palace_write = threaded(api.palace_write)
    palace_read = threaded(api.palace_read)
    palace_search = threaded(api.palace_search)
    walk = threaded(api.palace_walk)
    lint = threaded(api.palace_lint)
    knowledge_write = threaded(api.knowledge_write)
    knowledge_read = threaded(api.knowledge_read)

    # Skills and phases
    skill_write = threaded(api.skill_write)
    skill_recall = threaded(api.skill_recall)
    skill_list = threaded(api.skill_list)
    skill_confirm = threaded(api.skill_confirm)
    skill_penalise = threaded(api.skill_penalise)
    pipeline_open = threaded(api.pipeline_open)
    pipeline_close = threaded(api.pipeline_close)
    pipeline_list = threaded(api.pipeline_list)
    pipeline_current = threaded(api.pipeline_current)
    pipeline_show = threaded(api.pipeline_show)

    # Awareness and alignment
    awareness_update = threaded(api.awareness_update)
    awareness_rollup = threaded(api.awareness_rollup)
    read_awareness = threaded(_read_awareness)
    read_awareness_state = threaded(api.read_awareness_state)
    recall_insight = threaded(api.recall_insight)
    alignment_check = threaded(api.alignment_check)
    nudge = threaded(api.nudge)
    synthesize = threaded(api.context_synthesize)

    # Digests
    digest_store = threaded(api.digest_store)
    digest_recall = threaded(api.digest_recall)
    digest_read = threaded(api.digest_read)
    digest_list = threaded(api.digest_list)
    digest_invalidate = threaded(api.digest_invalidate)

    # Rules
    correct = threaded(api.correct)
    corrections_list = threaded(api.corrections_list)
    corrections_show = threaded(api.corrections_show)
    corrections_confirm = threaded(api.corrections_confirm)
    corrections_retract = threaded(api.corrections_retract)
    corrections_edit = threaded(api.corrections_edit)
    corrections_promote = threaded(api.corrections_promote)
    corrections_export = threaded(api.corrections_export)
    corrections_import = threaded(api.corrections_import)
    corrections_sync = threaded(api.corrections_sync)
    corrections_replay = threaded(api.corrections_replay)
    corrections_confirm_many = threaded(api.corrections_confirm_many)
    corrections_retract_many = threaded(api.corrections_retract_many)
    corrections_log = threaded(api.corrections_log)
    corrections_unsettled = threaded(api.corrections_unsettled)
    undo = threaded(api.undo)
    pause = threaded(api.pause)
    check_action = threaded(api.check_action)
    stats = threaded(api.stats)
    reflect = threaded(api.reflect)
    predict_loo = threaded(api.predict_loo)

    # Projects and upkeep
    status = threaded(api.status)
    project_status = threaded(api.project_status)
    project_pick = threaded(api.project_pick)
    projects = threaded(api.journal_projects)
    projects_rename = threaded(api.projects_rename)
    projects_merge = threaded(api.projects_merge)
    projects_link = threaded(api.projects_link)
    projects_separate = threaded(api.projects_separate)
    settle = threaded(api.settle)
    bootstrap = threaded(api.bootstrap)
    dream = threaded(api.dream)
    dream_reports = threaded(api.dream_reports)
    doctor = threaded(api.doctor)
    config = threaded(api.config)

    @property
    def palace(self) -> AsyncPalace:
        return AsyncPalace(self._memory)

    @property
    def graph(self) -> AsyncGraph:
        return AsyncGraph(self._memory)

    def tools(self) -> list[Callable[..., Coroutine[Any, Any, str]]]:
        """The five default MCP tools as plain typed functions, for an agent framework."""
        return [in_thread(tool) for tool in tools_of(self._memory)]

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.close()
