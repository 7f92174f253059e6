"""The connection string: where it comes from, and how it is shown without its password."""

import os
import re
from urllib.parse import quote

from psycopg import ProgrammingError, pq
from psycopg.conninfo import conninfo_to_dict

from agent_recall_core.api import InputError, Store
from agent_recall_semantic.postgres import SECTION

VARIABLE = "AGENT_RECALL_POSTGRES_URL"
"""DATABASE_URL is not read: it is usually the database of the application that the user works on."""
_PROJECT_URL_VARIABLES = ("AGENT_RECALL_SUPABASE_URL", "SUPABASE_URL")
_FOR_OTHER_DRIVERS = ("pgbouncer", "connection_limit", "pool_timeout", "schema", "supa", "workaround")
_FORM = "postgresql://USER:PASSWORD@HOST:5432/DATABASE"
_HOW = f"Give it with --url, or in {VARIABLE}."


class Address:
    def __init__(self, text: str) -> None:
        """Accepts a URL or `key=value` pairs. Errors do not quote the text, as libpq's own would."""
        self.text = text.strip()
        if re.match(r"https?://|\w+\.supabase\.co/?$", self.text):
            raise InputError(_needs_connection_string(self.text))
        if "[YOUR-PASSWORD]" in self.text:
            raise InputError("Put the database password in the place of [YOUR-PASSWORD].")
        try:
            self.options = {
                name: str(value) for name, value in conninfo_to_dict(_for_libpq(self.text)).items()
            }
        except (ProgrammingError, UnicodeError):
            self.options = {}
        if not self.options or self._has_spilt_password():
            raise InputError(
                f"The connection string must look like {_FORM}. "
                "In the password, write @ as %40, / as %2F, % as %25 and a space as %20."
            )
        is_supabase = self.options.get("host", "").endswith((".supabase.co", ".supabase.com"))
        if is_supabase and "PGSSLMODE" not in os.environ:
            self.options.setdefault("sslmode", "require")

    def __repr__(self) -> str:
        user, host, port, database = (self.options.get(key) for key in ("user", "host", "port", "dbname"))
        place = f"{host or self.options.get('hostaddr', '')}{f':{port}' if port else ''}"
        return f"postgresql://{f'{user}@' if user else ''}{place}/{database or ''}"

    def conceal(self, message: str) -> str:
        if password := self.options.get("password"):
            for form in (password, quote(password, safe="")):
                message = re.sub(rf"(?<!\w){re.escape(form)}(?!\w)", "***", message)
        return message

    def _has_spilt_password(self) -> bool:
        """After a bare @ or /, libpq takes the rest of a password for the host, port or database."""
        host, port, database = (self.options.get(key, "") for key in ("host", "port", "dbname"))
        return "@" in host + database or not re.fullmatch(r"[\d,]*", port)


def _for_libpq(text: str) -> str:
    """Without the options that dashboards add for other drivers. Any other unknown one is named."""
    address, _, query = text.rpartition("?")
    if "://" not in address or "@" in query:  # The question mark is in the password.
        return text
    known = {"ssl", *(option.keyword.decode() for option in pq.Conninfo.get_defaults())}
    kept = [pair for pair in query.split("&") if pair.partition("=")[0] not in _FOR_OTHER_DRIVERS]
    for name, equals, _ in (pair.partition("=") for pair in kept):
        if equals and name not in known and name.isidentifier():
            raise InputError(f"The connection string has the option {name}, which Postgres does not know.")
    return f"{address}?{'&'.join(kept)}" if kept else address


def saved_url(store: Store) -> str:
    return str(store.config(SECTION).get("url") or "")


def saved_address(store: Store) -> Address | None:
    """None while the mirror is off."""
    url = saved_url(store)
    return Address(url) if url else None


def choose(given: str, saved: str) -> Address:
    """The option, then our variable, then what was saved. Supabase's variables come last."""
    ours, *supabase = (os.environ.get(name, "") for name in (VARIABLE, *_PROJECT_URL_VARIABLES))
    for text in (given, ours, saved, *supabase):
        if text.strip():
            return Address(text)
    raise InputError(f"The mirror needs a connection string, {_FORM}. {_HOW}")


def _needs_connection_string(project_url: str) -> str:
    match = re.match(r"(?:https://)?([a-z0-9]+)\.supabase\.co\b", project_url)
    pooler = f"postgresql://postgres.{match[1] if match else 'REF'}:PASSWORD@POOLER-HOST:6543/postgres"
    return (
        "SUPABASE_URL and a key reach only the REST API, which cannot create tables. The mirror needs the "
        f"Postgres connection string under Connect in the project's dashboard, {pooler}. {_HOW}"
    )
