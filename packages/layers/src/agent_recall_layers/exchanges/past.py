"""Makes exchanges of a transcript's turns, for a session that no hook has seen."""

import os
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import partial

from agent_recall_core import clock
from agent_recall_core.loop.notes import Notes
from agent_recall_core.loop.private import private_marks
from agent_recall_core.store import layout
from agent_recall_core.text.lines import fingerprint
from agent_recall_core.types.transcripts import Turn
from agent_recall_layers.exchanges import cleaning, doubt, folder, writing
from agent_recall_layers.exchanges.exchange import Exchange, render
from agent_recall_rules.handlers import withheld


def notes_of(root: str, session: str) -> Notes:
    """What the hooks noted during a session."""
    return Notes(os.path.join(root, layout.SESSIONS, f"{fingerprint(session)}.jsonl"))


def was_seen_by_hooks(root: str, project: str, session: str, day: str) -> bool:
    """Whether the hooks have kept this session already, or were told not to."""
    path = os.path.join(root, folder.path_for(project, session, day))
    return bool(notes_of(root, session).all("work_from")) or os.path.exists(path)


def account_of(turns: Iterable[Turn], users_words: Callable[[str], str]) -> str:
    """The text of the session's file. A transcript does not say which calls failed, so it lists no work."""
    exchanges: list[Exchange] = []
    private: set[str] = set()
    for prompts, reply in _prompts_and_replies(turns):
        for prompt in prompts:
            private |= private_marks(prompt.text)
        asked = "\n\n".join(users_words(prompt.public().text) for prompt in prompts)
        new = Exchange(_stamp(prompts[0].at), cleaning.cleaned(asked), reply)
        new = writing.fit_to_keep(new, partial(withheld.masked, private=private))
        if exchanges and doubt.disputes_the_last(new.asked, new.replied):
            exchanges[-1] = exchanges[-1]._replace(is_disputed=True)
        if not new.is_empty:
            exchanges.append(new)
    return "\n\n".join(map(render, exchanges))


def _prompts_and_replies(turns: Iterable[Turn]) -> Iterator[tuple[list[Turn], str]]:
    """What the agent says before a call is not its final reply."""
    prompts: list[Turn] = []
    reply = ""
    for turn in turns:
        if turn.kind == "prompt":
            if prompts and reply:
                yield prompts, reply
                prompts = []
            prompts.append(turn)
        reply = turn.text if turn.kind == "reply" else ""
    if prompts:
        yield prompts, reply


def _stamp(at: str) -> str:
    try:
        return clock.stamp(datetime.fromisoformat(at).timestamp())
    except (ValueError, OverflowError, OSError):
        return clock.stamp(0)
