import secrets
from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command

from ... import environment
from .. import starting


class Command(BaseCommand):
    help = "Bring the database up to date, and create the first admin if there is no user yet."
    # `serve` says where it listens, for a site that has no public address.
    stealth_options = ("origin",)

    def get_check_kwargs(self, options: Any) -> Any:
        # Django 6.1 would connect to the database, and give a traceback if it cannot.
        return {"databases": []}

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        with starting.one_at_a_time():
            call_command("migrate", verbosity=verbosity, interactive=False, stdout=self.stdout)
            if not User.objects.exists():
                self.create_first_admin(starting.site_address(options.get("origin", "")))

    def create_first_admin(self, url: str) -> None:
        given = environment.variable("ARCADE_ADMIN_PASSWORD")
        try:
            validate_password(password := given or secrets.token_urlsafe(12))
        except ValidationError as error:
            why = " ".join(error.messages)
            raise CommandError(f"ARCADE_ADMIN_PASSWORD cannot be used. {why}") from None
        User.objects.create_superuser("admin", password=password)
        self.stdout.write(f"Manage the site at {url}/admin/.")
        if given:
            self.stdout.write("Sign in as admin, with the password in ARCADE_ADMIN_PASSWORD.")
        else:
            self.stdout.write("This password is shown only once.")
            self.stdout.write(f"  Username: admin\n  Password: {password}")
        self.stdout.flush()
