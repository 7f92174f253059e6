"""A layer of to-dos: `remember` saves them, the briefing lists them, and the dream drops those done."""

from functools import partial

from agent_recall_core.plugins import Chore, Layer, Problem, hookimpl


def todos(store, project=None):
    entries = store.index.latest(kind="todo")
    return [entry for entry in entries if project in (None, entry.project)]


class Todos(Layer):
    name = "todos"
    kinds = ("todo",)

    def brief(self, memory, draft):
        still_open = [todo.title for todo in todos(memory.store, memory.project) if todo.status != "done"]
        draft.add_section("To do", still_open)

    def check(self, memory, *, fix):
        for todo in todos(memory.store):
            if todo.status not in ("", "done"):
                yield Problem(todo.path, "a to-do's status is `done`, or absent")

    def upkeep(self, store):
        for todo in todos(store):
            if todo.status == "done":
                yield Chore(f"Dropped the finished to-do {todo.id}", run=partial(store.delete, todo.path))


@hookimpl
def layers():
    return [Todos()]
