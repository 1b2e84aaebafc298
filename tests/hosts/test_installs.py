import gettext
import tarfile

import pytest
from playwright.sync_api import expect

from tests.support.events import heard, listen
from tests.support.looping import some
from tests.support.playing import ROLL, button, expect_table, log_lines
from tests.support.servers import ROOT

from .hosting import install_alone, run, shares_the_wheel

pytestmark = shares_the_wheel

FOLDERS = {"games/board_arcade": "", "templates": "templates", "static": "static", "arcade": "site"}


def files_in(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder) for file in files if "__pycache__" not in file.parts}


def git_url(sdist, folder):
    """A repository of the sources as they are now, committed or not."""
    with tarfile.open(sdist) as archive:
        archive.extractall(folder, filter="data")
    (repository,) = folder.iterdir()
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "All"]):
        run(*git, *command, cwd=repository)
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("kind", ["wheel", "sdist", "git"])
def test_an_install_has_every_template_static_file_and_translation(dist, packages, tmp_path, kind):
    (sdist,) = dist.glob("*.tar.gz")
    source = git_url(sdist, tmp_path) if kind == "git" else sdist
    folder = packages if kind == "wheel" else install_alone(source, tmp_path / "packages")

    names = {each.name for each in folder.iterdir() if each.suffix != ".dist-info"}
    assert names == {"board_arcade", "bin"}
    package = folder / "board_arcade"
    for origin, place in FOLDERS.items():
        assert files_in(ROOT / origin) - files_in(package / place) == set()
    for catalog in some(package.rglob("*.po")):
        with catalog.with_suffix(".mo").open("rb") as compiled:
            assert gettext.GNUTranslations(compiled).info()["language"]


def test_the_installed_site_signs_in_and_shows_both_kinds_of_embed(visit, ready_made_site):
    page = listen(visit(f"{ready_made_site.url}/example/"))
    page.get_by_role("link", name="Sign in").click()
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(ready_made_site.password)
    button(page, "Sign in").click()
    expect(page.get_by_role("link", name="Account")).to_be_visible()
    assert page.url.endswith("/example/")

    for game, listing in ((page, "ludo"), (page.frame_locator("iframe"), "snakes-and-ladders")):
        heard(page, "ready", listing)
        game.locator(ROLL).click()
        expect_table(game, connection="socket")
        expect(log_lines(game).first).to_be_attached()
        assert heard(page, "started", listing)[0]["seats"] == [0]
    assert list(ready_made_site.cwd.glob("data/*.sqlite3"))
