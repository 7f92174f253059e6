"""The folders that the table of clients names in braces, on this system."""

import os
import sys


def expand(template: str, home: str) -> str:
    return os.path.normpath(template.format_map(_folders(home)))


def _folders(home: str) -> dict[str, str]:
    def chosen(variable: str, usual: str) -> str:
        return os.path.abspath(os.path.expanduser(os.environ.get(variable) or usual))

    xdg, local = chosen("XDG_CONFIG_HOME", f"{home}/.config"), chosen("LOCALAPPDATA", f"{home}/AppData/Local")
    roaming = chosen("APPDATA", f"{home}/AppData/Roaming")
    app, zed, hermes = {
        "win32": (roaming, f"{roaming}/Zed", f"{local}/hermes"),
        "darwin": (f"{home}/Library/Application Support", f"{home}/.config/zed", f"{home}/.hermes"),
    }.get(sys.platform, (xdg, f"{xdg}/zed", f"{home}/.hermes"))
    openclaw_profile = os.environ.get("OPENCLAW_PROFILE") or "default"
    openclaw_folder = ".openclaw" if openclaw_profile == "default" else f".openclaw-{openclaw_profile}"
    openclaw = chosen("OPENCLAW_STATE_DIR", f"{chosen('OPENCLAW_HOME', home)}/{openclaw_folder}")
    return {
        "home": home,
        "xdg": xdg,
        "local": local,
        "app": app,
        "zed": zed,
        "hermes": chosen("HERMES_HOME", hermes),
        "claude": chosen("CLAUDE_CONFIG_DIR", f"{home}/.claude"),
        "claude_state": chosen("CLAUDE_CONFIG_DIR", home),
        "codex": chosen("CODEX_HOME", f"{home}/.codex"),
        "gemini": chosen("GEMINI_CLI_HOME", home),
        "copilot": chosen("COPILOT_HOME", f"{home}/.copilot"),
        "qwen": chosen("QWEN_HOME", f"{home}/.qwen"),
        "devin": f"{roaming if sys.platform == 'win32' else xdg}/devin",
        "openclaw": openclaw,
        "openclaw_config": chosen("OPENCLAW_CONFIG_PATH", f"{openclaw}/openclaw.json"),
    }
