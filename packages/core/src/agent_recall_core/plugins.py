"""What a plugin needs. All but `hookimpl` is imported on first use, to keep hooks quick."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, overload

from agent_recall_core import NAMESPACE, exports

if TYPE_CHECKING:
    from agent_recall_core.errors import StoreError as StoreError
    from agent_recall_core.index.rescans import Rescans as Rescans
    from agent_recall_core.layer import Layer as Layer
    from agent_recall_core.projects import ProjectFinder as ProjectFinder
    from agent_recall_core.records import Event as Event, Problem as Problem, Record as Record
    from agent_recall_core.store.config import read_config as read_config
    from agent_recall_core.store.files import decode_text as decode_text, write_atomically as write_atomically
    from agent_recall_core.types.contracts import (
        Client as Client,
        Command as Command,
        Launch as Launch,
        Mirrored as Mirrored,
        SettingsFile as SettingsFile,
        Storage as Storage,
        Tool as Tool,
    )
    from agent_recall_core.types.detection import Detection as Detection, PromptContext as PromptContext
    from agent_recall_core.types.search import Match as Match
    from agent_recall_core.types.sources import Finding as Finding, Scan as Scan
    from agent_recall_core.types.transcripts import (
        ToolCall as ToolCall,
        TranscriptReader as TranscriptReader,
        Turn as Turn,
    )
    from agent_recall_core.types.upkeep import Chore as Chore

Function = TypeVar("Function", bound=Callable[..., object])


@overload
def hookimpl(function: Function, /) -> Function: ...
@overload
def hookimpl(**options: object) -> Callable[[Function], Function]: ...
def hookimpl(function: Any = None, **options: object) -> Any:
    """Mark a hook's implementation as pluggy would, without importing it.

    It takes pluggy's options, and for `handle_event` the `events` that are wanted.
    """

    def mark(function: Function) -> Function:
        setattr(function, f"{NAMESPACE}_impl", options)
        return function

    return mark if function is None else mark(function)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name == "__path__":  # Every `from ... import` asks for it.
            raise AttributeError(name)
        return exports.load(__name__, name, {"hookimpl": __name__, **exports.declared_in(__file__)})
