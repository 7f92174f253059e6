import pytest

from agent_recall_core import api


@pytest.fixture
def wiki(store):
    return api.Memory(store, "wiki")


@pytest.fixture
def lived_in(shop, blog, days_ago):
    """A store with work for every step of a dream."""
    for age in (100, 93, 70, 69):
        with days_ago(age):
            for memory in (shop, blog):
                api.correct(memory, "use pnpm, not npm")
                api.session_start(memory)
                api.session_end(memory, f"Shipped the walrus{age} feature of {memory.project}.")
                api.remember(memory, "The staging database is called heron.", "note")
    with days_ago(120):
        api.remember(shop, "We use Postgres for the database.", "decision")
        api.digest_store(shop, "Billing audit", "Invoices are rounded twice.")
        api.skill_write(shop, "Release", "releasing", ["tag", "push"])
        api.skill_penalise(shop, "Release")
    api.remember(shop, "We use MySQL for the database.", "decision")
