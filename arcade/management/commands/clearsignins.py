from typing import Any

from axes.handlers.database import AxesDatabaseHandler
from django.core.management import BaseCommand


class Command(BaseCommand):
    help = "Delete the failed sign-ins that no longer count. To lift a lock, use axes_reset."

    def handle(self, *args: Any, **options: Any) -> None:
        AxesDatabaseHandler().clean_expired_user_attempts()
