"""Writes a memory of each layer through the SDK. Each mentions a walrus."""


def fill(memory):
    memory.palace.identity("A shop for walrus keepers")
    memory.remember("The walrus logo is green\n\n海象的标志是绿色的", "note", tags=["brand"])
    old = memory.remember("We keep walrus orders in MySQL", "decision")
    memory.remember("We keep walrus orders in Postgres, for transactions", "decision", supersedes=old.id)
    memory.forget(memory.remember("A walrus that was never here", "note").id)

    memory.correct("use pnpm, not npm")
    memory.correct("Never feed the walrus after midnight", everywhere=True)

    memory.capture("What does a walrus eat?", "Clams")
    memory.journal_write("Weighed the walrus", section="completed")
    memory.state("write", '{"counts": {"tests": 3}}')
    memory.check("Build the walrus pool", "high", ["It is salt water"])

    memory.palace.create_room("birds", "Birds", "What flies")
    memory.palace_write("birds", "Gulls follow the walrus", "gulls", ["goals"], "high")
    memory.knowledge_write("pumps", "The walrus pool drained", "No water", "A loose valve", "Tighten it")
    memory.skill_confirm(memory.skill_write("Wash", "the walrus is muddy", ["Soak", "Rinse"]).id)
    memory.pipeline_open("Pool", "Give the walrus a pool")
    memory.pipeline_close("The depth", "We dug", "A walrus needs depth")
    memory.digest_store("Tusk audit", "Each walrus has two tusks", "tusks", ttl_hours=0)

    lesson = {"title": "Count every walrus twice", "evidence": "One was missed", "applies_when": ["census"]}
    memory.awareness_update([lesson], identity="Keeps marine mammals")
    memory.session_end("Counted the walrus herd", [lesson], "Feed the walrus")
    memory.feedback(memory.recall("gulls").results[0].id, "gulls")
