"""System checks for what goes wrong in a host. docs/checks.md lists them."""

from django.core.checks import register

from . import host, live, settings

for check in (settings.check_settings, host.check_host, live.check_live_connection):
    register(check, "board_arcade")
