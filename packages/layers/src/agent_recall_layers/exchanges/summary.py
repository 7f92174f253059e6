"""The gist of a reply, for the briefing and for an exchange that has grown old."""

from agent_recall_core import clock
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.redact import redact
from agent_recall_layers.exchanges import folder
from agent_recall_rules.language.sentences import sentences

_IN_A_BRIEFING = 420
# A shorter reply, such as "You're welcome!", says nothing of the work.
_SHORTEST_REPORT = 20
_FILES_READ = 3


def where_the_work_stands(root: str, project: str) -> str:
    """The project's last reply, with its day and branch; empty if there is none."""
    exchanges = [
        exchange
        for path in folder.latest_files(root, project, _FILES_READ)
        for exchange in folder.read(root, path)
        if exchange.replied and not exchange.is_disputed and not clock.is_future(exchange.at)
    ]
    reports = [each for each in exchanges if len(each.replied.encode()) >= _SHORTEST_REPORT or each.changed]
    if not exchanges:
        return ""
    last = max(reports or exchanges, key=lambda exchange: exchange.at)
    branch = f" on {one_line(last.branch, 60)}" if last.branch else ""
    return redact(f"{clock.local_date_of(last.at)}{branch}, {gist(last.replied, _IN_A_BRIEFING)}")


def gist(reply: str, length: int) -> str:
    """Shorten a reply's prose from the middle: it opens with what was done and ends with what is left."""
    prose = one_line(" ".join(reply.split("```")[::2]).strip() or reply, len(reply) + 1)
    if len(prose) <= length:
        return prose
    # Whole sentences where they fit, so that a guess keeps its mark.
    parts = sentences(prose.replace(": ", ":\n"))
    ending = _fitting(parts[:0:-1], length // 2)[::-1]
    room = length - len(" ".join(["…", *ending])) - 1
    opening = _fitting(parts[: len(parts) - len(ending)], room) or [prose[:room]]
    return " ".join([*opening, "…", *ending])


def _fitting(sentences: list[str], length: int) -> list[str]:
    kept: list[str] = []
    for sentence in filter(None, sentences):
        length -= len(sentence) + 1
        if length < 0:
            break
        kept.append(sentence)
    return kept
