"""Installs and removes the nightly job, with whichever scheduler the system has."""

import os
import sys
import zlib
from contextlib import suppress
from dataclasses import dataclass
from datetime import time

from agent_recall_cli import launch
from agent_recall_cli.nightly import cron, launchd, schtasks, systemd
from agent_recall_cli.nightly.job import Job, Scheduler
from agent_recall_core import api
from agent_recall_layers import api as layers_api

_SCHEDULERS: dict[str, Scheduler] = {
    "cron": cron,
    "systemd": systemd,
    "launchd": launchd,
    "schtasks": schtasks,
}
_SETTINGS = "dream"
_DEFAULT_TIME = "03:30"


@dataclass(frozen=True)
class Scheduled(api.Result):
    scheduler: str
    name: str
    at: str
    definition: str
    dry_run: bool
    warning: str

    def card(self) -> str:
        if self.dry_run:
            return f"Would give {self.scheduler} this job:\n{self.definition.rstrip()}"
        done = f"Scheduled a dream for {self.at} each night, as the {self.scheduler} job {self.name}."
        return "\n".join(
            filter(None, [done, "To undo: agent-recall dream --schedule --remove", self.warning])
        )


@dataclass(frozen=True)
class Unscheduled(api.Result):
    scheduler: str
    name: str
    removed: bool
    dry_run: bool

    def card(self) -> str:
        job = f"{self.scheduler} job {self.name}"
        if self.dry_run:
            return f"Would remove the {job}, if it is there."
        return f"Removed the {job}." if self.removed else f"There is no {job}."


def install(
    memory: api.Memory, scheduler: str | None, at: str | None, dry_run: bool, *, sync: bool
) -> Scheduled:
    store = memory.store
    earlier, job = store.config(_SETTINGS).get("scheduler"), _job(store.root, at or _DEFAULT_TIME)
    if sync:
        job = job._replace(command=[*job.command, "--sync"])
    name = _chosen(scheduler or earlier)
    definition = _SCHEDULERS[name].definition(job)
    if not dry_run:
        _SCHEDULERS[name].install(job)
        if earlier != name and earlier in _SCHEDULERS:
            with suppress(api.AgentRecallError):  # That it no longer works may be why another was chosen.
                _SCHEDULERS[earlier].remove(job)
        store.configure(_SETTINGS, {"scheduler": name})
        layers_api.expect_dreams(memory, True)
    warning = f"{sys.prefix} looks temporary, and the job stops working when it is cleaned away."
    return Scheduled(
        scheduler=name,
        name=job.name,
        at=f"{job.at:%H:%M}",
        definition=definition,
        dry_run=dry_run,
        warning=warning if launch.is_throwaway() else "",
    )


def remove(memory: api.Memory, scheduler: str | None, dry_run: bool) -> Unscheduled:
    store = memory.store
    earlier, job = store.config(_SETTINGS).get("scheduler"), _job(store.root, _DEFAULT_TIME)
    name = _chosen(scheduler or earlier)
    removed = not dry_run and _SCHEDULERS[name].remove(job)
    if not dry_run and name == earlier:
        store.configure(_SETTINGS, {})
        layers_api.expect_dreams(memory, False)
    return Unscheduled(name, job.name, removed, dry_run)


def is_installed(store: api.Store) -> bool:
    return "scheduler" in store.config(_SETTINGS)


def _chosen(name: str | None) -> str:
    if not name:
        native = {"darwin": "launchd", "win32": "schtasks"}.get(sys.platform)
        return native or ("systemd" if systemd.is_running() else "cron")
    if name not in _SCHEDULERS:
        raise api.InputError(f"The scheduler must be one of {', '.join(_SCHEDULERS)}, not {name!r}.")
    return name


def _job(root: str, at: str) -> Job:
    try:
        hour, minute = map(int, at.split(":"))
        moment = time(hour, minute)
    except (ValueError, OverflowError):
        raise api.InputError(f"--at must be a time of day such as {_DEFAULT_TIME}, not {at!r}.") from None
    # A scheduler knows nothing of this shell's environment, so the root is always named.
    command = [*launch.program("agent-recall", "agent_recall_cli"), "dream", "--root", root]
    if any(char < " " for char in "".join(command)):
        raise api.InputError(
            f"No scheduler can hold the control character in {command!r}. Rename that folder."
        )
    suffix = "" if root == launch.default_root() else f"-{zlib.crc32(os.fsencode(root)):08x}"
    return Job(f"agent-recall-dream{suffix}", command, moment)
