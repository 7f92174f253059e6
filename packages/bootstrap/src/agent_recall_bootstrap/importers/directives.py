"""Finds the rules in an instruction file, each worded to stand alone, and the commands that it recommends."""

import re
from collections.abc import Iterator, Sequence

from agent_recall_bootstrap.importers import labels
from agent_recall_bootstrap.importers.outline import Label, Passage, passages
from agent_recall_rules.capture.lexicon import TOOLS, WORD_CLASS
from agent_recall_rules.compile import compile_guard
from agent_recall_rules.language.sentences import sentences
from agent_recall_rules.language.tokens import bare_words

_SHORTEST, _LONGEST = 6, 400
_SHELLS = ("", "sh", "bash", "zsh", "shell", "console", "fish", "powershell")
_CODE = re.compile(r"`([^`]+)`")
_CLAUSE_START = r"(?:^|[,;:(—–→] ?| - | and )(?:please |you should |we )?"
_BINDING = re.compile(
    rf"(?i){_CLAUSE_START}(?:never|always|do not|don['’]t|avoid|prefer|make sure|ensure|only use)\s"
    r"(?!\w+(?:ical|[ai]ble|ous|ful|[^e]ed)\b)"  # "never clinical" describes
    r"|^(?:when|before|after|if)\b[^,]* (?:always|never) "
    r"|^no\s(?!.*\b(?:is|are|yet|exists?|needed|required|configured)\b)"
    r"|\b(?:must|should|ha(?:s|ve) to|shouldn['’]t|not allowed)\b"
    r"|\b(?:is|are) (?:\w+ )?(?:forbidden|prohibited|banned)\b"
    r"|不要|不得|不许|不准|禁止|严禁|必须|务必|一律|永远|始终|确保|请用|^请?(?:使用|避免|优先)"
)
_CONTRAST = re.compile(r"(?i)\b(?:instead of|rather than|over|replaces?|deprecated)\b|→|->|=>")
_OCCASION = re.compile(r"(?i)\b(?:before|after|every|whenever)\b")
# A sentence that cannot be understood without the one before it, or that limits it.
_REFERS_BACK = re.compile(
    r"(?i)\b(?:it|them|there(?! is| are)|instead(?! of)|exceptions?|otherwise)\b"
    r"|^\W*(?:except|unless|but|however|only (?:if|when|in))\b|^(?:\S+ ){0,4}(?:this|these|those|so)\b|它"
)
_EXCEPTION = re.compile(r"(?i)\W*(?:exceptions? ?[:—–-]|(?:except|unless|but|only (?:if|when|in|for))\b)")
# "`make test` - runs the tests", "Run the tests: `make test`" and "Run `make docs` to build the site"
_LISTING = re.compile(
    r"(?i)^`[^`]+`(?: ?[:#(—–→]| -|$)|^[^`]*(?::| -|\bwith|\busing|\bvia) ?`[^`]+`(?: ?\(.*\)| or `.*)?\.?$"
    r"|^(?:run|use) `[^`]+ [^`]+`.* to |^run `.*` for |^to \w+ "
)
_POINTER = re.compile(r"(?i)^(?:see|refer|read|consult|look|open|find|learn|follow these)\b")


def rules(markdown: str) -> Iterator[str]:
    found = [each for each in passages(markdown) if each.kind not in ("code", "cell")]
    for position, passage in enumerate(found):
        stated = list(_stated(passage))
        if stated:
            stated[-1] = " ".join([stated[-1], *_exceptions(passage, found[position + 1 : position + 6])])
        for text in stated:
            if _SHORTEST <= len(text) <= _LONGEST:
                yield labels.with_conditions(text, passage.labels)


def commands(markdown: str) -> Iterator[str]:
    """What the file shows as the way to do something. Some of it may be no shell command."""
    for passage in passages(markdown):
        if any(labels.is_against(label.text) for label in passage.labels[-2:]):
            continue
        if passage.kind == "code":
            yield from _script(passage.text) if passage.language in _SHELLS else ()
            continue
        for sentence in sentences(passage.text):
            prose = _CODE.sub("", sentence)
            if not labels.is_against(prose) and not _CONTRAST.search(prose):
                is_listed = _LISTING.search(sentence)
                yield from (code for code in _CODE.findall(sentence) if is_listed or " " in code)


def _script(block: str) -> Iterator[str]:
    """The lines of a code block, without those that a comment marks as wrong."""
    is_wrong = False
    for line in block.replace("\\\n", " ").splitlines():
        command, _, comment = f" {line.strip().removeprefix('$ ')}".partition(" #")
        if not command.strip():
            is_wrong = labels.is_against(comment)
        elif not (is_wrong or labels.is_against(comment) or labels.CROSS.search(command)):
            yield command.strip()


def _stated(passage: Passage) -> Iterator[str]:
    said = sentences(passage.text)
    if said and (passage.leads_in or passage.kind == "heading"):
        said[-1:] = _as_a_rule(said[-1], passage)
    if not said or (_EXCEPTION.match(said[0]) and not _BINDING.match(said[0])):
        return
    first = labels.with_stance(said[0], passage)
    if not first:
        return
    groups = [[first]]
    for sentence in said[1:]:
        if _REFERS_BACK.search(_CODE.sub("``", sentence)):
            groups[-1].append(sentence)
        elif passage.kind != "paragraph" and first != labels.unmarked(said[0]):
            groups[-1].append(sentence)  # Under "Never" it may be a second ban, or what to do instead.
        else:
            groups.append([sentence])
    for group in groups:
        if any(_is_order(sentence, passage) for sentence in group):
            yield " ".join(group)


def _as_a_rule(label: str, passage: Passage) -> list[str]:
    """A heading or a lead-in, if it says enough alone. "Use pnpm:" does, and "Never commit:" does not."""
    is_open = label.endswith((":", "："))
    if labels.is_bare(label) or labels.stance_of(Label(label)) or (is_open and labels.is_against(label)):
        return []
    if not is_open and passage.kind != "heading":
        return [label]
    title = labels.unmarked(label).rstrip(":：")
    is_order = _BINDING.match(title) or labels.starts_with_verb(title)
    return [label.rstrip(":：")] if is_order and compile_guard(title) else []


def _exceptions(passage: Passage, following: Sequence[Passage]) -> Iterator[str]:
    """Those that stand as items of their own, under the rule or right after it."""
    for other in following:
        if other.kind != "heading" and _EXCEPTION.match(other.text) and not _BINDING.match(other.text):
            yield f"({other.text})"
        elif len(other.labels) <= len(passage.labels):
            return


def _is_order(sentence: str, passage: Passage) -> bool:
    prose = _CODE.sub("``", sentence)
    if not sentence or sentence.endswith(("?", "？", ":", "：")):
        return False
    if _BINDING.search(prose) or WORD_CLASS.get(prose.lower().split()[0]) in ("<always>", "<never>"):
        return True
    is_a_choice = labels.is_against(prose) or _CONTRAST.search(prose)
    has_occasion = _OCCASION.search(" ".join([prose, *(label.text for label in passage.labels[-1:])]))
    if _LISTING.search(sentence) and not (is_a_choice or has_occasion):
        return False
    if labels.starts_with_verb(sentence) or labels.starts_with_verb(_without_title(sentence)):
        is_how_to = passage.kind == "step" or _POINTER.match(sentence) or len(sentence.split()) < 3
        if not is_how_to or has_occasion or _without_title(sentence).lower().startswith("use "):
            return True
    # "We use pnpm" is a rule. "Zod for validation", in a list of what the project is built with, is none.
    words = set(bare_words(sentence))
    is_a_wish = is_a_choice or words & {"use", "uses", "using", "only"}
    return bool(is_a_wish and words & TOOLS and compile_guard(sentence))


def _without_title(sentence: str) -> str:
    """The order in "Imports: sort them" and in "When you add a route, add a test"."""
    opening = re.match(
        r"(?i)[^:`]{1,40}(?::| -) |(?:when\w*|where|while|before|after|if|unless|for|in)\b[^,]*, ", sentence
    )
    return sentence[opening.end() :] if opening else sentence
