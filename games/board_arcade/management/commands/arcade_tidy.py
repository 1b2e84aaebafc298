from typing import Any

from django.core.management import BaseCommand

from board_arcade.operations.tidying import tidy
from board_arcade.storage import signals


class Command(BaseCommand):
    help = (
        "End tables that have been idle for seven days, and remove stale lobbies and the matches "
        "that the settings no longer keep. Daily counts and tables in use are kept."
    )

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        done = tidy()
        signals.wait_until_delivered()
        if verbosity:
            self.stdout.write(
                f"Idle tables ended: {done.abandoned}. Removed: lobbies {done.lobbies}, "
                f"matches {done.matches}, leases {done.leases}, guests {done.guests}."
            )
