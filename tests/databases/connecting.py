"""Points the ORM, on every thread, at databases to which a test may really commit."""

import secrets
import sqlite3
from contextlib import closing, contextmanager
from unittest.mock import patch

import dj_database_url
import psycopg
from django.db import connection, connections, transaction

from tests.support.services import MariaDB


@contextmanager
def connected(**configs):
    """Takes an entry of DATABASES for each alias."""
    usual = {alias: connections[alias] for alias in configs if alias in connections}
    complete = connections.configure_settings({"default": {}, **configs})
    with patch.dict(connections.settings, {alias: complete[alias] for alias in configs}):
        for alias in configs:
            connections[alias] = connections.create_connection(alias)
        try:
            yield
        finally:
            for alias in configs:
                connections[alias].close()
                del connections[alias]
            for alias, each in usual.items():
                connections[alias] = each


def new_database(server):
    """The entry of an empty database on PostgreSQL or MariaDB."""
    name = f"arcade_{secrets.token_hex(4)}"
    if isinstance(server, MariaDB):
        return dj_database_url.parse(server.create(name))
    with psycopg.connect(server.url, autocommit=True) as direct:
        direct.execute(f"CREATE DATABASE {name}")
    return {**dj_database_url.parse(server.url), "NAME": name}


def sqlite_at(path):
    options = {"init_command": "PRAGMA synchronous=OFF"}
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path), "OPTIONS": options}


def copy_of(config, path):
    """Copies a SQLite database, and returns the copy's entry."""
    with closing(sqlite3.connect(config["NAME"])) as source, closing(sqlite3.connect(path)) as copy:
        copy.execute("PRAGMA synchronous=OFF")
        source.backup(copy)
    options = {**config["OPTIONS"], **sqlite_at(path)["OPTIONS"]}
    return {**config, "NAME": str(path), "OPTIONS": options}


@contextmanager
def rows_put_back():
    """For MariaDB, where this is much quicker than making a database for each test."""
    saved = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            cursor.execute(f"SELECT * FROM {table}")
            saved[table] = cursor.fetchall()
    try:
        yield
    finally:
        with connection.constraint_checks_disabled(), transaction.atomic():
            cursor = connection.cursor()
            for table, rows in saved.items():
                cursor.execute(f"DELETE FROM {table}")
                if rows:
                    places = ", ".join(["%s"] * len(rows[0]))
                    cursor.executemany(f"INSERT INTO {table} VALUES ({places})", rows)
