"""Compiles what a rule asks for: one tool over its rivals, or something that a call must carry."""

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.compiler.commands import is_flag, literal_commands
from agent_recall_core.guards.compiler.files import named_libraries
from agent_recall_core.guards.language.cues import locate
from agent_recall_core.guards.language.words import Word
from agent_recall_core.guards.vocabulary import tools

_COMMIT_TYPES = ("feat", "fix", "chore", "docs", "refactor", "test", "ci", "build", "perf", "style", "revert")
# A message that a substitution or a variable supplies can't be judged.
_CONVENTIONAL = "|".join([*(f"{kind}{sign}*" for kind in _COMMIT_TYPES for sign in ":(!"), "$*"])
_RUNNERS = {
    "uv run": "uv run",
    "poetry run": "poetry run",
    "bundle exec": "bundle exec",
    "in docker|inside docker|in container|inside container|through docker|docker compose exec": "docker",
}


def rivals(words: list[Word]) -> list[Check]:
    """For "use pnpm", the other package managers."""
    programs = {text.split()[0] for text, _ in literal_commands(words)}
    checks: list[Check] = []
    for family in tools.PROGRAM_FAMILIES:
        if chosen := sorted(programs & family.keys() - tools.COEXISTING):
            others = [command for name, command in family.items() if name not in programs]
            checks += [{"command": others, "instead": chosen}] if others else []
    libraries = named_libraries(words)
    for names in tools.LIBRARY_FAMILIES:
        chosen = [name for name in names if name in libraries]
        if chosen and len(chosen) < len(names) and names[0] not in chosen:
            checks.append({"imports": [name for name in names if name not in chosen], "instead": chosen})
    return checks


def requirements(words: list[Word]) -> list[Check]:
    """For "always run pytest with -x" and "never run pytest without -x" alike."""
    if locate(words, "subagent|sub-agent|agent|task") and locate(words, "model|sonnet|haiku|opus"):
        models = [name for name in ("sonnet", "haiku", "opus") if locate(words, name)]
        return [{"tool": ["Agent"], "requires": [f"model=*{models[0]}*" if len(models) == 1 else "model"]}]
    if locate(words, "pr|pull request") and locate(words, "draft"):
        return [{"command": ["gh pr create"], "requires": ["--draft"]}]
    if locate(words, "conventional commit"):
        return [{"command": ["git commit --message"], "requires": [f"--message={_CONVENTIONAL}"]}]
    if locate(words, "kubectl") and locate(words, "namespace"):
        named = "kubectl get|apply|delete|describe|logs|exec|rollout|scale"
        return [{"command": [named], "requires": ["--namespace|--all-namespaces"]}]
    if locate(words, "commit") and locate(words, "sign off|sign-off|signoff|signed-off-by"):
        return [{"command": ["git commit"], "requires": ["--signoff"]}]
    commands = [text for text, _ in literal_commands([word for word in words if not is_flag(word)])]
    for cue, runner in _RUNNERS.items():
        if locate(words, cue):
            inner = [text.removeprefix(runner).strip() for text in commands]
            inner = [text for text in inner if text and text.split()[0] in tools.PROGRAMS - {"docker"}]
            inner = inner or (["pytest|rspec|jest"] if locate(words, "test") else [])
            if inner or runner.endswith(" run"):
                return [{"command": inner or ["python|pytest"], "requires": [runner]}]
    flags = [part for word in words for part in word.text.split() if is_flag(Word(part))]
    hosts = [text.partition(" -")[0] for text in commands]
    hosts = hosts or [f"git {verb}" for verb in ("commit", "pull", "merge") if locate(words, verb)]
    is_preview = "--dry-run" in flags and locate(words, "first|before")
    return [{"command": hosts[:1], "requires": flags}] if hosts and flags and not is_preview else []
