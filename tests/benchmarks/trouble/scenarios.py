from contextlib import ExitStack, closing

from django.db import transaction

from board_arcade.matches.state import TableSettings
from board_arcade.models import Table
from tests.support.clusters import running_cluster, using
from tests.support.servers import arcade_server
from tests.support.sockets import Tab, pass_for
from tests.support.staging import Guest, stage

from ..runs import NEVER, load_running
from ..stock import ludo_tables
from . import game

HEALTHY = 250
PACED = {"client": "arcade", "scenario": "paced", "seconds": 24}


class Eager(Tab):
    """Acts as soon as a state asks for it."""

    def hear(self, message):
        super().hear(message)
        if message.get("awaits"):
            origin = {"from": message["moves"][0]["from"]} if message["moves"] else {}
            self.send(do=message["awaits"], after=message["after"], **origin)


def _solo_tabs(stack, server, count, kind):
    for _ in range(count):
        guest = Guest()
        match = stage("ludo", [guest], table_settings=TableSettings(pace="breakneck"))
        tab = stack.enter_context(closing(kind(server, match.header.code)))
        tab.send(**{"pass": pass_for(server, match.header.code, guest)})
        tab.expect()
        yield tab


def _times(run):
    assert not run["missed"], run
    return f"p50 {run['p50']:.0f} ms, p99 {run['p99']:.0f} ms, longest {run['longest']:.0f} ms"


def thinking():
    for count in (0, 20):
        tables = ludo_tables(HEALTHY + 1, 100)
        server = arcade_server(NEVER, DJANGO_SETTINGS_MODULE=f"{__package__}.settings")
        with server, ExitStack() as stack:
            list(_solo_tabs(stack, server, count, Eager))
            run = load_running([server], tables=tables, **PACED)
            searches = server.output().count("searched")
        print(
            f"{HEALTHY} tables beside {count} whose bots search for "
            f"{1000 * game.SEARCH_SECONDS:.0f} ms ({searches} searches): {_times(run)}"
        )
    print(f"  p99 under 250 ms: {'met' if run['p99'] < 250 else 'MISSED'}")


def locks():
    site = {"bot_delay": NEVER, "DJANGO_SETTINGS_MODULE": f"{__package__}.settings"}
    for count in (0, 3, 20):
        with running_cluster(1, **site) as cluster, using(cluster.postgres), ExitStack() as stack:
            tables = ludo_tables(HEALTHY + 1, 100)
            locked = list(_solo_tabs(stack, cluster.workers[0], count, Tab))
            with transaction.atomic():
                list(Table.objects.select_for_update().filter(solo=True))
                for tab in locked:
                    # Each of these waits for its lock until the worker gives up on it.
                    for _ in range(15):
                        tab.send(do="roll", after=0)
                run = load_running(cluster.workers, tables=tables, **PACED)
        print(f"{HEALTHY} tables on PostgreSQL beside {count} locked ones: {_times(run)}")
    print(f"  Longest under 1 s: {'met' if run['longest'] < 1000 else 'MISSED'}")
