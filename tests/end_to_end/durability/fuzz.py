"""Fuzzes one parser with atheris (`pip install atheris`), under a scratch home folder.

python tests/end_to_end/durability/fuzz.py shell|rule|front_matter|query RUNS [libFuzzer options]
"""

import os
import sys
import tempfile
from pathlib import Path

import atheris


def main(name, runs, *options):
    scratch = tempfile.mkdtemp(prefix="agent-recall-fuzz-")
    os.environ.update(HOME=scratch, USERPROFILE=scratch, AGENT_RECALL_ROOT=os.path.join(scratch, "store"))
    os.chdir(scratch)
    with atheris.instrument_imports(include=["agent_recall_core", "agent_recall_rules"]):
        import parsers

        target = getattr(parsers, name)
        for word in parsers.WORDS[target]:  # Modules that load on first use are instrumented too.
            target(word)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in parsers.WORDS[target])
    Path("words").write_text("".join(f'"{word}"\n"{word} "\n' for word in escaped), encoding="ascii")
    limits = [f"-runs={runs}", "-timeout=60", "-max_len=300", "-len_control=0"]
    atheris.Setup(
        [sys.argv[0], "-dict=words", f"-artifact_prefix={scratch}/", *limits, *options],
        lambda data: target(data.decode(errors="replace")),
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
