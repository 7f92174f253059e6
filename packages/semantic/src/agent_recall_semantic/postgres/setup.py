"""What `setup postgres` does."""

import getpass
import sys
from dataclasses import replace

from agent_recall_core.api import Event, InputError, NotFoundError, Store
from agent_recall_semantic.postgres import SECTION, schema, state, sync
from agent_recall_semantic.postgres.address import Address, choose, saved_address, saved_url
from agent_recall_semantic.postgres.connection import NotMigratedError, Server, UnreachableError, connect
from agent_recall_semantic.postgres.status import MirrorStatus, status
from agent_recall_semantic.postgres.trigger import request_sync


def report(store: Store) -> MirrorStatus:
    address = saved_address(store)
    return status(store, address) if address else MirrorStatus(enabled=False)


def switch_on(store: Store, url: str, *, migrate: bool, backfill: bool, drop: str) -> MirrorStatus:
    saved = saved_url(store)
    address = choose(_read_url() if url == "-" else url, saved)
    if address.text == saved and not (migrate or backfill or drop):
        return status(store, address)
    done = []
    with connect(address) as server:
        if migrate:
            done.append("Created the tables." if schema.migrate(server) else "The tables are up to date.")
            state.remove(store.root, state.OUTCOME)
        is_ready = _is_ready(server)
        if address.text != saved:
            store.configure(SECTION, {"url": address.text})
            done.append("Saved the connection string in config.json.")
        if drop:
            if drop == state.machine_id(store.root):
                raise InputError("That is this machine, which would send everything again. Add --off.")
            done.append(_drop(server, drop))
    if backfill:
        done.append(_backfill(store, address))
    outcome = status(store, address)
    if is_ready and (outcome.pending or outcome.problem):
        request_sync(store.root)
        done.append("Sending in the background. `--backfill` sends now and waits.")
    return replace(outcome, done=done)


def _read_url() -> str:
    return getpass.getpass("Connection string: ") if sys.stdin.isatty() else sys.stdin.readline()


def _is_ready(server: Server) -> bool:
    """A server that only lacks the tables is worth saving. Any other fault is an error."""
    try:
        with server.reading() as cursor:
            schema.check(cursor)
    except NotMigratedError:
        return False
    return True


def switch_off(store: Store, *, drop: str) -> MirrorStatus:
    if not (url := saved_url(store)):
        return MirrorStatus(enabled=False)
    own, done = state.machine_id(store.root), []
    if drop:
        # Under the lock, so that no sender puts the rows back.
        with state.lock(store.root, _show_waiting), connect(Address(url)) as server:
            done.append(_drop(server, drop))
            store.configure(SECTION, {})
    else:
        store.configure(SECTION, {})
    if own and drop != own:
        done.append(
            "What this machine sent stays on the server, and `forget` here no longer reaches it. "
            f"`setup postgres --drop {own}` on another machine removes it."
        )
    return MirrorStatus(enabled=False, done=done)


def forget_remote(root: str, memory_id: str) -> bool:
    """Remove from the mirror a memory that only other machines have. False if none has."""
    store, event = Store(root), Event.of("forgotten", memory_id)
    if not (address := saved_address(store)):
        return False
    with connect(address) as server, server.writing() as cursor:
        if not sync.forget(cursor, {event.id: memory_id}):
            return False
    store.log([event])
    return True


def _drop(server: Server, machine: str) -> str:
    with server.writing() as cursor:
        if not cursor.execute("DELETE FROM machines WHERE id = %s", [machine]).rowcount:
            raise NotFoundError(f"No machine has the id {machine!r}. `--status` lists them.")
    return f"Removed all that {machine} had sent."


def _backfill(store: Store, address: Address) -> str:
    try:
        with state.lock(store.root, _show_waiting):
            state.remove(store.root, state.SENT)  # So that the files are compared with the server itself.
            sent = sync.sync(store, address, _show_progress)
    except UnreachableError as error:
        raise UnreachableError(f"{error} The next sync goes on from here.") from None
    return f"Files sent: {sent.files}. Files removed: {sent.removed}. Vectors sent: {sent.vectors}."


def _show_waiting() -> None:
    print("Waiting for the sync that is running in the background.", file=sys.stderr)


def _show_progress(what: str, done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"\rSending {what}: {done} of {total}", end="\n" if done == total else "", file=sys.stderr)
