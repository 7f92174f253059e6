"""Starts a drill of `drills.py`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest


def drill(name, *arguments, through=()):
    """Its result. `through` is a program that starts it, such as `unshare`."""
    if not hasattr(os, "fork"):
        pytest.skip("the drills fork")
    done = subprocess.run(
        [*through, sys.executable, "-m", "durability.drills", json.dumps([name, arguments])],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, Path(__file__).parents[1:3]))},
        capture_output=True,
        encoding="utf-8",
        timeout=1800,
    )
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def require(*command):
    """Skip the test unless this machine lets the command succeed."""
    try:
        subprocess.run(command, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"needs {' '.join(command)}")
