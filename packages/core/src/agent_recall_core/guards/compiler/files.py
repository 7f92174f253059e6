"""Finds the files that a clause names, and what may not be done to them."""

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.language.cues import (
    PREPOSITIONS,
    Hit,
    has_no_object,
    is_light,
    locate,
    locate_all,
)
from agent_recall_core.guards.language.stance import GENERATED, KEEP_OUT, UNCHANGING
from agent_recall_core.guards.language.words import Word, word_set
from agent_recall_core.guards.vocabulary import files
from agent_recall_core.guards.vocabulary.table import Table

_KINDS = Table("paths", files.FILE_KINDS)
_NOT_PATHS = word_set(
    """node.js next.js vue.js chart.js moment.js react.js and/or ci/cd e.g i.e process.env .only .skip .then
    .format .net console.log try/except try/catch async/await if/else i/o n/a yes/no ui/ux a/b"""
)
_FOLDERS = word_set("src library app apps pkg cmd internal packages public utils core shared")
CHANGES = """edit|touch|modify|change|hand-edit|hand-patch|alter|rewrite|overwrite|update|mess|patch
    regenerate|tweak|fiddle|tamper|meddle|loosen|weaken|relax|reformat|refactor|fix|adjust|rename|move
    type into|by hand|alone|modification|clobber|replace|near|append|as is|as it is|as they are"""
_READS = """read|open|look|cat|print|view|access the|access to|access my|peek|show|grep|inspect|load|display
    source|scan"""
_CREATES = """create|new|generate|write|hand-write|add|put|make|save|dump|another|drop|leave|litter|ask for
    want to find"""
_VERBS = {
    "write": CHANGES,
    "read": _READS,
    "delete": "delete|remove|rm|wipe|clear|clean|deletion",
    "create": _CREATES,
    "commit": "commit|stage|git add|check in|checked into|in git|into git|version control|out of git|push",
}
# What a verb may take as its object and still be about whole files.
_WHOLE = word_set(
    """file folder content line existing old applied
    extra random new single byte source entry copy plain show exist setting value as lying"""
)
_SETTLED = "existing|old|applied|already|past|merged|committed|shipped|previous|append-only|released|once"


def is_path(word: Word) -> bool:
    text = word.low
    if text in _NOT_PATHS or any(sign in text for sign in " (=:") or text[0] in "-@" or len(text) < 3:
        return False
    if "/" in text:
        return any(map(str.isalpha, text)) and text.isascii()
    if text in ("__tests__", "__mocks__", "__snapshots__"):
        return True
    if text[0] == ".":
        return word.text[1:].islower()
    return "." in text and text.rpartition(".")[2] in files.EXTENSIONS


def spelled_paths(words: list[Word]) -> dict[int, list[str]]:
    """The globs for each word that is a path, by its position."""
    found: dict[int, list[str]] = {}
    for position, word in enumerate(words):
        if word.low == ".env":
            found[position] = _KINDS.entries([word])
        elif is_path(word) and not _is_a_pair(words, position):
            is_kind = word.low[1:].isalpha() and any(each.low == "files" for each in words[position:][:4])
            found[position] = [f"*{word.text}" if word.low[0] == "." and is_kind else _glob(word)]
        elif _names_a_folder(words, position):
            # "lib" is read as "library".
            found[position] = ["{lib,library}/" if word.low == "library" else f"{word.text}/"]
    return found


def _names_a_folder(words: list[Word], position: int) -> bool:
    """True for "the api folder" and "in src", and false for "in app code"."""
    word, before, after = words[position], words[:position][-1:], words[position + 1 : position + 2]
    if locate(after, "folder"):
        return _could_name_a_folder(word)
    is_placed = word.low in _FOLDERS and locate(before, "in|under|inside|outside|within")
    return bool(is_placed) and all(map(is_light, after)) and not locate(after, "code")


def named_paths(words: list[Word]) -> list[str]:
    return [glob for globs in spelled_paths(words).values() for glob in globs]


def named_kinds(words: list[Word]) -> list[str]:
    return _KINDS.entries(words)


def protected_files(words: list[Word]) -> list[Check]:
    targets = _targets(words)
    if not targets:
        return []
    paths = [glob for globs in targets.values() for glob in globs]
    verbs = _verbs(words, min(targets), set(targets))
    if "commit" in verbs and "write" not in verbs:
        return [{"command": ["git add|commit"], "paths": paths}]
    access = _access(words, verbs, targets)
    if access == ["write"]:
        return [{"paths": paths}]
    return [{"paths": paths, "access": access}] if access else []


def _glob(word: Word) -> str:
    is_extension = (
        word.low[0] == "." and "/" not in word.low and word.low.rpartition(".")[2] in files.EXTENSIONS
    )
    if is_extension and not word.low.startswith(".env") and word.low.count(".") < 3 and len(word.low) < 10:
        return f"*{word.text}"
    if word.low.startswith("foo."):  # only an example
        return f"*{word.text[3:]}"
    return word.text.removeprefix("./") or "./"


def _is_a_pair(words: list[Word], position: int) -> bool:
    """True for the "red/green" in "a red/green chart"."""
    is_plain = all(part.isalpha() for part in words[position].low.split("/"))
    is_qualifier = bool(locate(words[max(position - 1, 0) : position], "no|a|use"))
    return is_plain and is_qualifier and not _ends_a_noun(words, position + 1)


def _could_name_a_folder(word: Word) -> bool:
    is_adjective = locate(
        [word], "new|root|top-level|home|whole|entire|empty|same|other|working|wrong|separate|level"
    )
    return word.low.isascii() and not is_light(word) and not is_adjective


def _targets(words: list[Word]) -> dict[int, list[str]]:
    spelled = spelled_paths(words)
    if locate(words, GENERATED) and (
        source := locate(
            words, "generated from|generated by|build from|synced from|compiled from|derived from|out of"
        )
    ):
        words = words[: source.start]
        spelled = spelled_paths(words)
    if outside := locate(words, "outside|outside of"):
        others = [f"!{glob}" for at, globs in spelled.items() if at > outside.start for glob in globs]
        if others:
            lead = words[: outside.start]
            return {outside.start: [*(named_paths(lead) or named_kinds(lead)), *others, "!/tmp/"]}
    kinds = {
        hit.head.start: _KINDS.rows[hit.cue].split("; ")
        for hit in _KINDS.find(words)
        if _ends_a_noun(words, hit.head.stop)
        and not _is_a_verb(words, hit)
        and not (hit.cue.startswith("ci ") and words[hit.head.start].is_stance)  # as in "leave it to CI"
        and spelled.keys().isdisjoint(hit.head)
    }
    if not spelled:
        return _within(kinds, words)
    listed = {at: globs for at, globs in kinds.items() if locate(words[max(at - 2, 0) : at + 3], "or|and")}
    return _within(spelled | listed, words)


def _within(targets: dict[int, list[str]], words: list[Word]) -> dict[int, list[str]]:
    """ "*.js files in src/" are the files that fit both."""
    if len(targets) < 2:
        return targets
    *kinds, (last, places) = sorted(targets.items())
    first, names = kinds[0][0], [name for _, globs in kinds for name in globs]
    link = words[kinds[-1][0] : last + 1]
    is_listed = locate(link, "or|and")  # "dist/ or anything in vendor/"
    if is_listed or not locate(link, "in|under|inside|into|at|to") or "/" not in places[0]:
        return targets
    folder = places[0].removesuffix("*.*").rstrip("/")
    depth = "/" if folder == "." else "/**/"
    return {first: [name if name[0] == "!" else f"{folder}{depth}{name}" for name in names]}


def _is_a_verb(words: list[Word], hit: Hit) -> bool:
    """True for "licensed" and "tested", which are no files."""
    word = words[hit.head.start].low
    return word.endswith(("ed", "ing")) and word not in hit.cue


def _ends_a_noun(words: list[Word], position: int) -> bool:
    """False for the "migration" in "migration names"."""
    return all(
        is_light(word) or word.is_any(_WHOLE) or word.is_chinese or locate([word], "|".join(_VERBS.values()))
        for word in words[position : position + 1]
    )


def _verbs(words: list[Word], target: int, taken: set[int]) -> list[str]:
    """The kinds of access whose verb has the files as its object, or as its subject."""
    found = []
    for access, phrases in _VERBS.items():
        for span in locate_all(words, phrases):
            if access == "create" and locate(words, "alone|to me|leave it|leave them"):
                continue
            if span.start in taken and not locate(words[span.start :][:1], "new"):
                continue
            if span.start <= target:
                found += [access] * _reaches(words[span.stop : target])
            elif _is_bare(words[span.stop :]) and not _is_an_outcome(words[span.start - 1 : span.start + 1]):
                found.append(access)
    return found


def _reaches(between: list[Word]) -> bool:
    """False where the verb has another object, as in "change the port in app.py"."""
    if locate(between, "it in|them in|those in|that in|it into|them into|section|entry from|line from"):
        return False
    verbs = "|".join(_VERBS.values())
    content = [
        position
        for position, word in enumerate(between)
        if not (is_light(word) or word.is_any(_WHOLE) or word.is_chinese or locate([word], verbs))
    ]
    if not content or locate(between, "file|folder|script"):
        return True
    return len(content) < 2 and not any(word.low in PREPOSITIONS for word in between[content[0] :])


def _is_an_outcome(pair: list[Word]) -> bool:
    """True for the last verb of "you edited the project and it wouldn't open"."""
    return bool(locate(pair[1:], "fix|make|show") or locate(pair, "wouldn't open|wouldn't load"))


def _is_bare(rest: list[Word]) -> bool:
    return not rest or is_light(rest[0]) or rest[0].is_chinese


def _access(words: list[Word], verbs: list[str], targets: dict[int, list[str]]) -> list[str]:
    is_secret = any(sign in globs[0] for globs in targets.values() for sign in files.SECRET_PATHS)
    access = []
    if ("read" in verbs and not locate(words, "read only|only read|look only")) or (
        is_secret
        and (locate(words, KEEP_OUT) or (not verbs and locate(words, "business|for you|yours|private")))
    ):
        access.append("read")
    is_kept = locate(words, f"{GENERATED}|{KEEP_OUT}|{UNCHANGING}") and not locate(words, "no-go in")
    if "write" in verbs or is_kept:
        access.append("edit" if locate(words, _SETTLED) else "write")
    elif "delete" in verbs:
        access.append("delete")
    elif "create" in verbs:
        is_new = locate(words, "new|another|create|extra|more") or not locate(words, "write|add|put")
        is_new = is_new or (locate(words, "file|root") and not locate(words, "outside"))
        access.append("create" if is_new else "write")
    elif not access and _is_all_about(words, targets):
        access.append(
            "create" if locate(words[: min(targets)], "no|enough|want|need|is there|we dont do") else "write"
        )
    return access


def _is_all_about(words: list[Word], targets: dict[int, list[str]]) -> bool:
    """True for "legacy/ is not yours" and "no more markdown files", which need no verb."""
    before = words[: min(targets)]
    if locate(words, "use|run|call|import|only|do|need") and not locate(
        words, "yours|mine|my|we dont do|dont need"
    ):
        return False
    if locate(before[-2:], "from|for|in a") or locate(before, "it|them|field|section"):
        return False
    after = [
        word
        for word in words[max(targets) + 1 :]
        if not (word.is_any(_WHOLE) or is_path(word) or _KINDS.find([word]))
    ]
    if (
        locate(before, "owns|own by|maintain|manage")
        or locate(before[1:2], "own")
        or (locate(before, "no more") and locate(words, "file"))
    ):
        return True
    is_owned = any(word.is_stance for word in after[:2])
    return all(is_light(word) or word.is_any(_WHOLE) for word in before) and (
        is_owned or has_no_object(after, 0)
    )
