import pytest

from support.machines import Machine

pytest.register_assert_rewrite("durability.writes", "durability.parsers")


@pytest.fixture
def machines(home):
    both = Machine(home, "desk"), Machine(home, "laptop")
    yield both
    for machine in both:
        machine.memory.close()
