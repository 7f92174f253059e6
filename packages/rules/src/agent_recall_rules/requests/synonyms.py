"""The words of a prompt that tell nothing, and what the others mean in a command."""

from agent_recall_rules.language.phrases import word_set

RUNS = word_set("run use execute do try call rerun start launch apply spawn trigger with via using")
LEAD_INS = word_set(
    """please pls ok okay yes yeah yep sure alright now just then and so go ahead you can could may would will
    i i'd want like need to this once this_once time for feel free fine it it's its is also actually let's
    lets directly allowed are you're have my permission today first next finally kindly exceptionally me
    really absolutely definitely"""
)
FILLER = LEAD_INS | word_set(
    """the a an that these those them our your all everything anyway here there one of on in into up out
    again only right away thanks when done work change changes what we've as by hand manually yourself"""
)
# A request is typed, so it stands at the start or the end of a long paste.
EDGE = 1000
# What people say, and the words that a command has for it.
IMPLIED = {
    "-f": "force",
    "amend": "commit",
    "force-push": "force push",
    "migration": "migrate",
    "dependency": "package",
    "dependencie": "package",
    "dep": "package",
    "library": "package",
    "globally": "global",
    "production": "prod",
    "db": "database",
    "remove": "delete",
    "subagent": "agent",
    "sub-agent": "agent",
    "lockfile": "lock",
    "send": "post",
    "restart": "start",
}
_IMPLIED_BY_PAIR = {
    ("skip", "hook"): "no-verify",
    ("bypass", "hook"): "no-verify",
    ("pull", "request"): "pr",
    ("open", "pr"): "create",
    ("open", "request"): "create",
    ("open", "issue"): "create",
    ("file", "issue"): "create",
    ("cut", "release"): "create",
    ("search", "web"): "websearch",
    ("search", "online"): "websearch",
}


def stem(word: str) -> str:
    if word in IMPLIED:
        return word
    word = word.removeprefix("--")
    return word[:-1] if word.endswith("s") and len(word) > 2 and word.isalpha() else word


def meanings(words: list[str]) -> set[str]:
    said = {*words, *(implied for word in words for implied in IMPLIED.get(word, "").split())}
    return said | {implied for pair, implied in _IMPLIED_BY_PAIR.items() if said.issuperset(pair)}


def has_chinese(text: str) -> bool:
    return not text.isascii() and any("\u4e00" <= char <= "\u9fff" for char in text)


def in_english(text: str) -> str:
    from agent_recall_rules.compile.chinese import gloss  # It loads the compiler.

    return " ".join(gloss(text))
