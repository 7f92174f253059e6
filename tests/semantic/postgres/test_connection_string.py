import psycopg
import pytest

from agent_recall_core.api import InputError
from agent_recall_semantic.postgres.address import VARIABLE, Address, choose
from agent_recall_semantic.postgres.connection import MirrorError, connect


@pytest.fixture(autouse=True)
def no_supabase(monkeypatch):
    monkeypatch.delenv("SUPABASE_URL", raising=False)


@pytest.mark.parametrize("name", ["SUPABASE_URL", "AGENT_RECALL_SUPABASE_URL"])
def test_a_project_url_and_a_key_lead_to_the_connection_string(monkeypatch, name):
    monkeypatch.setenv(name, "https://abcdefgh.supabase.co")
    monkeypatch.setenv("SUPABASE_SERVICE_ROLE_KEY", "sb_secret_0123456789abcdef")

    with pytest.raises(InputError, match=r"connection string.*postgresql://postgres\.abcdefgh:PASSWORD@"):
        choose("", "")


@pytest.mark.parametrize("command", ["supabase", "postgres"])
def test_without_a_connection_string_setup_asks_for_one_and_writes_nothing(cli, root, command):
    assert VARIABLE in cli("setup", command, "--migrate", status=1).stderr
    assert not root.exists()


def test_the_option_comes_before_the_variable_and_that_before_the_saved_one(monkeypatch):
    monkeypatch.setenv("SUPABASE_URL", "https://abcdefgh.supabase.co")
    assert choose("", "host=saved").options["host"] == "saved"
    monkeypatch.setenv(VARIABLE, "host=variable")
    assert choose("", "host=saved").options["host"] == "variable"
    assert choose("host=given", "host=saved").options["host"] == "given"


@pytest.mark.parametrize(
    "text",
    [
        "postgresql://me:tulip@db.example.com:6543/app",
        "postgres://me@db.example.com:6543/app?password=tulip",
        " host=db.example.com port=6543 user=me password='tulip' dbname=app\n",
    ],
)
def test_it_is_shown_without_its_password(text):
    address = Address(text)

    assert str(address) == "postgresql://me@db.example.com:6543/app"
    assert address.conceal('no such thing as "tulip"') == 'no such thing as "***"'


@pytest.mark.parametrize(
    "text",
    [
        "postgresql://me:x@tulip@db.example.com/app",
        "postgresql://me:tulip/x@db.example.com/app",
        "postgresql://me:12/tulip@db.example.com/app",
        "postgresql://me:%tulip@db.example.com/app",
        "postgresql://me:x tulip@db.example.com/app",
        "mysql://me:tulip@db.example.com/app",
        "https://me:tulip@db.example.com",
        "host=db password=x tulip",
        "tulip",
    ],
)
def test_a_malformed_one_is_refused_and_not_quoted(text):
    with pytest.raises(InputError, match="connection string") as refusal:
        Address(text)

    assert "tulip" not in str(refusal.value)


def test_supabase_is_reached_over_tls_unless_told_otherwise(monkeypatch):
    monkeypatch.delenv("PGSSLMODE", raising=False)
    url = "postgresql://postgres.ref:x@aws-0-eu-west-1.pooler.supabase.com:6543/postgres"

    assert Address(url).options["sslmode"] == "require"
    assert Address(f"{url}?sslmode=verify-full").options["sslmode"] == "verify-full"


def test_options_for_other_drivers_are_dropped_and_an_unknown_one_is_named():
    url = "postgresql://me:tulip@db.example.com:6543/app"
    assert Address(f"{url}?pgbouncer=true").options == Address(url).options
    assert Address(f"{url}?pgbouncer=true&sslmode=require&connection_limit=1").options["sslmode"] == "require"
    with pytest.raises(InputError, match="the option sslmod, which"):
        Address(f"{url}?sslmod=require")


def test_a_project_that_the_pooler_does_not_know_is_not_called_unreachable(monkeypatch):
    def refuse(**_):
        raise psycopg.OperationalError("connection failed: FATAL:  Tenant or user not found")

    monkeypatch.setattr(psycopg, "connect", refuse)
    with pytest.raises(MirrorError, match=r"refused: Tenant.*postgres\.REF"), connect(Address("host=pooler")):
        pass
