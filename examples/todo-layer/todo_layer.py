"""A layer of to-dos: `remember` saves them, the briefing lists them, and the dream drops those done."""

from functools import partial

from agent_recall_core.plugins import Chore, Layer, Problem, hookimpl


class Todos(Layer):
    name = "todos"
    kinds = ("todo",)

    def brief(self, memory, draft):
        still_open = memory.store.index.latest(kind="todo", project=memory.project, status="")
        draft.add_section("To do", [todo.title for todo in still_open])

    def check(self, memory, *, fix):
        understood = memory.store.index.latest(kind="todo", status=["", "done"])
        for todo in memory.store.index.latest(kind="todo"):
            if todo not in understood:
                yield Problem(todo.path, "a to-do's status is `done`, or absent")

    def upkeep(self, store):
        for todo in store.index.latest(kind="todo", status="done"):
            yield Chore(f"Dropped the finished to-do {todo.id}", run=partial(store.delete, todo.path))


@hookimpl
def layers():
    return [Todos()]
