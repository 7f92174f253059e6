"""The two clients. They have the same methods, each of which is one of core's operations."""

from collections.abc import Callable, Coroutine
from typing import Any, Self

from agent_recall_bootstrap import api as bootstrap_api
from agent_recall_core import api
from agent_recall_layers import api as layers_api
from agent_recall_rules import api as rules_api
from agent_recall_sdk._binding import Client, blocking, threaded
from agent_recall_sdk._parts import AsyncGraph, AsyncPalace, Graph, Palace
from agent_recall_sdk._tools import in_thread, tools_of


def _read_awareness(memory: api.Memory) -> str:
    """The awareness document: the strongest insights of all projects, in 200 lines at most."""
    return layers_api.read_awareness(memory).text


class AgentRecall(Client):
    """A project's memory."""

    # Sessions and memories
    session_start = blocking(api.session_start)
    remember = blocking(api.remember)
    recall = blocking(api.recall)
    feedback = blocking(api.feedback)
    check = blocking(layers_api.check)
    session_end = blocking(layers_api.session_end)
    forget = blocking(api.forget)
    supersede = blocking(layers_api.supersede)
    sessions = blocking(layers_api.sessions)
    saveall = blocking(layers_api.saveall)

    # Journal
    capture = blocking(layers_api.journal_capture)
    journal_write = blocking(layers_api.journal_write)
    journal_read = blocking(layers_api.journal_read)
    journal_list = blocking(layers_api.journal_list)
    journal_search = blocking(layers_api.journal_search)
    journal_merge = blocking(layers_api.journal_merge)
    cold_start = blocking(layers_api.journal_cold_start)
    state = blocking(layers_api.journal_state)
    archive = blocking(layers_api.journal_archive)
    rollup = blocking(layers_api.journal_rollup)

    # Palace
    palace_write = blocking(layers_api.palace_write)
    palace_read = blocking(layers_api.palace_read)
    palace_search = blocking(layers_api.palace_search)
    walk = blocking(layers_api.palace_walk)
    lint = blocking(layers_api.palace_lint)
    knowledge_write = blocking(layers_api.knowledge_write)
    knowledge_read = blocking(layers_api.knowledge_read)

    # Skills and phases
    skill_write = blocking(layers_api.skill_write)
    skill_recall = blocking(layers_api.skill_recall)
    skill_list = blocking(layers_api.skill_list)
    skill_confirm = blocking(layers_api.skill_confirm)
    skill_penalise = blocking(layers_api.skill_penalise)
    pipeline_open = blocking(layers_api.pipeline_open)
    pipeline_close = blocking(layers_api.pipeline_close)
    pipeline_list = blocking(layers_api.pipeline_list)
    pipeline_current = blocking(layers_api.pipeline_current)
    pipeline_show = blocking(layers_api.pipeline_show)

    # Awareness and alignment
    awareness_update = blocking(layers_api.awareness_update)
    awareness_rollup = blocking(layers_api.awareness_rollup)
    read_awareness = blocking(_read_awareness)
    read_awareness_state = blocking(layers_api.read_awareness_state)
    recall_insight = blocking(layers_api.recall_insight)
    alignment_check = blocking(layers_api.alignment_check)
    nudge = blocking(layers_api.nudge)
    synthesize = blocking(layers_api.context_synthesize)

    # Digests
    digest_store = blocking(layers_api.digest_store)
    digest_recall = blocking(layers_api.digest_recall)
    digest_read = blocking(layers_api.digest_read)
    digest_list = blocking(layers_api.digest_list)
    digest_invalidate = blocking(layers_api.digest_invalidate)

    # Rules
    correct = blocking(rules_api.correct)
    corrections_list = blocking(rules_api.corrections_list)
    corrections_show = blocking(rules_api.corrections_show)
    corrections_confirm = blocking(rules_api.corrections_confirm)
    corrections_retract = blocking(rules_api.corrections_retract)
    corrections_edit = blocking(rules_api.corrections_edit)
    corrections_promote = blocking(rules_api.corrections_promote)
    corrections_export = blocking(rules_api.corrections_export)
    corrections_import = blocking(rules_api.corrections_import)
    corrections_sync = blocking(rules_api.corrections_sync)
    corrections_replay = blocking(rules_api.corrections_replay)
    corrections_confirm_many = blocking(rules_api.corrections_confirm_many)
    corrections_retract_many = blocking(rules_api.corrections_retract_many)
    corrections_log = blocking(rules_api.corrections_log)
    corrections_unsettled = blocking(rules_api.corrections_unsettled)
    undo = blocking(rules_api.undo)
    pause = blocking(rules_api.pause)
    check_action = blocking(rules_api.check_action)
    stats = blocking(rules_api.stats)
    reflect = blocking(rules_api.reflect)
    predict_loo = blocking(rules_api.predict_loo)

    # Projects and upkeep
    status = blocking(layers_api.status)
    project_status = blocking(layers_api.project_status)
    project_pick = blocking(layers_api.project_pick)
    projects = blocking(api.journal_projects)
    projects_rename = blocking(api.projects_rename)
    projects_merge = blocking(api.projects_merge)
    projects_link = blocking(api.projects_link)
    projects_separate = blocking(api.projects_separate)
    settle = blocking(layers_api.settle)
    bootstrap = blocking(bootstrap_api.bootstrap)
    dream = blocking(layers_api.dream)
    dream_reports = blocking(layers_api.dream_reports)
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
    check = threaded(layers_api.check)
    session_end = threaded(layers_api.session_end)
    forget = threaded(api.forget)
    supersede = threaded(layers_api.supersede)
    sessions = threaded(layers_api.sessions)
    saveall = threaded(layers_api.saveall)

    # Journal
    capture = threaded(layers_api.journal_capture)
    journal_write = threaded(layers_api.journal_write)
    journal_read = threaded(layers_api.journal_read)
    journal_list = threaded(layers_api.journal_list)
    journal_search = threaded(layers_api.journal_search)
    journal_merge = threaded(layers_api.journal_merge)
    cold_start = threaded(layers_api.journal_cold_start)
    state = threaded(layers_api.journal_state)
    archive = threaded(layers_api.journal_archive)
    rollup = threaded(layers_api.journal_rollup)

    # Palace
    palace_write = threaded(layers_api.palace_write)
    palace_read = threaded(layers_api.palace_read)
    palace_search = threaded(layers_api.palace_search)
    walk = threaded(layers_api.palace_walk)
    lint = threaded(layers_api.palace_lint)
    knowledge_write = threaded(layers_api.knowledge_write)
    knowledge_read = threaded(layers_api.knowledge_read)

    # Skills and phases
    skill_write = threaded(layers_api.skill_write)
    skill_recall = threaded(layers_api.skill_recall)
    skill_list = threaded(layers_api.skill_list)
    skill_confirm = threaded(layers_api.skill_confirm)
    skill_penalise = threaded(layers_api.skill_penalise)
    pipeline_open = threaded(layers_api.pipeline_open)
    pipeline_close = threaded(layers_api.pipeline_close)
    pipeline_list = threaded(layers_api.pipeline_list)
    pipeline_current = threaded(layers_api.pipeline_current)
    pipeline_show = threaded(layers_api.pipeline_show)

    # Awareness and alignment
    awareness_update = threaded(layers_api.awareness_update)
    awareness_rollup = threaded(layers_api.awareness_rollup)
    read_awareness = threaded(_read_awareness)
    read_awareness_state = threaded(layers_api.read_awareness_state)
    recall_insight = threaded(layers_api.recall_insight)
    alignment_check = threaded(layers_api.alignment_check)
    nudge = threaded(layers_api.nudge)
    synthesize = threaded(layers_api.context_synthesize)

    # Digests
    digest_store = threaded(layers_api.digest_store)
    digest_recall = threaded(layers_api.digest_recall)
    digest_read = threaded(layers_api.digest_read)
    digest_list = threaded(layers_api.digest_list)
    digest_invalidate = threaded(layers_api.digest_invalidate)

    # Rules
    correct = threaded(rules_api.correct)
    corrections_list = threaded(rules_api.corrections_list)
    corrections_show = threaded(rules_api.corrections_show)
    corrections_confirm = threaded(rules_api.corrections_confirm)
    corrections_retract = threaded(rules_api.corrections_retract)
    corrections_edit = threaded(rules_api.corrections_edit)
    corrections_promote = threaded(rules_api.corrections_promote)
    corrections_export = threaded(rules_api.corrections_export)
    corrections_import = threaded(rules_api.corrections_import)
    corrections_sync = threaded(rules_api.corrections_sync)
    corrections_replay = threaded(rules_api.corrections_replay)
    corrections_confirm_many = threaded(rules_api.corrections_confirm_many)
    corrections_retract_many = threaded(rules_api.corrections_retract_many)
    corrections_log = threaded(rules_api.corrections_log)
    corrections_unsettled = threaded(rules_api.corrections_unsettled)
    undo = threaded(rules_api.undo)
    pause = threaded(rules_api.pause)
    check_action = threaded(rules_api.check_action)
    stats = threaded(rules_api.stats)
    reflect = threaded(rules_api.reflect)
    predict_loo = threaded(rules_api.predict_loo)

    # Projects and upkeep
    status = threaded(layers_api.status)
    project_status = threaded(layers_api.project_status)
    project_pick = threaded(layers_api.project_pick)
    projects = threaded(api.journal_projects)
    projects_rename = threaded(api.projects_rename)
    projects_merge = threaded(api.projects_merge)
    projects_link = threaded(api.projects_link)
    projects_separate = threaded(api.projects_separate)
    settle = threaded(layers_api.settle)
    bootstrap = threaded(bootstrap_api.bootstrap)
    dream = threaded(layers_api.dream)
    dream_reports = threaded(layers_api.dream_reports)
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
