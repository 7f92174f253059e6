"""How the mirror stands."""

from dataclasses import dataclass, field, replace

from agent_recall_core.api import Result, Store
from agent_recall_semantic.postgres import outgoing, schema, state
from agent_recall_semantic.postgres.address import Address
from agent_recall_semantic.postgres.connection import MirrorError, connect
from agent_recall_semantic.postgres.sync import Manifest, stamps_on_server

_TIMEOUT = 10
_MACHINES = """
    SELECT m.id, name, to_char(synced AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI "UTC"'),
        count(DISTINCT p.id), count(DISTINCT v.passage), m.id = %s
    FROM machines m LEFT JOIN passages p ON p.machine = m.id LEFT JOIN vectors v ON v.passage = p.number
    GROUP BY m.id ORDER BY name, m.id
"""
_FORGOTTEN = """
    SELECT event, id, EXISTS (SELECT FROM passages p WHERE p.id = f.id) FROM forgotten f ORDER BY id
"""


@dataclass(frozen=True)
class MirroredMachine:
    id: str
    name: str
    synced: str
    memories: int
    vectors: int
    """How many of their passages can be found by meaning."""
    is_this: bool


@dataclass(frozen=True)
class MirrorStatus(Result):
    enabled: bool
    server: str = ""
    """Without its password."""
    problem: str = ""
    """Why the server cannot be used now, or else why the last sync failed."""
    pending: int = 0
    """How many changed files, deleted files and forgotten memories the mirror has yet to learn of."""
    machines: list[MirroredMachine] = field(default_factory=list)
    forgotten_elsewhere: list[str] = field(default_factory=list)
    """The ids of memories that another machine forgot, and that this one's files still hold."""
    done: list[str] = field(default_factory=list)
    """What the command did."""

    def card(self) -> str:
        if not self.enabled:
            return "\n".join([*self.done, "The Postgres mirror is off."])
        lines = [*self.done, f"Mirror: {self.server}", "It holds every project of this store."]
        lines += [
            f"  {each.id}  {each.name}{' (this machine)' if each.is_this else ''}: "
            f"memories {each.memories}, vectors {each.vectors}, synced {each.synced}"
            for each in self.machines
        ]
        lines.append(f"Changes waiting: {self.pending}." if self.pending else "Nothing is waiting.")
        if self.forgotten_elsewhere:
            lines.append(
                "Forgotten on another machine, but still in the files here: "
                f"{', '.join(self.forgotten_elsewhere)}. `agent-recall forget ID` removes each."
            )
        return "\n".join(filter(None, [*lines, self.problem]))


def status(store: Store, address: Address) -> MirrorStatus:
    own = state.machine_id(store.root)
    report = MirrorStatus(True, str(address), state.read(store.root, state.OUTCOME).get("error", ""))
    files = outgoing.files(store)
    try:
        with connect(address, _TIMEOUT) as server, server.reading() as cursor:
            schema.check(cursor)
            stamps = stamps_on_server(cursor, own)
            machines = cursor.execute(_MACHINES, [own]).fetchall()
            forgotten = cursor.execute(_FORGOTTEN).fetchall()
    except MirrorError as error:
        manifest, report = Manifest.load(store.root), replace(report, problem=str(error))
    else:
        manifest = Manifest("", stamps, [event for event, _, _ in forgotten])
        gone = dict.fromkeys(memory_id for _, memory_id, is_back in forgotten if not is_back)
        report = replace(
            report,
            problem=report.problem and f"The last sync failed: {report.problem}",
            machines=[MirroredMachine(*row) for row in machines],
            forgotten_elsewhere=list(filter(store.index.paths_of, gone)),
        )
    unsent = outgoing.forgettings(store).keys() - manifest.forgettings
    return replace(report, pending=len(unsent) + sum(map(len, manifest.changes(files))))
