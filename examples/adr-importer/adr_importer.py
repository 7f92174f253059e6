"""Imports the architecture decision records in each project's docs/adr."""

from agent_recall_core.plugins import Finding, decode_text, hookimpl


@hookimpl
def find_imports(scan):
    from pathlib import Path

    for project in scan.projects:
        for file in sorted(Path(project, "docs", "adr").glob("[0-9]*.md")):
            yield read(file, project)


def read(file, project):
    try:
        text = decode_text(file.read_bytes())
    except (OSError, UnicodeError) as error:
        return Finding(str(file), folder=project, problem=str(error))
    headings = (line[2:] for line in text.splitlines() if line.startswith("# "))
    return Finding(str(file), text, title=next(headings, file.stem), folder=project, room="decisions")
