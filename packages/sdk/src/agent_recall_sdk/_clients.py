"""The two clients. They have the same methods, each of which is one of core's operations."""

from typing import Self

from agent_recall_core import api
from agent_recall_sdk._binding import Bound, blocking, threaded


class AgentRecall(Bound):
    """A project's memory."""

    session_start = blocking(api.session_start)
    remember = blocking(api.remember)
    recall = blocking(api.recall)
    check = blocking(api.check)
    session_end = blocking(api.session_end)
    forget = blocking(api.forget)
    status = blocking(api.status)
    doctor = blocking(api.doctor)
    config = blocking(api.config)
    bootstrap = blocking(api.bootstrap)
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
    check_action = blocking(api.check_action)
    stats = blocking(api.stats)
    reflect = blocking(api.reflect)
    predict_loo = blocking(api.predict_loo)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncAgentRecall(Bound):
    """A project's memory for asyncio. Each call runs in a worker thread."""

    session_start = threaded(api.session_start)
    remember = threaded(api.remember)
    recall = threaded(api.recall)
    check = threaded(api.check)
    session_end = threaded(api.session_end)
    forget = threaded(api.forget)
    status = threaded(api.status)
    doctor = threaded(api.doctor)
    config = threaded(api.config)
    bootstrap = threaded(api.bootstrap)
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
    check_action = threaded(api.check_action)
    stats = threaded(api.stats)
    reflect = threaded(api.reflect)
    predict_loo = threaded(api.predict_loo)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.close()
