"""What AgentRecall expects of `classify_memory` and `detect_corrections`."""

from collections.abc import Mapping, Sequence

from agent_recall_core.api import KINDS
from agent_recall_core.plugins import Detection, PromptContext
from agent_recall_core.testing.base import AWKWARD_TEXTS, PluginContract

_CONTEXTS = (PromptContext(), PromptContext(interrupted=True, rejected_tool=True, last_action="npm install"))


class ClassifierContract(PluginContract):
    """Define `plugin` and `examples`."""

    def examples(self) -> Mapping[str, str | None]:
        """Some texts, each with its kind, or None if the plugin leaves it to the next."""
        raise NotImplementedError(f"{type(self).__name__} must define examples().")

    def test_the_examples_get_their_kinds(self) -> None:
        examples = dict(self.examples())
        assert any(examples.values()), "Give an example that has a kind."
        assert {text: self.call("classify_memory", text=text, hint="") for text in examples} == examples

    def test_any_text_gets_a_known_kind_or_none(self) -> None:
        for text in (*self.examples(), *AWKWARD_TEXTS):
            for hint in ("", "no such hint"):
                assert self.call("classify_memory", text=text, hint=hint) in (*KINDS, None)


class DetectorContract(PluginContract):
    """Define `plugin` and `examples`."""

    def examples(self) -> Mapping[str, Sequence[str]]:
        """Some prompts, each with the rules that it states."""
        raise NotImplementedError(f"{type(self).__name__} must define examples().")

    def test_the_examples_give_their_rules(self) -> None:
        examples = {prompt: list(rules) for prompt, rules in self.examples().items()}
        assert any(examples.values()), "Give an example that states a rule."
        assert {prompt: [found.rule for found in self._detect(prompt)] for prompt in examples} == examples

    def test_a_rule_is_in_the_users_own_words(self) -> None:
        for prompt in (*self.examples(), *AWKWARD_TEXTS):
            for context in _CONTEXTS:
                for found in self._detect(prompt, context):
                    assert found.rule.strip()
                    assert found.rule in prompt
                    assert 0 <= found.confidence <= 1

    def _detect(self, prompt: str, context: PromptContext = _CONTEXTS[0]) -> list[Detection]:
        return self.call("detect_corrections", prompt=prompt, context=context) or []
