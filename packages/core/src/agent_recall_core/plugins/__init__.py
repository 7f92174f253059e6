"""What a plugin needs. All but `hookimpl` is imported on first use, to keep hooks quick."""

from typing import TYPE_CHECKING

from agent_recall_core.plugins.marker import hookimpl as hookimpl

if TYPE_CHECKING:
    from agent_recall_core.plugins.exports import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        # Python asks here for a submodule too, before it imports one.
        if not (name[0].isupper() or name in ("__all__", "decode_text", "read_config", "write_atomically")):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        import agent_recall_core.plugins.exports as exports

        return getattr(exports, name)
