"""The manual's cup, as it is printed, in a site of its own under daphne."""

import ast
import html
import re
import sqlite3
import sys
from contextlib import closing
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from tests.releases.probing import python
from tests.support.manual import example, manual, public_names
from tests.support.servers import ROOT, Process, free_port, surprises_in, wait_until

FILES = [
    *("cup/models.py", "cup/views.py", "cup/templates/cup/cup.html"),
    "cup/management/commands/start_cup.py",
]
ROUTE = re.search(
    r"your `urls.py`:\n\n```python\n(.*?)```", manual("site-owners/hosting.md"), re.S
)[1]
NAMES = ["ana", "ben", "cat", "dan", "eve", "fay", "gus", "hal"]
SETTINGS = """
from board_arcade import timing
from arcade.settings import *

INSTALLED_APPS += ["cup"]
ROOT_URLCONF = "cup_urls"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
timing.GRACE = timing.FORM_LEASE = timing.RESERVE = 3600
# Deadlines that pass during the restart are put off, but not for longer than the test.
timing.PUT_OFF = 0
"""
USERS = f"""
from django.contrib.auth.models import User
for name in {NAMES}:
    User.objects.create_user(name, password=name)
"""


class Site:
    def __init__(self, folder):
        self.folder, port = folder, free_port()
        self.env = {"DJANGO_SETTINGS_MODULE": "cup_settings", "ARCADE_DATA_DIR": str(folder)}
        command = [sys.executable, "-m", "django", "serve", "--port", str(port)]
        self.server = Process(command, port, {**self.env, "PYTHONPATH": str(ROOT)}, folder)

    def manage(self, *arguments):
        return python("-m", "django", *arguments, cwd=self.folder, **self.env)

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.folder / "arcade.sqlite3", 60)) as database, database:
            return database.execute(statement, values).fetchall()

    def let_deadline_pass(self, slot):
        earlier = "starts_by = starts_by - 3600, due_at = due_at - 3600"
        self.sql(
            f"UPDATE board_arcade_table SET {earlier} WHERE reference = ?", f"cup/spring/{slot}"
        )

    def draw(self):
        """Read without a visit, which would move the cup on."""
        joined = "cup_slot LEFT JOIN auth_user ON auth_user.id = user_id"
        return dict(self.sql(f"SELECT number, username FROM {joined} WHERE number < 8"))


class Member:
    """Plays without scripts."""

    def __init__(self, site, name):
        self.url, self.cookies = site.server.url, HTTPCookieProcessor()
        self.browser = build_opener(ProxyHandler({}), self.cookies)
        self.open("/sign-in/")
        self.open("/sign-in/", username=name, password=name)

    def open(self, path, **fields):
        token = {each.name: each.value for each in self.cookies.cookiejar}.get("csrftoken")
        body = urlencode({**fields, "csrfmiddlewaretoken": token}).encode() if fields else None
        with self.browser.open(self.url + path, body, timeout=60) as answer:
            return html.unescape(answer.read().decode())

    def arrive(self):
        (self.table,) = re.findall(r'href="(/tables/\w+/)"', self.open("/cup/spring/"))
        return self.do("continue")

    def do(self, verb, **fields):
        return self.open(self.table + "act/", do=verb, **fields)


def drop_discs(first, second, moves):
    """The first player stacks column 1, and so wins with move 6."""
    for after in moves:
        page = (first, second)[after % 2].do("move", after=after, action=f"drop {1 + after % 2}")
    return page


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    (tmp_path / "cup_settings.py").write_text(SETTINGS)
    (tmp_path / "cup_urls.py").write_text("from arcade.urls import *\n" + ROUTE)
    for name in FILES:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(example("site-owners/hosting.md", name))
    (tmp_path / "cup/__init__.py").touch()
    site.manage("makemigrations", "cup")
    site.manage("migrate")
    site.manage("shell", "--command", USERS)
    with site.server:
        yield site
        assert surprises_in(site.server.output()) == []


def test_it_is_under_a_hundred_lines_of_public_names():
    files = {name: example("site-owners/hosting.md", name) for name in FILES}
    assert len("".join([*files.values(), ROUTE]).splitlines()) < 100
    code = "".join(text for name, text in files.items() if name.endswith(".py"))
    imports = [each for each in ast.walk(ast.parse(code)) if isinstance(each, ast.ImportFrom)]
    used = {(x.module, y.name) for x in imports for y in x.names if "board_arcade" in x.module}
    assert len(used) == code.count("board_arcade") > 0
    assert [name for module, name in used if name not in public_names()[module]] == []


def test_it_runs_through_a_no_show_a_resignation_and_a_restart(site):
    assert len(site.manage("start_cup", "spring", *NAMES).split()) == 4
    ana, ben, cat, dan, _, fay = (Member(site, name) for name in NAMES[:6])

    for each in (ana, ben, cat, dan, fay):
        each.arrive()
    drop_discs(cat, dan, range(2))
    assert "dan wins!" in cat.do("leave", confirmed="on")
    wait_until(lambda: site.draw() == {5: "dan"})

    drop_discs(ana, ben, range(3))
    site.server.kill()
    # Eve has not come to Fay's table, and neither Gus nor Hal to theirs.
    site.let_deadline_pass(6)
    site.let_deadline_pass(7)
    site.server.start()
    wait_until(lambda: site.draw() == {3: "fay", 5: "dan", 6: "fay", 7: None})
    assert "ana wins!" in drop_discs(ana, ben, range(3, 7))
    wait_until(lambda: site.draw().get(4) == "ana")

    for winner, loser, slot in ((ana, dan, 2), (ana, fay, 1)):
        winner.arrive()
        loser.arrive()
        drop_discs(winner, loser, range(7))
        wait_until(lambda slot=slot: site.draw().get(slot) == "ana")
    # As if the last signal had died with its process.
    site.sql("DELETE FROM cup_slot WHERE number = 1")
    assert "Champion: ana" in ben.open("/cup/spring/")
    endings = site.sql("SELECT ending FROM board_arcade_table ORDER BY reference")
    assert [ending for (ending,) in endings] == [*["won"] * 5, "no_show"]
