"""The admin's search on a PostgreSQL that sorts text as a language does, which most do."""

import dj_database_url
import psycopg
from django.core.management import call_command

from board_arcade.models import Table
from board_arcade.operations import match_search
from tests.support.staging import Guest, stage

from .connecting import connected


def test_the_start_of_a_name_finds_just_the_names_that_have_it(postgres, monkeypatch):
    monkeypatch.setattr(match_search, "NEWEST", 1)
    with psycopg.connect(postgres.url, autocommit=True) as direct:
        direct.execute(
            "CREATE DATABASE spanish TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'es'"
        )
    with connected(default={**dj_database_url.parse(postgres.url), "NAME": "spanish"}):
        call_command("migrate", verbosity=0)
        names = ["Ángel", "ÁNGELA", "Angela", "İ" * 40, "Bo"]
        ids = {name: stage("ludo", [Guest(name)]).header.id for name in names}
        for term, expected in (("ángel", names[:2]), ("İİ", names[3:4])):
            found = match_search.search(Table.objects.all(), term).tables
            assert {table.pk for table in found} == {ids[name] for name in expected}
