"""`dream`, with its nightly job and its Telegram summary."""

import os
import sys
from contextlib import suppress

import typer

from agent_recall_cli.declarations import Commands, Option
from agent_recall_cli.invocation import Invocation, printable, text_or_stdin
from agent_recall_cli.progress import DreamProgress
from agent_recall_core import api
from agent_recall_layers import api as layers_api

commands = Commands("Awareness")


@commands.define(
    "dream",
    dry_run="Show the plan, and change nothing.",
    nightly=Option("Install a job that dreams each night.", "--schedule"),
    remove="With `--schedule`: remove that job.",
    sync="Sync the store before and after it.",
    at=Option("When it runs. Default: 03:30.", metavar="HH:MM"),
    scheduler=Option("cron, systemd, launchd or schtasks. Default: this system's.", metavar="NAME"),
    chat=Option(
        "Have dreams send a summary there, or `off`. Asks for a bot's token.", "--telegram", metavar="CHAT"
    ),
)
def dream(
    call: Invocation,
    dry_run: bool = False,
    nightly: bool = False,
    remove: bool = False,
    sync: bool = False,
    at: str | None = None,
    scheduler: str | None = None,
    chat: str | None = None,
) -> None:
    """Consolidate all projects without a model, and report what was learned, decayed and crystallized."""
    if not nightly and (remove or at or scheduler):
        raise api.InputError("--remove, --at and --scheduler go with --schedule.")
    if chat is not None and (nightly or dry_run or sync):
        raise api.InputError("--telegram only changes a setting. Give it alone.")
    if chat is not None:
        _set_telegram(call, chat)
    elif nightly:
        from agent_recall_cli.nightly import schedule
        from agent_recall_cli.setup import stores

        if not (remove and schedule.is_installed(call.store)):
            stores.use_clients_store(call)
        if remove:
            call.show(schedule.remove(call.memory, scheduler, dry_run))
        else:
            call.show(schedule.install(call.memory, scheduler, at, dry_run, sync=sync))
    elif sync and not dry_run:
        _dream_between_syncs(call)
    else:
        _dream(call, dry_run)


def _dream_between_syncs(call: Invocation) -> None:
    # A machine that is offline still dreams, and the second sync says what is wrong.
    with suppress(api.AgentRecallError):
        layers_api.sync(call.memory)
    try:
        _dream(call, dry_run=False)
    finally:
        try:
            layers_api.sync(call.memory)
        except api.AgentRecallError as error:
            call.store.report("the nightly sync", printable(str(error)))
            raise


def _dream(call: Invocation, dry_run: bool) -> None:
    dreamt = layers_api.dream(call.memory, dry_run=dry_run, progress=DreamProgress())
    call.show(dreamt)
    if not dry_run:
        from agent_recall_cli.nightly import telegram

        try:
            telegram.send_news(call.memory, dreamt.failures)
        except api.AgentRecallError as error:  # The dream itself is done and on disk.
            call.store.report("the dream's summary", printable(str(error)))
    if dreamt.failures:
        raise api.AgentRecallError(f"The dream did all its steps but these. {'; '.join(dreamt.failures)}")


def _set_telegram(call: Invocation, chat: str) -> None:
    from agent_recall_cli.nightly import telegram

    call.show(
        telegram.turn_off(call.store) if chat == "off" else telegram.turn_on(call.store, chat, _token())
    )


def _token() -> str:
    """Never from an option, which the shell's history and the list of processes would show."""
    if token := os.environ.get("AGENT_RECALL_TELEGRAM_TOKEN"):
        return token
    return (
        typer.prompt("The bot's token", hide_input=True, err=True)
        if sys.stdin.isatty()
        else text_or_stdin("-")
    )
