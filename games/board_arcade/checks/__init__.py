"""System checks for what goes wrong in a host. docs/site-owners/settings.md lists them."""

from django.core.checks import register

from . import database, host, languages, live, settings

for check in (
    settings.check_settings,
    host.check_host,
    languages.check_languages,
    live.check_live_connection,
    database.check_databases,
):
    register(check, "board_arcade")
register(host.check_manifest_storage, "board_arcade", deploy=True)
