"""Drills that fork. Each runs in a process of its own, which has no thread and no open store."""

import gc
import json
import os
import pkgutil
import resource
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import count
from pathlib import Path
from random import Random

from agent_recall_cli.running import run as run_command
from agent_recall_core.api import Store
from agent_recall_core.loop import HookEvent, respond
from durability import surfaces, writes
from durability.surfaces import NAMES, RefusedError, fork, opened


class Diary:
    """What was tried, acknowledged and refused, in a file that outlives a killed writer."""

    def __init__(self):
        self.descriptor, self.path = tempfile.mkstemp(dir=Path.home())
        os.close(self.descriptor)
        self.descriptor = os.open(self.path, os.O_WRONLY | os.O_APPEND)

    def write(self, surface, random):
        write = writes.made_up(random, random.choice(surface.kinds))
        self._note("tried", write)
        try:
            surface.write(*write)
        except RefusedError as error:
            self._note("refused", str(error))
        else:
            self._note("acknowledged", write)

    def read(self):
        found = {"tried": [], "acknowledged": [], "refused": []}
        for line in Path(self.path).read_text(encoding="ascii").splitlines():
            with suppress(ValueError):  # Cut short by the kill.
                name, value = json.loads(line)
                found[name].append(value)
        return found

    def _note(self, name, value):
        os.write(self.descriptor, f"\n{json.dumps([name, value])}".encode())


def crowd(processes, each, cold=False):
    """Writers that start at once, a quarter of them on each surface."""
    diary, (gate, opener) = Diary(), os.pipe()

    def writer(number):
        os.close(opener)
        random = Random(number)
        with opened(NAMES[number % len(NAMES)], cold) as surface:
            os.read(gate, 1)
            for _ in range(each):
                diary.write(surface, random)

    children = [fork(partial(writer, number)) for number in range(processes)]
    os.close(opener)
    assert not any(os.waitpid(child, 0)[1] for child in children)
    return diary.read()


def kills(times):
    """A writer that never rests is killed with its children, at a random moment, again and again."""
    diary, timing = Diary(), Random(9)

    def writer(number, ready):
        os.setsid()
        random = Random(number)
        with opened(NAMES[number % len(NAMES)]) as surface:
            os.write(ready, b".")
            for _ in count():
                diary.write(surface, random)
                os.write(ready, b".")

    pace = dict.fromkeys(NAMES, 0.0)
    for number in range(times):
        name, (signs, ready) = NAMES[number % len(NAMES)], os.pipe()
        child = fork(partial(writer, number, ready))
        os.close(ready)
        assert os.read(signs, 1)
        # Up to twice as long as a write takes here, so that on any machine the kills fall all over one.
        if number // len(NAMES) % 10 == 0:
            started = time.monotonic()
            assert os.read(signs, 1)
            pace[name] = time.monotonic() - started
        time.sleep(timing.uniform(0, 2 * pace[name]))
        os.killpg(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        while os.read(signs, 100):  # It closes when the writer's children are gone too.
            pass
        os.close(signs)
    return diary.read()


def on_every_surface(diary, rounds, seed):
    def writer(name):
        random = Random(f"{seed} {name}")
        with opened(name) as surface:
            for _ in range(rounds):
                diary.write(surface, random)

    for name in NAMES:
        assert not os.waitpid(fork(partial(writer, name)), 0)[1]


def readings():
    """What a user gets from a store in this state."""
    hooks = surfaces.Hooks()
    return {
        "recall": surfaces.run_program(["recall", "yarn"]),
        "doctor": surfaces.run_program(["doctor"]),
        "briefing": hooks.send("SessionStart")[0],
        "guard": hooks.attempt()[0],
    }


def as_it_is():
    diary = Diary()
    on_every_surface(diary, 6, "as it is")
    return diary.read() | readings()


def full_disk(kept_in):
    """Needs a mount namespace of its own. Fills a real file system, then frees it a page at a time."""
    root, diary = Store().root, Diary()
    os.mkdir(root)
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", root], check=True)
    assert not os.waitpid(fork(writes.prepare), 0)[1]
    ballast = os.path.join(root, ".ballast")
    for pages in (1, 2, 3, 5, 8, 13, 21, 34, 0):
        with suppress(OSError), open(ballast, "ab", 0) as file:
            while file.write(bytes(1 << 16)):
                pass
        os.truncate(ballast, os.path.getsize(ballast) - pages * resource.getpagesize())
        on_every_surface(diary, 2, pages)
    with suppress(OSError), open(ballast, "ab", 0) as file:
        while file.write(bytes(1 << 16)):
            pass
    seen = readings()
    os.remove(ballast)
    subprocess.run(["cp", "-a", root, kept_in], check=True)
    return diary.read() | seen


def warm_up():
    """Import the product and fill its caches, on a store that is thrown away."""
    for package in map(
        import_module, (f"agent_recall_{name}" for name in ("core", "rules", "layers", "cli"))
    ):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith("__main__"):
                import_module(module.name)
    with tempfile.TemporaryDirectory() as root:
        os.environ["AGENT_RECALL_ROOT"] = root
        for name in ("sdk", "mcp"):
            with opened(name) as surface:
                for kind in surface.kinds:
                    surface.write(*writes.made_up(Random(kind + name), kind))
        respond(HookEvent("prompt", "claude-code", "s", os.getcwd(), prompt="Never edit the file a.lock"))
        run_command(["correct", "never use yarn"], sys.stdout)
        del os.environ["AGENT_RECALL_ROOT"]
    surfaces.server(Store().root)
    gc.collect()
    gc.freeze()


if __name__ == "__main__":
    drill, arguments = json.loads(sys.argv[1])
    warm_up()
    print("\n" + json.dumps(globals()[drill](*arguments)))
