"""After each tool call: the fix for its error, and the memories and skills that name its files."""

from agent_recall_core.loop import Reply, Session
from agent_recall_layers.exchanges import work
from agent_recall_rules import settings
from agent_recall_rules.guards import history
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.handlers.session import Session as RulesSession


def respond(session: Session) -> Reply:
    event, call = session.event, session.shared(RulesSession).call
    command, has_failed = _outcome(call, event.status, event.output)
    is_watched = bool(command) and settings.in_session(session).keeps_exchanges and event.status != "running"
    recalled, invitation = [], ""
    if has_failed:
        from agent_recall_layers.ambient import by_error, errors, repairs

        error = errors.error_lines(event.output)
        if settings.in_session(session).ambient:
            recalled.append(by_error.fix_for(session, error))
        if is_watched and error:
            repairs.note_failure(session, command, error)
    elif is_watched:
        from agent_recall_layers.ambient import repairs

        invitation = repairs.note_success(session, command)
    skills = ""
    if call.files:
        from agent_recall_layers.ambient import by_file

        skills = by_file.skills_for(session, call)
        recalled += by_file.notes_for(session, call) if settings.in_session(session).ambient else []
    return Reply(
        context="\n".join(filter(None, [skills, invitation])), recalled="\n".join(filter(None, recalled))
    )


def _outcome(call: ToolCall, status: str, output: str) -> tuple[str, bool]:
    """The last command of the call that matters, and whether it failed, though a pipe may hide that."""
    commands = [command for command in call.commands if work.matters(command.stage.words)]
    if not commands or status == "running":
        return "", status == "failed"
    has_failed = commands[-1] not in history.succeeded(call, status, output)
    return " ".join(commands[-1].stage.words), has_failed
