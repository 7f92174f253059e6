"""Removes credentials from text before it is written or exported."""

from typing import Any

REDACTED = "[REDACTED-SECRET]"

# Most text has neither a long unbroken run nor a word that announces a secret. It then loads no pattern.
_KEY_CHARACTERS = bytes(chr(code).isalnum() or chr(code) in "_-+/" for code in range(128)).ljust(256, b"\0")
_LONG_RUN = b"\1" * 20
_CLUES = ("pass", "pw", "secret", "token", "key", "auth", "bearer", "cookie", "cred", "sig", "://")
_RARER_CLUES = ("psk", "salt", "mnemonic", "securestring")
_SYNTAX_CLUES = (
    " -u",
    " -p",
    " -a ",
    "identified",
    "@tcp(",
    ":5432:",
    "private-lines",
    "login(",
    "sudo -s",
    "sqlplus",
)
_FOREIGN_CLUES = (
    "密码",
    "密碼",
    "口令",
    "密钥",
    "秘钥",
    "令牌",
    "パスワード",
    "キー",
    "トークン",
    "비밀번호",
    "пароль",
    "contraseña",
)


def redact(text: str) -> str:
    pieces, done = [], 0
    for start, end in sorted(_secrets_in(text)):
        if start >= done:
            pieces += [text[done:start], REDACTED]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def redact_data(value: Any) -> Any:
    """Redact every string in a value of JSON's types."""
    if isinstance(value, str):
        return redact(value)
    if isinstance(value, dict):
        return {key: redact_data(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [redact_data(item) for item in value]
    return value


def _secrets_in(text: str) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    if _LONG_RUN in text.encode(errors="replace").translate(_KEY_CHARACTERS):
        from agent_recall_core.text.secrets import shapes

        spans += shapes.find(text)
    lowered = text.replace("İ", "i").lower()  # That one letter would grow, and shift every position.
    clues = _CLUES + _RARER_CLUES + _SYNTAX_CLUES + (() if text.isascii() else _FOREIGN_CLUES)
    if any(map(lowered.__contains__, clues)):
        from agent_recall_core.text.secrets import names, places

        spans += [*places.find(text, lowered), *names.find(text, lowered)]
    return spans
