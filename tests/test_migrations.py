"""tests/releases runs the migrations forward on real data. This checks the rest."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from board_arcade.hosting import open_table
from board_arcade.models import Counter, RollUp
from board_arcade.results import waiting_for
from tests.support.hosting import arrive, beat, users

pytestmark = pytest.mark.django_db


def test_the_models_need_no_new_migration():
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)


@pytest.mark.parametrize("model", list(apps.get_app_config("board_arcade").get_models()))
def test_no_manager_reads_a_replica(settings, model):
    settings.DATABASE_ROUTERS = [SimpleNamespace(db_for_read=lambda model, **hints: "replica")]
    assert {each.all().db for each in (model._base_manager, *model._meta.managers)} == {"default"}


def test_splitting_the_counters_keeps_both_numbers_and_can_be_undone():
    migration = import_module("board_arcade.migrations.0003_split_counters")
    editor = SimpleNamespace(connection=connection)
    kept = {"finished matches": 9, "counted matches": 7}
    for name, value in {**kept, "limit486000c0ffee": 3}.items():
        Counter(name=name, value=value).save()

    migration.move_rows(apps, editor)
    assert (Counter.objects.get().value, RollUp.objects.get().last_number) == (9, 7)
    migration.move_back(apps, editor)
    assert dict(Counter.objects.values_list("name", "value")) == kept


def test_tables_that_were_reserved_before_notices_existed_wait_for_their_players():
    migration = import_module("board_arcade.migrations.0025_waiting_reservations")
    editor, (ana, ben) = SimpleNamespace(connection=connection), users("Ana", "Ben")
    beat(ana, ben)
    table = open_table("ludo", [ana, ben])
    migration.remove_waits(apps, editor)
    assert waiting_for(ana) == []
    migration.add_waits(apps, editor)
    assert waiting_for(ana) == waiting_for(ben) == [table]
    arrive(table, ana, ben)
    assert waiting_for(ana) == []
