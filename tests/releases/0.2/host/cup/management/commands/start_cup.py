from django.contrib.auth import get_user_model
from django.core.management import BaseCommand

from cup.models import Slot, advance


class Command(BaseCommand):
    def add_arguments(self, parser):
        parser.add_argument("cup")
        parser.add_argument("usernames", nargs=8)

    def handle(self, cup, usernames, **options):
        users = [get_user_model().objects.get_by_natural_key(name) for name in usernames]
        Slot.objects.bulk_create(Slot(cup=cup, number=n, user=u) for n, u in enumerate(users, 8))
        for table in advance(cup):
            self.stdout.write(table.url)
