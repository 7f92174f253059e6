"""The clients' `palace` and `graph`."""

from agent_recall_core import api
from agent_recall_sdk._binding import Bound, blocking, threaded


class Palace(Bound):
    """A project's rooms."""

    ensure_initialized = blocking(api.palace_init)
    create_room = blocking(api.room_create)
    get_room = blocking(api.room_get)
    list_rooms = blocking(api.room_list)
    room_exists = blocking(api.room_exists)
    update_room = blocking(api.room_update)
    restore_room = blocking(api.palace_restore)
    identity = blocking(api.palace_identity)
    log = blocking(api.palace_log)


class AsyncPalace(Bound):
    """A project's rooms, for asyncio."""

    ensure_initialized = threaded(api.palace_init)
    create_room = threaded(api.room_create)
    get_room = threaded(api.room_get)
    list_rooms = threaded(api.room_list)
    room_exists = threaded(api.room_exists)
    update_room = threaded(api.room_update)
    restore_room = threaded(api.palace_restore)
    identity = threaded(api.palace_identity)
    log = threaded(api.palace_log)


class Graph(Bound):
    """The links between a project's rooms and memories."""

    read_graph = blocking(api.graph_read)
    add_edge = blocking(api.graph_add_edge)
    get_connected_rooms = blocking(api.graph_connected_rooms)


class AsyncGraph(Bound):
    """The links between a project's rooms and memories, for asyncio."""

    read_graph = threaded(api.graph_read)
    add_edge = threaded(api.graph_add_edge)
    get_connected_rooms = threaded(api.graph_connected_rooms)
