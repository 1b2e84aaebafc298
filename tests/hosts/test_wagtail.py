import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.manual import example
from tests.support.playing import RESULTS_FOR_TWO, ROLL, button, expect_table, play_to_the_end
from tests.support.servers import free_port

from .hosting import run, serving, shares_the_wheel

pytestmark = shares_the_wheel

PAGE = "site-owners/django-host.md"
FILES = ["home/templates/home/home_page.html", "mysite/templates/board_arcade/layout.html"]
FILES += ["home/blocks.py", "home/templates/home/game_block.html"]


@pytest.fixture
def site(installed, tmp_path):
    """A new Wagtail site, changed only by the manual's own code blocks."""
    run(sys.executable, "-m", "wagtail.bin.wagtail", "start", "mysite", ".", cwd=tmp_path)
    for name in ("mysite/settings/base.py", "mysite/urls.py"):
        with (tmp_path / name).open("a") as file:
            file.write(example(PAGE, name))
    asgi = example(PAGE, "mysite/asgi.py").replace("mysite.settings", "mysite.settings.dev")
    (tmp_path / "mysite/asgi.py").write_text(asgi)
    for name in FILES:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(example(PAGE, name))

    script = shutil.copy(Path(__file__).with_name("wagtail_database.py"), tmp_path)
    run(sys.executable, script, cwd=tmp_path, **installed)
    # Bots at their own pace would take minutes.
    with (tmp_path / "mysite/settings/base.py").open("a") as file:
        file.write('BOARD_ARCADE = {"BOT_DELAY": 0}\n')
    port = free_port()
    command = [sys.executable, "-u", "manage.py", "runserver", "--noreload", str(port)]
    with serving(command, port, tmp_path, **installed) as server:
        yield server


def test_a_new_wagtail_site_plays_a_live_game(visit, site, installed, tmp_path):
    assert "System check identified no issues" in site.output()
    block = "from home.blocks import GameBlock; print(GameBlock().render('ludo'))"
    shown = run(sys.executable, "manage.py", "shell", "-c", block, cwd=tmp_path, **installed)
    assert "Roll the dice" in shown
    page = visit(f"{site.url}/?players=2")
    page.locator(ROLL).click()
    expect_table(page, connection="socket")
    assert play_to_the_end(page) in RESULTS_FOR_TWO

    button(page, "Play with friends").click()
    invite = page.get_by_label("Invite link").input_value()
    assert page.url.startswith(f"{site.url}/?players=2#arcade=")
    assert invite.startswith(f"{site.url}/arcade/tables/")
    page.goto(invite)
    expect_table(page, connection="socket")
    expect(page.locator("link[href$='mysite.css']")).to_be_attached()
