from typing import Any

from django.core.management import BaseCommand

from board_arcade.operations import overdue
from board_arcade.storage import signals


class Command(BaseCommand):
    help = (
        "Start the tables whose starts_by has passed. Players who have not come forfeit, and a "
        "table to which nobody came ends as no_show. A reserved match in which nobody has played "
        "an hour later is abandoned. Run it every minute."
    )

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        if count := overdue.settle():
            signals.wait_until_delivered()
        if verbosity:
            self.stdout.write(f"Tables started or ended: {count}.")
