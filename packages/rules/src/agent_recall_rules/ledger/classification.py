"""What a rule's words say about it: its severity and its class of failure."""

import re

from agent_recall_core.text.tokens import keywords

_ABSOLUTE = r"\b(?:(?:never|always|don'?t|do not|must ?n[o']t)\b|forbid|prohibit)"
_ABSOLUTE_CHINESE = ("永远", "绝不", "绝对", "禁止", "严禁", "不要", "不许", "不准", "必须", "一律")

_CLASS_WORDS = {
    "confidential_leak": "secret credential password token env leak confidential pii 密钥 密码 泄露 敏感",
    "publish_gate": "push publish deploy release merge commit production prod 推送 发布 部署 合并 上线 提交",
    "model_dispatch": "subagent model opus sonnet haiku delegate dispatch 模型 代理",
    "skipped_verify": "test verify lint typecheck check skip assume guess pytest 测试 验证 检查",
    "scope_violation": "touch edit modify delete unrelated scope refactor vendor 修改 删除 范围 重构 目录",
    "naming_violation": "name naming rename prefix suffix camel snake kebab spelling 命名 名字 前缀",
    "framing_error": "reply answer explain summary tone concise apologize emoji chinese 回答 回复 解释 中文",
    "wrong_ref": "use instead wrong version deprecated anymore switched dropped 使用 改用 版本 不用 要用",
}
FAILURE_CLASSES = (*_CLASS_WORDS, "other")


def severity(text: str) -> str:
    plain = text.lower().replace("’", "'")
    return "p0" if re.search(_ABSOLUTE, plain) or any(word in text for word in _ABSOLUTE_CHINESE) else "p1"


def failure_class(text: str) -> str:
    """The class with the most of its words in the text; of equals, the gravest."""
    present = set(keywords(text))
    openings = {term[:2] for term in present}
    votes = {}
    for name, words in _CLASS_WORDS.items():
        # A hook may wait for this, so only the words that start like one of the text's are stemmed.
        alike = " ".join(word for word in words.split() if word[:2] in openings)
        votes[name] = len(present.intersection(keywords(alike)))
    best = max(votes, key=votes.__getitem__)
    return best if votes[best] else "other"
