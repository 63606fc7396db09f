"""Reading, checking and opening DATABASE_URL. No message repeats the URL, which may hold a password."""

from typing import Any, Self

import psycopg
from psycopg.conninfo import conninfo_to_dict

from corpora.errors import UserError

ADVICE = "Correct it, or unset it to use the game's private database."
# Without these, a database whose machine vanishes is waited on for a quarter of an hour or more.
_PATIENCE = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}


def connection_parameters(url: str) -> dict[str, Any]:
    """libpq's own reading of the URL, so that it means here what it means to psql."""
    malformed = UserError(f"DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:PORT/NAME. {ADVICE}")
    if not url.startswith(("postgresql://", "postgres://")):
        raise malformed
    try:
        parameters = conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        raise malformed from None
    # An unescaped @ or / in a password puts part of it in the host or port, which errors then quote.
    ports = str(parameters.get("port", "")).replace(",", "")
    if "dbname" not in parameters or "@" in str(parameters.get("host")) or ports.strip("0123456789"):
        raise malformed
    return _PATIENCE | parameters


def connect(url: str) -> psycopg.Connection:
    """An autocommitting connection outside Django's pool."""
    return psycopg.connect(**connection_parameters(url), autocommit=True)


class PooledConnection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *args: Any, **parameters: Any) -> Self:
        """Compiling a query can take PostgreSQL ten times as long as running any of ours."""
        connection = super().connect(*args, **parameters)
        connection.execute("SET jit = off")
        return connection


def check_database(url: str) -> None:
    try:
        with connect(url) as connection:
            encoding = connection.info.parameter_status("server_encoding")
    except psycopg.Error as error:
        reason = " ".join(str(error).partition("\n")[0].split())
        raise UserError(f"Cannot connect to DATABASE_URL ({reason}). {ADVICE}") from error
    if encoding != "UTF8":
        raise UserError(f"The database in DATABASE_URL is encoded as {encoding}. Create it as UTF8.")


def django_connection_settings(url: str, **options: Any) -> dict[str, Any]:
    parameters = connection_parameters(url)
    names = {"NAME": "dbname", "USER": "user", "PASSWORD": "password", "HOST": "host", "PORT": "port"}
    named = {puzzle: parameters.pop(parameter, "") for puzzle, parameter in names.items()}
    # This touches only `corpora.prepared` and the writer, since Django's own cursors never prepare.
    return named | {"OPTIONS": parameters | {"prepare_threshold": 2} | options}
