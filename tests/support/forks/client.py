"""Python runs this as it starts. `socket` and `signal` are slow to import, so it uses what they wrap."""

import _signal
import _socket
import marshal
import os
import sys

PROGRAMS = ("agent-recall", "agent-recall-mcp")


def hand_over():
    """Wait for a fork to run this program, and end as it did. Returns only if the server declines."""
    umask = os.umask(0o077)
    os.umask(umask)
    request = {
        "prefix": sys.prefix,
        "encoding": sys.stdout.encoding,
        "command": sys.argv,
        "path": sys.path,
        "environment": dict(os.environ),
        "cwd": os.getcwd(),
        "umask": umask,
    }
    streams = b"".join(number.to_bytes(4, sys.byteorder) for number in range(3))
    server = _socket.socket(_socket.AF_UNIX)
    server.connect(os.path.join(os.path.dirname(__file__), "socket"))
    server.sendmsg([b"."], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, streams)])
    server.sendall(marshal.dumps(request))
    if fork := receive(server):
        for number in (_signal.SIGINT, _signal.SIGTERM):
            _signal.signal(number, lambda number, _: os.kill(fork, number))
        end_with(receive(server))
    server.close()


def receive(server):
    return int(server.recv(12, _socket.MSG_WAITALL))


def end_with(status):
    if status < 0:
        if -status != _signal.SIGKILL:
            _signal.signal(-status, _signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    os._exit(status)


if (
    os.path.basename(sys.argv[0]) in PROGRAMS
    and not os.environ.get("REAL_PROCESSES")
    and None not in (sys.stdin, sys.stdout, sys.stderr)
):
    hand_over()
