"""What a transcript's path says. In a database of many sessions, the path is `FILE.db#SESSION`."""

import os
import re


def file_of(transcript: str) -> str:
    file, mark, _ = transcript.rpartition(".db#")
    return f"{file}.db" if mark else transcript


def session_of(transcript: str) -> str:
    """The id that the client's hooks give the session. It ends the file's name, or is its folder's."""
    if ".db#" in transcript:
        return transcript.rpartition(".db#")[2]
    folder, file = os.path.split(transcript)
    name = os.path.splitext(file)[0]
    if name == "events":
        return os.path.basename(folder)
    found = re.search(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$", name)
    return found[0] if found else name
