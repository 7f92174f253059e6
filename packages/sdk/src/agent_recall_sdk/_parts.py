"""The clients' `palace` and `graph`."""

from agent_recall_layers import api as layers_api
from agent_recall_sdk._binding import Bound, blocking, threaded


class Palace(Bound):
    """A project's rooms."""

    ensure_initialized = blocking(layers_api.palace_init)
    create_room = blocking(layers_api.room_create)
    get_room = blocking(layers_api.room_get)
    list_rooms = blocking(layers_api.room_list)
    room_exists = blocking(layers_api.room_exists)
    update_room = blocking(layers_api.room_update)
    restore_room = blocking(layers_api.palace_restore)
    identity = blocking(layers_api.palace_identity)
    log = blocking(layers_api.palace_log)


class AsyncPalace(Bound):
    """A project's rooms, for asyncio."""

    ensure_initialized = threaded(layers_api.palace_init)
    create_room = threaded(layers_api.room_create)
    get_room = threaded(layers_api.room_get)
    list_rooms = threaded(layers_api.room_list)
    room_exists = threaded(layers_api.room_exists)
    update_room = threaded(layers_api.room_update)
    restore_room = threaded(layers_api.palace_restore)
    identity = threaded(layers_api.palace_identity)
    log = threaded(layers_api.palace_log)


class Graph(Bound):
    """The links between a project's rooms and memories."""

    read_graph = blocking(layers_api.graph_read)
    add_edge = blocking(layers_api.graph_add_edge)
    get_connected_rooms = blocking(layers_api.graph_connected_rooms)


class AsyncGraph(Bound):
    """The links between a project's rooms and memories, for asyncio."""

    read_graph = threaded(layers_api.graph_read)
    add_edge = threaded(layers_api.graph_add_edge)
    get_connected_rooms = threaded(layers_api.graph_connected_rooms)
