"""The methods of both clients, and of their `palace` and `graph`. Each is one operation."""

from agent_recall_bootstrap import api as bootstrap_api
from agent_recall_core import api
from agent_recall_layers import api as layers_api
from agent_recall_rules import api as rules_api
from agent_recall_sdk._binding import Bound, Operation


def _read_awareness(memory: api.Memory) -> str:
    """The awareness document: the strongest insights of all projects, in 200 lines at most."""
    return layers_api.read_awareness(memory).text


class Operations(Bound):
    # Sessions and memories
    session_start = Operation(api.session_start)
    remember = Operation(api.remember)
    recall = Operation(api.recall)
    feedback = Operation(layers_api.feedback)
    check = Operation(layers_api.check)
    session_end = Operation(layers_api.session_end)
    forget = Operation(api.forget)
    supersede = Operation(layers_api.supersede)
    sessions = Operation(layers_api.sessions)
    saveall = Operation(layers_api.saveall)

    # Journal
    capture = Operation(layers_api.journal_capture)
    journal_write = Operation(layers_api.journal_write)
    journal_read = Operation(layers_api.journal_read)
    journal_list = Operation(layers_api.journal_list)
    journal_search = Operation(layers_api.journal_search)
    journal_merge = Operation(layers_api.journal_merge)
    cold_start = Operation(layers_api.journal_cold_start)
    state = Operation(layers_api.journal_state)
    archive = Operation(layers_api.journal_archive)
    rollup = Operation(layers_api.journal_rollup)

    # Palace
    palace_write = Operation(layers_api.palace_write)
    palace_read = Operation(layers_api.palace_read)
    palace_search = Operation(layers_api.palace_search)
    walk = Operation(layers_api.palace_walk)
    lint = Operation(layers_api.palace_lint)
    knowledge_write = Operation(layers_api.knowledge_write)
    knowledge_read = Operation(layers_api.knowledge_read)

    # Skills and phases
    skill_write = Operation(layers_api.skill_write)
    skill_recall = Operation(layers_api.skill_recall)
    skill_list = Operation(layers_api.skill_list)
    skill_confirm = Operation(layers_api.skill_confirm)
    skill_penalise = Operation(layers_api.skill_penalise)
    pipeline_open = Operation(layers_api.pipeline_open)
    pipeline_close = Operation(layers_api.pipeline_close)
    pipeline_list = Operation(layers_api.pipeline_list)
    pipeline_current = Operation(layers_api.pipeline_current)
    pipeline_show = Operation(layers_api.pipeline_show)

    # Awareness and alignment
    awareness_update = Operation(layers_api.awareness_update)
    awareness_rollup = Operation(layers_api.awareness_rollup)
    read_awareness = Operation(_read_awareness)
    read_awareness_state = Operation(layers_api.read_awareness_state)
    recall_insight = Operation(layers_api.recall_insight)
    alignment_check = Operation(layers_api.alignment_check)
    nudge = Operation(layers_api.nudge)
    synthesize = Operation(layers_api.context_synthesize)

    # Digests
    digest_store = Operation(layers_api.digest_store)
    digest_recall = Operation(layers_api.digest_recall)
    digest_read = Operation(layers_api.digest_read)
    digest_list = Operation(layers_api.digest_list)
    digest_invalidate = Operation(layers_api.digest_invalidate)

    # Rules
    correct = Operation(rules_api.correct)
    corrections_list = Operation(rules_api.corrections_list)
    corrections_show = Operation(rules_api.corrections_show)
    corrections_confirm = Operation(rules_api.corrections_confirm)
    corrections_retract = Operation(rules_api.corrections_retract)
    corrections_edit = Operation(rules_api.corrections_edit)
    corrections_promote = Operation(rules_api.corrections_promote)
    corrections_export = Operation(rules_api.corrections_export)
    corrections_import = Operation(rules_api.corrections_import)
    corrections_sync = Operation(rules_api.corrections_sync)
    corrections_share = Operation(rules_api.corrections_share)
    corrections_trust = Operation(rules_api.corrections_trust)
    corrections_mute = Operation(rules_api.corrections_mute)
    corrections_replay = Operation(rules_api.corrections_replay)
    corrections_confirm_many = Operation(rules_api.corrections_confirm_many)
    corrections_retract_many = Operation(rules_api.corrections_retract_many)
    corrections_log = Operation(rules_api.corrections_log)
    corrections_unsettled = Operation(rules_api.corrections_unsettled)
    undo = Operation(rules_api.undo)
    pause = Operation(rules_api.pause)
    check_action = Operation(rules_api.check_action)
    stats = Operation(rules_api.stats)
    reflect = Operation(rules_api.reflect)
    predict_loo = Operation(rules_api.predict_loo)

    # Projects and upkeep
    status = Operation(layers_api.status)
    project_status = Operation(layers_api.project_status)
    project_pick = Operation(layers_api.project_pick)
    projects = Operation(layers_api.journal_projects)
    projects_rename = Operation(layers_api.projects_rename)
    projects_merge = Operation(layers_api.projects_merge)
    projects_link = Operation(layers_api.projects_link)
    projects_separate = Operation(layers_api.projects_separate)
    settle = Operation(layers_api.settle)
    sync = Operation(layers_api.sync)
    bootstrap = Operation(bootstrap_api.bootstrap)
    dream = Operation(layers_api.dream)
    dream_reports = Operation(layers_api.dream_reports)
    doctor = Operation(layers_api.doctor)
    config = Operation(layers_api.config)


class PalaceOperations(Bound):
    ensure_initialized = Operation(layers_api.palace_init)
    create_room = Operation(layers_api.room_create)
    get_room = Operation(layers_api.room_get)
    list_rooms = Operation(layers_api.room_list)
    room_exists = Operation(layers_api.room_exists)
    update_room = Operation(layers_api.room_update)
    restore_room = Operation(layers_api.palace_restore)
    identity = Operation(layers_api.palace_identity)
    log = Operation(layers_api.palace_log)


class GraphOperations(Bound):
    read_graph = Operation(layers_api.graph_read)
    add_edge = Operation(layers_api.graph_add_edge)
    get_connected_rooms = Operation(layers_api.graph_connected_rooms)
