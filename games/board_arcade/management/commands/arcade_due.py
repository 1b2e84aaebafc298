from typing import Any

from django.core.management import BaseCommand

from board_arcade.operations import overdue
from board_arcade.storage import signals
from board_arcade.web import outages


class Command(BaseCommand):
    help = (
        "Act on the deadlines of tables that nobody visits. A table whose starts_by has passed "
        "starts without those who have not come, and a rated player whose time has run out "
        "forfeits. Nothing falls due while the web server is down. Run it every minute."
    )
    # For a caller that runs this inside the web server's own process.
    stealth_options = ("in_server",)

    def handle(self, *args: Any, verbosity: int, in_server: bool = False, **options: Any) -> None:
        if in_server:
            outages.begin_serving()
        if count := overdue.settle():
            signals.wait_until_delivered()
        if verbosity:
            self.stdout.write(f"Tables started or ended: {count}.")
