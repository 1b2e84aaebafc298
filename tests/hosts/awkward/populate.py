"""Sets the site up in one process, which is quicker than a command for each step."""

import os

import django
from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import make_password
from django.core.management import call_command

os.environ["DJANGO_SETTINGS_MODULE"] = "portal.settings"
django.setup()

from listings import set_listing  # noqa: E402

from board_arcade.models import HostSite  # noqa: E402

call_command("collectstatic", interactive=False)
call_command("makemigrations", "portal")
call_command("migrate")
call_command("check", fail_level="WARNING")
call_command("makemigrations", "board_arcade", check=True)

set_listing("sprint", title="Sprint", game="sprint")
HostSite.objects.create(name="Blog", key="blog", origins="https://blog.example", secret="s" * 43)
for name in ("ana", "ben"):
    get_user_model().objects.create(email=f"{name}@example.com", password=make_password(name))
