import gc
import signal
import socket
import sys
from argparse import ArgumentParser
from importlib import import_module
from types import ModuleType
from typing import Any

from asgiref.sync import async_to_sync
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.utils.module_loading import import_string

from ... import addresses, views
from ...server import limits
from .. import housekeeping, starting

EVERY_ADDRESS = ("0.0.0.0", "::")
SERVERS = ("daphne", "uvicorn")


class Command(BaseCommand):
    help = "Set up whatever is missing, then serve the arcade."
    # They run in `handle`, so that a bad address or a missing server is named first.
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="Default: 127.0.0.1, or 0.0.0.0 for the port in PORT.")
        parser.add_argument("--port", type=int, help="Default: PORT, or else 8000.")
        parser.add_argument("--server", choices=SERVERS, default="daphne", help="Default: daphne.")
        parser.add_argument(
            "--no-migrate",
            action="store_true",
            help="Leave the migrations and the first admin to `release`.",
        )

    def handle(self, *args: Any, server: str, no_migrate: bool, **options: Any) -> None:
        # A container's first process ignores SIGTERM until it has a handler.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        runner = self.load_server(server)
        host, port = self.address(options["host"], options["port"])
        self.check_address(host, port)
        starting.allow_many_sockets()
        if host not in EVERY_ADDRESS:
            settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host]
        elif list(addresses.LOCAL_HOSTS) == settings.ALLOWED_HOSTS:
            # Phones on the same network will come by an address that we cannot know.
            settings.ALLOWED_HOSTS = ["*"]
        # The server holds a whole body in memory anyway, and there may be no disk to write to.
        settings.FILE_UPLOAD_MAX_MEMORY_SIZE = max(limits.UPLOAD_BYTES, limits.LOOK_BYTES)
        shown = "127.0.0.1" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        origin = f"http://{shown}:{port}"
        # Django 6.1 would connect to the database, and give a traceback if it cannot.
        self.check(databases=[])
        if no_migrate:
            starting.require_migrations()
        else:
            call_command("release", verbosity=0, origin=origin)
        # This logs why Redis does not answer. Play goes on without it.
        async_to_sync(views.redis_state)()
        url = starting.site_address(origin)

        def announce() -> None:
            self.stdout.write(f"Board Arcade is at {url}/ (Ctrl+C stops it).")
            self.stdout.flush()

        application = import_string(settings.ASGI_APPLICATION)
        # Full garbage collections are slow with thousands of sockets, so skip start-up's objects.
        gc.freeze()
        # They must still run every few thousand visits, or finished requests stay in memory.
        gc.set_threshold(20_000, 10, 2)
        games = settings.BOARD_ARCADE.get("GAMES", ())
        if not all(path.startswith("board_arcade.") for path in games):
            # A host's bot may never give way, and would hold up other tables for 5 ms at a time.
            sys.setswitchinterval(0.00005)
        chores_stopped = housekeeping.start()
        has_listened = runner.run(application, host, port, announce)
        chores_stopped.set()
        if not has_listened:
            raise CommandError(f"Could not listen on {host}, port {port}.")

    def load_server(self, name: str) -> ModuleType:
        try:
            return import_module(f"...server.on_{name}", __package__)
        except ImportError as error:
            raise CommandError(
                f"{error}. For --server {name}, install the package with its `{name}` extra, "
                f'as in: pip install "path/to/board-arcade[{name}]"'
            ) from error

    def address(self, host: str | None, port: int | None) -> tuple[str, int]:
        """A platform names its port in PORT, and reaches it from outside the machine."""
        if port is None:
            port = settings.PORT or 8000
        return host or ("0.0.0.0" if port == settings.PORT else "127.0.0.1"), port

    def check_address(self, host: str, port: int) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            socket.create_server((host, port), family=family).close()
        except (OSError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {error}. Try another --host or --port."
            ) from error
