"""Our own plugins pass the contracts that we hand to other authors, and faulty ones do not."""

import subprocess
import sys

import pytest

from agent_recall_bootstrap import plugin as bootstrap
from agent_recall_cli import plugin as clients
from agent_recall_cli.testing import ClientContract
from agent_recall_core import testing
from agent_recall_core.api import Ranking, Store
from agent_recall_core.loop import HookEvent
from agent_recall_core.plugins import Detection, Finding, hookimpl
from agent_recall_layers import plugin as layers, plugin as layers_plugin
from agent_recall_layers.testing import LayerContract
from agent_recall_rules import plugin as rules
from agent_recall_rules.testing import VocabularyContract
from agent_recall_sdk import InMemory


class TestMarkdownStorage(testing.StorageContract):
    def storage(self, root):
        return Store(root).storage


class TestInMemoryStorage(testing.StorageContract):
    def storage(self, root):
        return InMemory().storage


class TestKeywordRanker(testing.RankerContract):
    def plugin(self):
        return layers_plugin


class TestClassifier(testing.ClassifierContract):
    def plugin(self):
        return rules

    def examples(self):
        return {
            "Never commit to main": "correction",
            "We decided to never fork": None,
            "The logo is green": None,
        }


class TestDetector(testing.DetectorContract):
    def plugin(self):
        return rules

    def examples(self):
        return {"Never commit to main": ["Never commit to main"], "What does this function do?": []}


class TestBootstrapImporters(testing.ImporterContract):
    def plugin(self):
        return bootstrap

    def populate(self, home, project):
        text = "# Shop\n\n## Style\n\n- Never use npm\n\n## Layout\n\nOrders live in Postgres.\n"
        (project / "CLAUDE.md").write_text(text, encoding="utf-8")


class Careless:
    """Makes one common mistake in each hook."""

    @hookimpl
    def classify_memory(self):
        return "ticket"

    @hookimpl
    def detect_corrections(self):
        return [Detection("a paraphrase", 0.9, True)]

    @hookimpl
    def rank(self, memory, query):
        return Ranking([(each, 1.0) for each in memory.store.index.passages(query._replace(projects=None))])

    @hookimpl
    def find_imports(self, folders):
        return [Finding(str(file), file.read_text("utf-8")) for file in folders[0].glob("*.md")]


@pytest.mark.parametrize(
    ("contract", "test"),
    [
        (TestClassifier, "test_any_text_gets_a_known_kind_or_none"),
        (TestDetector, "test_a_rule_is_in_the_users_own_words"),
        (TestKeywordRanker, "test_hits_are_within_the_scope_of_the_query"),
        (TestBootstrapImporters, "test_a_byte_order_mark_and_windows_line_endings_change_nothing"),
    ],
)
def test_a_careless_plugin_fails(contract, test, tmp_path):
    suite = contract()
    suite.plugin = Careless
    arguments = [] if contract in (TestClassifier, TestDetector) else [tmp_path]
    with pytest.raises(AssertionError):
        getattr(suite, test)(*arguments)


def test_a_storage_whose_stamps_stand_still_fails(tmp_path):
    storage, suite = InMemory().storage, testing.StorageContract()
    storage.stamp, suite.storage = lambda path: 1, lambda root: storage
    with pytest.raises(AssertionError):
        suite.test_a_write_replaces_the_record_and_its_stamp(tmp_path)


def test_the_kit_does_not_import_pytest():
    program = "import sys, agent_recall_core.testing; assert 'pytest' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)


class TestNotesLayer(LayerContract):
    def plugin(self):
        return layers


class TestRulesLayer(LayerContract):
    def plugin(self):
        return rules


class TestRulesHandler(testing.HandlerContract):
    def plugin(self):
        return rules

    def examples(self):
        return [(HookEvent("prompt", "any", "one", prompt="never use npm, always use pnpm"), "pnpm")]


class TestFirstClient(ClientContract):
    def plugin(self):
        return clients

    def examples(self):
        call = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "ls"}}
        return [(call, "pre_tool"), ({"hook_event_name": "SessionStart"}, "session_start")]


class TestVocabulary(VocabularyContract):
    @pytest.fixture(autouse=True)
    def _words(self, tmp_path):
        self.file = tmp_path / "heron.toml"
        self.file.write_text("[actions]\n'flush heron' = 'heronctl flush'\n", "utf-8")

    def plugin(self):
        file = self.file

        class Words:
            @hookimpl
            def vocabulary_files(self):
                return [file]

        return Words()

    def examples(self):
        return {"never flush the heron": "heronctl flush"}
