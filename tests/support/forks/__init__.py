"""Spares our programs their imports when a shell, a client or a test starts them.

`client.py` is on PYTHONPATH as `sitecustomize`. In `agent-recall` and `agent-recall-mcp` it hands the run
to a fork of `server.py`, which has imported them already. The fork has the run's own environment, folder,
streams, signals and exit status. What it cannot show is how the program starts, so REAL_PROCESSES=1 turns
this off, as does a variable that changes how Python starts.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

# macOS has `fork`, but its system libraries do not survive one.
CAN_FORK = sys.platform == "linux"


@contextmanager
def serving():
    here = Path(__file__).parent
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        shutil.copy(here / "client.py", Path(folder, "sitecustomize.py"))
        with socket.create_server(os.path.join(folder, "socket"), family=socket.AF_UNIX) as listener:
            server = subprocess.Popen(
                [sys.executable, "-P", here / "server.py", str(listener.fileno())],
                env=environment | {"HOME": os.devnull},
                cwd=folder,
                stdin=subprocess.PIPE,
                pass_fds=[listener.fileno()],
            )
        patch.setenv("PYTHONPATH", folder, prepend=os.pathsep)
        with server:  # It ends when its input is closed.
            yield
