"""A PostgreSQL connection that cannot wait long for a lock."""

from typing import Any, Self

import psycopg

# A row that a stuck worker has locked must not hold up another worker's only writer.
TIMEOUTS = {"lock_timeout": "3s", "idle_in_transaction_session_timeout": "60s"}


class Connection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        """Sets the timeouts afterwards, because PgBouncer refuses them as start-up options."""
        connection = super().connect(*args, **kwargs)
        for name, value in TIMEOUTS.items():
            # The source is "client" for a value from the `options` of DATABASE_URL.
            connection.execute(
                "SELECT set_config(name, %s, false) FROM pg_settings "
                "WHERE name = %s AND source <> 'client'",
                [value, name],
            )
        return connection
