"""Databases, PgBouncer, Redis and nginx of the tests' own, on free loopback ports."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import closing
from importlib.util import find_spec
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


def _account_for(folder):
    """PostgreSQL and PgBouncer refuse to run as root."""
    account = {"user": "nobody"} if os.geteuid() == 0 else {}
    if account:
        shutil.chown(folder, **account)
    return account


class Postgres(Process):
    def __init__(self):
        programs, port = program("initdb", "postgresql").resolve().parent, free_port()
        self.folder = tempfile.mkdtemp(prefix="arcade-postgres-")
        account = _account_for(self.folder)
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


class PgBouncer(Process):
    """Stands in front of one database. `mode` is "session" or "transaction"."""

    def __init__(self, postgres, name, mode):
        pgbouncer, port = program("pgbouncer", "pgbouncer"), free_port()
        self.folder = tempfile.mkdtemp(prefix="arcade-pgbouncer-")
        # Taking its connections in turn shows up whatever counts on keeping the same one.
        Path(self.folder, "pgbouncer.ini").write_text(
            f"[databases]\n{name} = host=127.0.0.1 port={postgres.port} user=arcade\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = {mode}\nserver_round_robin = 1\n"
        )
        account = _account_for(self.folder)
        super().__init__([pgbouncer, "pgbouncer.ini"], port, cwd=self.folder, **account)
        self.url = f"postgres://arcade@127.0.0.1:{port}/{name}"

    def __exit__(self, *error):
        super().__exit__(*error)
        shutil.rmtree(self.folder)


class MariaDB(Process):
    """It has no time zone tables. ARCADE_TESTS_MYSQLD may name MySQL's server to run instead."""

    def __init__(self, port=None):
        if not find_spec("MySQLdb"):
            pytest.skip("This needs mysqlclient: pip install -e '.[mysql]'")
        mysqld, port = os.environ.get("ARCADE_TESTS_MYSQLD"), port or free_port()
        if mysqld:
            server, install = mysqld, [mysqld, "--no-defaults", "--initialize-insecure"]
        else:
            server = program("mariadbd", "mariadb-server")
            install = [program("mariadb-install-db", "mariadb-server"), "--no-defaults"]
            install += ["--auth-root-authentication-method=normal"]
        self.folder = tempfile.mkdtemp(prefix="arcade-mariadb-")
        # A server that starts deletes every temporary table in its tmpdir, another server's too.
        shared = [f"--datadir={self.folder}/data", f"--tmpdir={self.folder}"]
        shared += ["--user=root"] if os.geteuid() == 0 else []
        # These leave out fsync, which only a power cut would miss.
        shared += ["--innodb-flush-method=nosync", "--innodb-flush-log-at-trx-commit=0"]
        own = ["--skip-log-bin", "--mysqlx=OFF"] if mysqld else ["--debug-no-sync"]
        subprocess.run([*install, *shared, *own], check=True, capture_output=True)
        command = [server, "--no-defaults", *shared, *own, f"--socket={self.folder}/socket"]
        super().__init__([*command, "--bind-address=127.0.0.1", f"--port={port}"], port)

    def create(self, name, collation="utf8mb4_unicode_ci"):
        """Makes a database, and returns its address."""
        import MySQLdb

        with closing(MySQLdb.connect(host="127.0.0.1", port=self.port, user="root")) as root:
            root.query(f"CREATE DATABASE {name} COLLATE {collation}")
        return f"mysql://root@127.0.0.1:{self.port}/{name}"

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
