"""Runs `migrate` in a new Wagtail site.

Wagtail's own migrations take longer than all else that is tested here, so its tables are made
straight from its models. Django's migrations and the arcade's run as they would for anyone.
"""

import os

import django
from django.apps import apps
from django.conf import settings
from django.core.management import call_command

os.environ["DJANGO_SETTINGS_MODULE"] = "mysite.settings.dev"
# The search index's table is one that only a migration can make.
settings.WAGTAILSEARCH_BACKENDS["default"]["AUTO_UPDATE"] = False
django.setup()

settings.MIGRATION_MODULES = {
    app.label: None for app in apps.get_app_configs() if app.name.startswith(("wagtail", "home"))
}
call_command("migrate", run_syncdb=True)

apps.get_model("wagtailcore.Locale").objects.create(language_code="en")
root = apps.get_model("wagtailcore.Page").add_root(title="Root", slug="root")
home = root.add_child(instance=apps.get_model("home.HomePage")(title="Home", slug="home"))
apps.get_model("wagtailcore.Site").objects.create(root_page=home, is_default_site=True)
