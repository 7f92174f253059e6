"""Turns the words of one forbidding clause into checks."""

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.compiler.code import banned_code, crossing_imports
from agent_recall_core.guards.compiler.commands import banned_commands, mutations
from agent_recall_core.guards.compiler.files import named_paths, protected_files
from agent_recall_core.guards.compiler.literals import spelled_commands, typed_command
from agent_recall_core.guards.compiler.narrowing import ENVIRONMENTS
from agent_recall_core.guards.compiler.services import is_about_messages, message_checks, service_checks
from agent_recall_core.guards.language.cues import locate
from agent_recall_core.guards.language.stance import GENERATED, KEEP_OUT, LOOKING, UNCHANGING
from agent_recall_core.guards.language.words import Word
from agent_recall_core.guards.vocabulary.terms import DATABASE_CLIENTS, REMOTE_CLIENTS
from agent_recall_core.guards.vocabulary.tools import AMBIGUOUS_PROGRAMS

_RUNNERS = "pytest|jest|vitest|rspec|playwright|python|torchrun|node|bash|sh"
_REACHING = f"""run anything|run command|touch|connect|cluster|profile|context|account|against|access|point
    hit|curl|query|go near|{KEEP_OUT}|talk to"""


def banned(words: list[Word], context: list[Word]) -> list[Check]:
    """`context` is the whole rule."""
    if is_about_messages(words):
        return message_checks(words)
    if special := service_checks(words, context) or crossing_imports(words):
        return special
    if (verdict := locate(words, GENERATED)) and named_paths(words[: verdict.start]):
        return protected_files(words[: verdict.stop])  # what follows is the generator
    spelled = spelled_commands(words)
    taken = {position for command in spelled for position in command.span}
    rest = [word for position, word in enumerate(words) if position not in taken]
    paths = named_paths(rest)
    code, files = banned_code(words), protected_files(rest)
    if paths and not spelled and _is_about_running(words):
        scripts: list[Check] = [{"command": [path]} for path in paths if path.endswith(".py")]
        return [{"command": [_RUNNERS], "paths": paths}, *scripts]
    if files and not spelled and (paths or _is_about_editing(words)) and not (code and _adds(words, files)):
        return files + ([] if paths else _listed(words, context))
    if locate(words, LOOKING):
        return files or mutations(words)
    if commands := banned_commands(words, context):
        return _with_commands(commands, code, words, paths)
    if locate(words, "change anything|modify anything|write operation|mutate|make change"):
        return files or mutations(words)
    typed: list[Check] = [{"command": [text]} for text in [typed_command(words)] if text]
    return code or files or _environment_checks(words) or typed


def _is_about_running(words: list[Word]) -> bool:
    is_about_its_text = locate(words, f"edit|touch|modify|script|{UNCHANGING}")
    return bool(locate(words, "run|start$|launch$")) and not is_about_its_text


def _is_about_editing(words: list[Word]) -> bool:
    return not locate(words, "run|apply") and bool(
        locate(words, "edit|touch|modify|hand-edit|by hand|read|open|commit|delete|remove|alone|rewrite")
    )


def _adds(words: list[Word], files: list[Check]) -> bool:
    """Whether the files are only where the banned code would go."""
    is_read = "read" in files[0].get("access", ()) and locate(words, "read|open|cat|look")
    return not is_read and not locate(words, "edit|touch|modify|hand-edit|commit|delete|file")


def _listed(words: list[Word], context: list[Word]) -> list[Check]:
    """The actions beside files, as in "don't edit or run migrations"."""
    return banned_commands(words, context) if locate(words, "or|and") else []


def _with_commands(
    commands: list[Check], code: list[Check], words: list[Word], paths: list[str]
) -> list[Check]:
    patterns = commands[0].get("command", ["-"])
    if paths and all(text.split()[0] in ("rm", "cat") or text == "git add" for text in patterns):
        if locate(words, "outside"):
            return [commands[0] | {"paths": [f"!{glob}" for glob in paths]}]
        return protected_files(words) or [commands[0] | {"paths": paths}]
    imports = [check for check in code if "imports" in check]
    if imports and locate(words, "add|install") and not locate(words, "global|globally"):
        return imports
    if code and not imports and not locate(words, "or|and"):
        spelled = spelled_commands(words)
        if all(command.text in AMBIGUOUS_PROGRAMS for command in spelled):
            return code if spelled else code + commands
    return (
        commands
        + (code if all(command.is_bare for command in spelled_commands(words)) else imports)
        + (protected_files(words) if locate(words, "or edit|or touch|edit or") else [])
    )


def _environment_checks(words: list[Word]) -> list[Check]:
    """For "stay away from production", whatever reaches it."""
    names = ENVIRONMENTS.entries(words)
    if not names or not locate(words, _REACHING) or locate(words, "code|config|data"):
        return []
    clients = DATABASE_CLIENTS if locate(words, "database") else REMOTE_CLIENTS
    return [{"command": [clients], "text": names}]
