"""PostgreSQL, Redis and nginx of the tests' own, on free loopback ports."""

import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

from .servers import Process, free_port, wait_until


def program(name, package):
    # Debian keeps these off an ordinary user's PATH.
    folders = [os.environ["PATH"], "/usr/sbin", *Path("/usr/lib/postgresql").glob("*/bin")]
    path = shutil.which(name, path=os.pathsep.join(map(str, folders)))
    if path is None:
        pytest.skip(f"This needs `{name}` on PATH. On Debian: apt-get install {package}")
    return Path(path)


class Postgres(Process):
    def __init__(self):
        programs, port = program("initdb", "postgresql").resolve().parent, free_port()
        self.folder = tempfile.mkdtemp(prefix="arcade-postgres-")
        # It refuses to run as root.
        account = {"user": "nobody"} if os.geteuid() == 0 else {}
        if account:
            shutil.chown(self.folder, **account)
        initdb = [programs / "initdb", "--no-sync", "--auth=trust", "--username=arcade"]
        initdb += ["--encoding=UTF8", "--locale=C", self.folder]
        subprocess.run(initdb, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **account)
        # -F leaves out fsync, which only a power cut would miss.
        command = [programs / "postgres", "-F", "-D", self.folder, "-k", ""]
        command += ["-h", "127.0.0.1", "-p", str(port)]
        super().__init__(command, port, cwd=self.folder, **account)
        self.url = f"postgres://arcade@127.0.0.1:{port}/postgres"

    def start(self):
        super().start()
        wait_until(self._answers, seconds=120)
        return self

    def _answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True

    def kill(self):
        """Stops with no checkpoint, as a crash does, but leaves no child behind."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def __exit__(self, *error):
        super().__exit__(*error)
        shutil.rmtree(self.folder)


def redis_server():
    port = free_port()
    command = [program("redis-server", "redis-server"), "--bind", "127.0.0.1", "--port", str(port)]
    server = Process([*command, "--save", ""], port, cwd=tempfile.gettempdir())
    server.url = f"redis://127.0.0.1:{port}"
    return server


def nginx_server(site, port, folder):
    """Runs `site`, the text of a file for conf.d, with everything it writes kept in `folder`."""
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder}/{kind};\n" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{\naccess_log off;\n{paths}{site}}}\n"
    )
    command = [program("nginx", "nginx"), "-e", "stderr", "-p", folder, "-c", "nginx.conf"]
    return Process(command, port, cwd=folder)
