"""Compiles what a rule asks for: one tool over its rivals, a convention, or what a call must carry."""

from itertools import pairwise

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.compiler.code import banned_code, named_libraries
from agent_recall_core.guards.compiler.commands import mutations
from agent_recall_core.guards.compiler.files import named_kinds, named_paths
from agent_recall_core.guards.compiler.literals import is_flag, spelled_commands
from agent_recall_core.guards.compiler.narrowing import narrowed
from agent_recall_core.guards.language.cues import has_no_object, is_light, locate, locate_all
from agent_recall_core.guards.language.stance import LOOKING
from agent_recall_core.guards.language.words import Word, unquoted
from agent_recall_core.guards.vocabulary import conventions, files, hazards, libraries, tools
from agent_recall_core.guards.vocabulary.table import Table
from agent_recall_core.guards.vocabulary.terms import JS

_CONVENTIONS = Table("command", conventions.CONVENTIONS)
_RUNNERS = Table("requires", conventions.RUNNERS)
_JOBS = Table("command", conventions.JOBS)
_PLACEABLE = Table("paths", files.PLACEABLE)
_VALUED = ("--profile", "--context", "--namespace", "--project", "--region", "--platform", "--base", "--env")
_TOOL_JOBS = """package|dependency|install|environment|venv|python|node|js|test|lint|format|type|search|build
    container|http|request|date|state|validation|icon|chart|log|codebase|monorepo|workspace|app|whole"""
_ASKS_FOR_A_KEY = """ticket|key|id|number|jira|issue|start with|prefix|look like|commit message|need|must
    reference|mention|include"""
_NEW_BRANCH = ["git checkout -b", "git switch --create"]
_MODELS = ("sonnet", "haiku", "opus")
_JS_TOOLS = ("jest", "vitest", "eslint", "prettier", "tsc", "vite", "webpack", "prisma", "vercel")


def demanded(words: list[Word], context: list[Word]) -> list[Check]:
    return (
        requirements(words)
        or _looking_only(words)
        or _through_a_script(words)
        or _placement(words, context)
        or rivals(words)
    )


def rivals(words: list[Word]) -> list[Check]:
    """For "use pnpm", the other package managers."""
    if (verb := locate(words, "replaced")).start and not locate(words, "with|by"):
        words = words[: verb.start]
    programs = {command.program for command in spelled_commands(words)}
    if named_paths(words) and locate(words, "in|under|for") and programs:
        return []  # a choice for one folder, where a command's folder is not always known
    if locate(words, "too$|as well|in addition") or _is_for_one_part(words):
        return []
    checks: list[Check] = []
    for family in tools.PROGRAM_FAMILIES:
        if chosen := sorted(programs & family.keys() - tools.COEXISTING):
            others = [command for name, command in family.items() if name not in programs]
            checks += [{"command": others, "instead": chosen}] if others else []
    named = named_libraries(words)
    for names in libraries.LIBRARY_FAMILIES:
        chosen = [name for name in names if name in named]
        if len(chosen) < len(names) and not libraries.EXCLUSIVE_LIBRARIES.isdisjoint(chosen):
            checks.append({"imports": [name for name in names if name not in chosen], "instead": chosen})
    return checks


def _is_for_one_part(words: list[Word]) -> bool:
    """True for "use bun for the benchmarks", where "use bun for installs" names the family's own job."""
    return any(
        not has_no_object(words, span.stop) and not locate(words[span.stop :][:4], _TOOL_JOBS)
        for span in locate_all(words, "for the|in the|only for")
    )


def requirements(words: list[Word]) -> list[Check]:
    """For "always run pytest with -x" and "never run pytest without -x" alike."""
    found = (read(words) for read in (_flags, runner, conventional, _unflagged))
    return next(filter(None, found), [])


def conventional(words: list[Word], *, is_wanted: bool = True) -> list[Check]:
    """What a rule would not mention unless it wanted it."""
    cues = dict.fromkeys(hit.cue for hit in _CONVENTIONS.find(unquoted(words)))
    listed = [check for cue in cues for check in _CONVENTIONS.checks(cue)]
    # "Subagents run on haiku" sets the model, where "subagents on opus chew through my quota" laments it.
    is_set = is_wanted or locate(words, "run|get|is|are|take|stay")
    return (_model(words) if is_set else []) or _branch_prefix(words) or ticketed(words) or listed


def _model(words: list[Word]) -> list[Check]:
    if not locate(words, "subagent|sub-agent|agent call|task call|spawn agent|task tool|agent tool"):
        return []
    models = [name for name in _MODELS if locate(words, name)]
    if not models and not locate(words, "model"):
        return []
    wanted = "model=" + "|".join(f"*{name}*" for name in models) if models else "model"
    return [{"tool": ["Agent"], "requires": [wanted]}]


def _branch_prefix(words: list[Word]) -> list[Check]:
    if not (locate(words, "branch") and locate(words, "prefix|start with|name|begin with|look like|call")):
        return []
    prefixes = [f"{word.text.partition('/')[0]}/*" for word in words if "/" in word.text[1:]]
    return [{"command": _NEW_BRANCH, "unless": prefixes}] if prefixes else []


def ticketed(words: list[Word]) -> list[Check]:
    """For "commit messages start with the ticket, like SHOP-123"."""
    keys = [word.text.strip("[]").partition("-") for word in words]
    globs = [f"*{key}-*" for key, _, number in keys if key.isupper() and number[:1].isdigit()]
    if not globs or not locate(words, _ASKS_FOR_A_KEY):
        return []
    if locate(words, "commit"):
        return [{"command": ["git commit --message"], "requires": [f"--message={globs[0]}|$*"]}]
    if locate(words, "branch"):
        return [{"command": _NEW_BRANCH, "unless": [globs[0], globs[0].lower()]}]
    is_title = locate(words, "pr title|pull request title")
    return [{"command": ["gh pr create --title"], "requires": [f"--title={globs[0]}|$*"]}] if is_title else []


def _flags(words: list[Word]) -> list[Check]:
    flags = [part for word in words for part in word.text.split() if is_flag(Word(part))]
    hosts = [command.text.partition(" -")[0] for command in spelled_commands(words)]
    hosts = hosts or [f"git {verb}" for verb in ("commit", "pull", "merge") if locate(words, verb)]
    owners = [tools.FLAG_OWNERS[flag] for flag in flags if flag in tools.FLAG_OWNERS]
    hosts = [owner for owner in owners if not hosts or _begins_with(owner, hosts[0])] or hosts
    if not hosts or not flags or locate(words, "first|before") or "--force-with-lease" in flags:
        return []
    if _are_tolerated(flags, words):
        return []
    if hosts[0] in tools.BROAD_PROGRAMS and not locate(words, "always|every|must|need|pass|without|-m"):
        return []
    if any(is_flag(word) and after.low in ("needs", "is") for word, after in pairwise(words[:4])):
        return []  # "sed -i needs a suffix" is about the flag, and does not ask for it
    if flags == ["-m"]:  # "python -m pytest" is how pytest is run, and says nothing of python
        inner = [command.text.partition("-m ")[2] for command in spelled_commands(words)]
        return [{"command": inner[:1], "requires": ["-m"]}] if inner and inner[0] else []
    values = {flag.text: value.text for flag, value in pairwise(words) if not is_light(value)}
    flags = [f"{flag}={values[flag]}" if flag in _VALUED and flag in values else flag for flag in flags]
    required = ["|".join(flags)] if locate(words, "or") else flags
    host = tools.MEANT["ansible"] if hosts[0] == "ansible" else hosts[0]
    checks: list[Check] = [{"command": [host], "requires": required}]
    # In "--env staging" the environment is what is asked for, not where.
    return checks if "=" in "".join(required) else narrowed(checks, words, words)


def _begins_with(pattern: str, command: str) -> bool:
    return pattern.startswith(f"{command} ") or command in pattern.split()[0].split("|")


def _unflagged(words: list[Word]) -> list[Check]:
    """For "never cargo update without naming a crate", and "without a filter"."""
    hinge = locate(words, "without")
    hosts = [command.text for command in spelled_commands(words[: hinge.start]) if not command.is_bare]
    missing = words[hinge.stop :][:3]
    if not hinge or len(hosts) != 1:
        return []
    if locate(missing, "name package|name crate|name gem|package name|specify package|argument"):
        return [{"command": hosts, "unless": [f"{hosts[0].split()[-1]} *"]}]
    flags = [f"--{word.low}" for word in missing[:2] if word.low in tools.SPOKEN_FLAGS]
    return [{"command": hosts, "requires": flags}] if flags else []


def _are_tolerated(flags: list[str], words: list[Word]) -> bool:
    """True for "rm -rf only in tmp/" and "no --delete unless asked", which limit a flag and don't want it."""
    hinge = locate(words, "unless|only on|only in|only for|only when|only if|only with|only against")
    is_limited = bool(hinge) and not any(map(is_flag, words[hinge.stop :]))
    return is_limited or not hazards.HAZARD_WORDS.isdisjoint(flags)


def runner(words: list[Word]) -> list[Check]:
    for name in _RUNNERS.entries(unquoted(words)):
        commands = [command.text.removeprefix(name).strip() for command in spelled_commands(words)]
        inner = [text for text in commands if text and text.split()[0] in tools.PROGRAMS - {*name.split()}]
        inner = inner or (["pytest|rspec|jest"] if locate(words, "test") else [])
        if inner or name.endswith(" run"):
            return [{"command": inner or ["python|pytest"], "requires": [name]}]
    return []


def _looking_only(words: list[Word]) -> list[Check]:
    is_looking = locate(words, LOOKING) or (
        locate(words, "only") and locate(words, "plan|get|describe|log|select|diff|status|preview|query")
    )
    return mutations(words) if is_looking else []


def _through_a_script(words: list[Word]) -> list[Check]:
    """For "tests go through make test", the tools that make would run."""
    scripts = [
        command.text
        for command in spelled_commands(words)
        if (command.program in ("make", "just", *JS.split("|")) and not command.is_bare)
        or "/" in command.program
    ]
    if not scripts or not locate(words, "through|with|use|only") or locate(words, "before|after|first"):
        return []
    raw = _JOBS.entries(words)
    if scripts[0].split()[0] in JS.split("|"):
        raw = [text for text in raw if text.startswith(_JS_TOOLS)]
    elif locate(words, "backend|python|api"):
        raw = [text for text in raw if not text.startswith(_JS_TOOLS)]
    return [{"command": raw, "instead": scripts}] if raw else []


def _all_but(allowed: list[str], before: list[Word], context: list[Word]) -> list[Check]:
    """One file is allowed among its kind or its neighbours, and one folder within the project."""
    if not allowed:
        return []
    if len(allowed) == 2 and "/" not in allowed[0] and "/" in allowed[1]:  # a name, and then its folder
        allowed = [f"{allowed[1].rstrip('/')}/{allowed[0]}"]
    parent, _, name = allowed[0].rpartition("/")
    among = [f"{parent}/"] * bool(parent) if "." in name else ["./"]
    within = named_paths(before) or among or named_kinds(context)
    return [{"paths": within + [f"!{glob}" for glob in allowed]}] if within else []


def _placement(words: list[Word], context: list[Word]) -> list[Check]:
    """For "tests go in tests/", and for "only edit web/"."""
    folders = [glob for glob in named_paths(words) if glob[0] != "!"]
    if not folders:
        return []
    elsewhere = [f"!{glob}" for glob in folders]
    if only := locate(words, "only edit|only touch|only change|only modify|only work|stay in|stay inside"):
        return _all_but(named_paths(words[only.stop :]), words[: only.start], context)
    verb = locate(words, "go in|go into|go under|go to|belong|live in|live under|put|keep")
    place = locate(words, "in|inside|under")
    if place and locate(words, "only|nowhere else") and (found := banned_code(words[: place.start])):
        return [check | {"paths": elsewhere} for check in found]
    kinds = _PLACEABLE.entries([word for word in words if "/" not in word.text])
    content = [word for word in words if not is_light(word) and "/" not in word.text]
    if not verb or not kinds or len(content) > 4 or not all("/" in glob or "__" in glob for glob in folders):
        return []
    return [{"paths": kinds + elsewhere, "access": ["create"]}]
