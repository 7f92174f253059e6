"""Provokes the faults of `data/errors.toml` in the real programs, and adds them to `corpus/errors.jsonl`.

Only faults that the corpus lacks are run, so empty it to redo all. That needs their programs on the PATH,
and a scratch Postgres named by `PGHOST` and `PGUSER`. Each fault is run three times, with other paths, names,
numbers and line numbers. The first run is the one that gets fixed, and the others are its recurrences.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
RUNS = (
    {"folder": "work/shop", "@F": "main", "@N": "load_cart", "@D": "1"},
    {"folder": "src/acme/services/api-v2", "@F": "worker", "@N": "handler", "@D": "7"},
    {"folder": "ci/build-8f3a91c2", "@F": "sync_job", "@N": "nightly", "@D": "4"},
)
GIT_IDENTITY = {
    f"GIT_{role}_{field}": "dev@example.com"
    for role in ("AUTHOR", "COMMITTER")
    for field in ("NAME", "EMAIL")
}


def provoke(fault: dict[str, Any], subject: str, number: int) -> dict[str, str]:
    values = {**RUNS[number], "@S": subject}

    def filled(text: str) -> str:
        return re.sub("@[SFND]", lambda mark: values[mark[0]], text)

    with tempfile.TemporaryDirectory() as home:
        folder = Path(home, values["folder"])
        folder.mkdir(parents=True)
        for name, text in fault.get("files", {}).items():
            file = folder / filled(name)
            file.parent.mkdir(exist_ok=True)
            file.write_text("\n" * 9 * number + filled(text) + "\n", encoding="utf-8")
        command = filled(fault["run"])
        done = subprocess.run(
            ["bash", "-c", f"({command}) 2>&1"],
            cwd=folder,
            env={
                **os.environ,
                **GIT_IDENTITY,
                "npm_config_cache": home,
                "npm_config_update_notifier": "false",
            },
            stdout=subprocess.PIPE,
            encoding="utf-8",
            check=False,
        )
    if not done.returncode:
        raise SystemExit(f"{fault['name']} did not fail:\n{done.stdout}")
    output = done.stdout.replace(sys.prefix, "/home/dev/.venv")
    output = output.replace(home, "/home/dev").replace(str(Path.home()), "/home/dev")
    if "PGHOST" in os.environ:
        output = output.replace(os.environ["PGHOST"], "/run/postgresql")
    return {"command": command, "output": output}


def row_for(fault: dict[str, Any], subject: str) -> dict[str, Any]:
    runs = [provoke(fault, subject, number) for number in range(len(RUNS))]
    quoted = [line for line in runs[0]["output"].splitlines() if re.search(fault["line"], line)]
    if not quoted:
        raise SystemExit(f"{fault['name']} failed in another way:\n{runs[0]['output']}")
    return {
        "fault": f"{fault['name']} {subject}".strip(),
        "half": fault.get("half", "dev"),
        "quoted": "\n".join(quoted[:2]).strip(),
        "described": fault["described"].replace("@S", subject),
        "runs": runs,
    }


def main() -> None:
    faults = tomllib.loads((HERE / "data/errors.toml").read_text(encoding="utf-8"))["fault"]
    file = HERE / "corpus/errors.jsonl"
    made = {json.loads(line)["fault"] for line in file.read_text(encoding="utf-8").splitlines()}
    with file.open("a", encoding="utf-8") as corpus:
        for fault in faults:
            for subject in fault.get("subjects", [""]):
                if f"{fault['name']} {subject}".strip() not in made:
                    corpus.write(json.dumps(row_for(fault, subject), ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()
