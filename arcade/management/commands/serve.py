import gc
import secrets
import socket
import sys
from argparse import ArgumentParser
from importlib import import_module
from types import ModuleType
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError, call_command
from django.utils.module_loading import import_string

from .. import housekeeping, starting

EVERY_ADDRESS = ("0.0.0.0", "::")
SERVERS = ("daphne", "uvicorn")


class Command(BaseCommand):
    help = "Set up whatever is missing, then serve the arcade."
    # The checks load the ASGI application, which must not happen before static files are in place.
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="Default: 127.0.0.1.")
        parser.add_argument("--port", type=int, default=8000, help="Default: 8000.")
        parser.add_argument("--server", choices=SERVERS, default="daphne", help="Default: daphne.")

    def handle(self, *args: Any, host: str, port: int, server: str, **options: Any) -> None:
        runner = self.load_server(server)
        self.check_address(host, port)
        starting.allow_many_sockets()
        public_url = settings.BOARD_ARCADE["PUBLIC_URL"]
        if host not in EVERY_ADDRESS:
            settings.ALLOWED_HOSTS.append(host)
        elif not public_url:
            # Phones on the same network will come by an address that we cannot know.
            settings.ALLOWED_HOSTS.append("*")
        shown = "127.0.0.1" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        url = public_url or f"http://{shown}:{port}"
        with starting.one_at_a_time():
            call_command("migrate", verbosity=0, interactive=False)
            static_files = starting.collect_static_files()
            self.check()
            self.create_first_admin(url)

        def announce() -> None:
            self.say(f"Board Arcade is at {url}/ (Ctrl+C stops it).")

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
        static_files.close()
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

    def check_address(self, host: str, port: int) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            socket.create_server((host, port), family=family).close()
        except (OSError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {error}. Try another --host or --port."
            ) from error

    def create_first_admin(self, url: str) -> None:
        if User.objects.exists():
            return
        password = secrets.token_urlsafe(12)
        User.objects.create_superuser("admin", password=password)
        self.say(f"Manage listings at {url}/admin/. This password is shown only once.")
        self.say(f"  Username: admin\n  Password: {password}")

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
