"""An ordinary prompt loads no plugin, and that loses no rule."""

from importlib import import_module

from agent_recall_core.discovery import entry_points
from agent_recall_rules.handlers.hearing import OUR_PACKAGES

DETECTOR = """
from agent_recall_core.plugins import Detection, hookimpl

@hookimpl
def detect_corrections(prompt):
    return [Detection(prompt, 1.0, True)]
"""
ORDINARY = "Add a discount field to the order form, with a test."


def test_an_ordinary_prompt_does_not_import_pluggy(memory, claude, monkeypatch):
    memory.correct("use pnpm, not npm")
    session = claude()
    session.start()
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    assert "pluggy" not in session.prompt(ORDINARY).stderr
    assert "pluggy" in session.prompt("never edit migrations/").stderr


def test_a_strangers_detector_hears_every_prompt(memory, claude, install_plugin):
    install_plugin(DETECTOR)
    claude().prompt(ORDINARY)
    assert [row.rule for row in memory.corrections_list().corrections] == [ORDINARY]


def test_none_of_our_packages_has_a_detector():
    modules = [target for target in entry_points().values() if target.partition(".")[0] in OUR_PACKAGES]
    assert len(modules) == len(entry_points())
    assert not any(hasattr(import_module(module), "detect_corrections") for module in modules)
