import pytest

pytest.register_assert_rewrite("durability.writes", "durability.parsers")
