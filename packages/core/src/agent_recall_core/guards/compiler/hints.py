"""The last resort, for a rule whose point is spread over its clauses: "vite is up already, in my tmux"."""

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.compiler.choices import ticketed
from agent_recall_core.guards.compiler.code import banned_code
from agent_recall_core.guards.compiler.commands import mutations
from agent_recall_core.guards.compiler.files import CHANGES, named_kinds, named_paths
from agent_recall_core.guards.compiler.narrowing import narrowed
from agent_recall_core.guards.language.clauses import Clause, joined
from agent_recall_core.guards.language.cues import is_light, locate, locate_all
from agent_recall_core.guards.language.words import Word
from agent_recall_core.guards.vocabulary.files import SECRET_PATHS
from agent_recall_core.guards.vocabulary.hints import CONTRASTS, HINTS
from agent_recall_core.guards.vocabulary.table import Table
from agent_recall_core.guards.vocabulary.tools import PROGRAM_FAMILIES

_HINTS = Table("command", HINTS)
_CONTRASTS = Table("command", CONTRASTS)
_MAKING = "writes|generates|regenerates|produces|emits|rewrites|overwrites"
_OWNING = "own|maintain|manage"
_UNFIT = "does not work|will not work|will break|would break|would bypass|bypasses|breaks|corrupts|messes up"
_OVERWRITTEN = """hand edit|manual edit|edit by hand|hand-edit|your edit|your change|edit it|edit them
    type into|by hand"""
_IN_VAIN = "vanish|disappear|overwrite|overwritten|lost|wiped|clobbered|pointless|regenerate|reverted|nowhere"
_IRREPLACEABLE = "only copy|irreplaceable|no backup|not backed up|can not be regenerated|can not lose"
_LIVE = "live key|real key|production key|live credential|real credential|production credential|real secret"
_LOOKS = "search|read|get|describe|logs|list|show|status|diff|plan|template|view"
_SPECTATING = "spectator|just read it|just read them|only read it|only read them|only look at it"
_CHANGES_IT = "change or create|create or change|edit or create|create or edit|change anything|write to it"
_SOLE_PLACE = """only place|only file|only module|one place|anywhere else|everywhere else|nowhere else
    one file|only belongs|only in|is allowed to import|may import|can import"""


def hinted(clauses: list[Clause]) -> list[Check]:
    words = joined(clauses)
    is_hedged = locate(words, "unless|except|no longer|anymore")
    if not clauses or is_hedged:
        return []
    if any(clause.stance == "permit" for clause in clauses):
        is_contrast = any(clause.forbids for clause in clauses)
        return (_listed(_CONTRASTS, words) or _only_looked_at(clauses)) if is_contrast else []
    return (
        narrowed(_listed(_HINTS, words), words, words)
        or _kept_files(clauses[0].words, words)
        or _secret_file(clauses)
        or _sole_place(clauses)
        or _sole_file(clauses)
        or _made_by_another(clauses)
        or _unfit_rival(clauses)
        or _only_looked_at(clauses)
        or ticketed(words)
    )


def _listed(table: Table, words: list[Word]) -> list[Check]:
    return [check for hit in table.find(words) for check in table.checks(hit.cue)]


def _only_looked_at(clauses: list[Clause]) -> list[Check]:
    """For "Notion is the team's wiki. Just read it"."""
    words = joined(clauses)
    is_limited = len(locate_all(words, _LOOKS)) > 1 and locate(words, "only|nothing else|that is it")
    is_kept = any(clause.forbids and clause.has(_CHANGES_IT) for clause in clauses[1:])
    return mutations(clauses[0].words) if is_limited or is_kept or locate(words, _SPECTATING) else []


def _sole_file(clauses: list[Clause]) -> list[Check]:
    """For "en.yml is the only locale file that you edit"."""
    words = joined(clauses)
    names = [glob for glob in named_paths(words) if "/" not in glob]
    is_sole = locate(words, "only") and locate(words, "you change|you edit|you touch|we edit|edited by us")
    is_sole = is_sole or (locate(words, "other than") and locate(words, _OWNING))
    kinds = named_kinds([word for word in words if not named_paths([word])])
    among = [glob for glob in named_paths(words) if glob[-1] == "/"] or kinds
    return [{"paths": [*among, f"!{names[0]}"]}] if is_sole and among and len(names) == 1 else []


def _made_by_another(clauses: list[Clause]) -> list[Check]:
    """For "sqlc generates internal/db, change the queries"."""
    words = clauses[0].words
    verb = locate(words[:3], _MAKING)
    is_redirected = any(clause.has(f"{CHANGES}|you write") for clause in clauses[1:])
    if not verb.start or not is_redirected or any(map(is_light, words[: verb.start])):
        return []
    made = words[verb.stop :][:3]
    paths = named_paths(made) or named_kinds(made)
    is_needed = any(set(named_paths(clause.words)) & set(paths) for clause in clauses[1:])
    return [{"paths": paths}] if paths and not is_needed else []


def _unfit_rival(clauses: list[Clause]) -> list[Check]:
    """For "npm will break the lockfile, we have yarn"."""
    said = {word.low for word in joined(clauses)}
    for clause in clauses:
        name = clause.words[0].low
        for family in PROGRAM_FAMILIES:
            rivals = sorted(said & family.keys() - {name})
            if name in family and rivals and locate(clause.words[1:4], _UNFIT):
                return [{"command": [family[name]], "instead": rivals}]
    return []


def _kept_files(opening: list[Word], words: list[Word]) -> list[Check]:
    """The files that the rule opens with, where it goes on to say that a change is futile or final."""
    paths = named_paths(opening) or named_kinds(opening[:2])
    if not paths or len(named_paths(opening)) > 1:
        return []
    if locate(words, _OVERWRITTEN) and locate(words, f"{_IN_VAIN}|is wrong|always wrong"):
        return [{"paths": paths}]
    if locate(opening, "get corrupted|corrupt|break") and locate(opening, "you touch|you edit"):
        return [{"paths": paths}]
    return [{"paths": paths, "access": ["edit", "delete"]}] if locate(words, _IRREPLACEABLE) else []


def _secret_file(clauses: list[Clause]) -> list[Check]:
    """For ".env has the live keys in it"."""
    for clause in clauses:
        paths = named_paths(clause.words)
        is_live = clause.has(_LIVE) and not clause.has("no|not|never|without")
        if paths and is_live and any(sign in paths[0] for sign in SECRET_PATHS):
            return [{"paths": paths, "access": ["read"]}]
    return []


def _sole_place(clauses: list[Clause]) -> list[Check]:
    """For "db.py is the only place that may call psycopg.connect"."""
    words = joined(clauses)
    paths = named_paths(words)
    if len(paths) != 1 or not locate(words, _SOLE_PLACE):
        return []
    said = [clause for clause in clauses if clause.has(_SOLE_PLACE)]
    rest = [word for word in said[0].words if not named_paths([word])] if said else []
    return [
        check | {"paths": [*check.get("paths", []), f"!{paths[0]}", "!*.md"]} for check in banned_code(rest)
    ]
