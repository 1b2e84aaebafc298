"""The manual against the code that it describes."""

import dataclasses
import json
import re
from importlib import import_module
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from board_arcade.conf import Settings
from board_arcade.results import MatchResult, SeatResult, finished_matches
from tests.support.listings import set_listing
from tests.support.manual import example, manual, public_names
from tests.support.servers import ROOT
from tests.support.visiting import Page, press

SPRINT = Path(__file__).parent / "sprint"


def first_column(page):
    cells = re.findall(r"^\| (`.*?) \|", manual(page), re.M)
    return set(re.findall(r"`(.*?)`", " ".join(cells)))


def names_of(*classes):
    return {field.name for each in classes for field in dataclasses.fields(each)}


def test_every_setting_is_documented():
    assert first_column("settings.md") == names_of(Settings)


def test_every_field_of_a_result_is_documented():
    assert first_column("results.md") >= names_of(MatchResult, SeatResult)


def test_every_variable_of_the_theme_is_documented():
    css = (ROOT / "static/board_arcade/css/theme.css").read_text()
    defaults = css.split(":where(.ba) {")[1].split("}")[0]
    assert first_column("theming.md") == set(re.findall(r"(--ba-[\w-]+):", defaults))


def test_public_names_can_be_imported():
    rows = {kind: names for kind, names in public_names().items() if "board_arcade." in kind}
    assert rows
    for module, names in rows.items():
        assert set(names) <= set(dir(import_module(module))), module


def test_every_setting_is_public():
    assert set(public_names()["Keys of the setting"]) == names_of(Settings)


def test_whatever_a_release_called_public_is_still_listed():
    lists = sorted(ROOT.glob("tests/releases/*/public.json"))
    assert lists
    listed = public_names()
    for path in lists:
        for kind, names in json.loads(path.read_text("utf-8")).items():
            assert set(names) <= set(listed[kind]), (path.parent.name, kind)


def test_the_new_game_is_shown_in_full():
    files = [file for file in SPRINT.rglob("*") if file.suffix in (".py", ".html", ".svg")]
    files.remove(SPRINT / "__init__.py")
    assert len(files) == 5
    for file in files:
        assert example("new-game.md", f"sprint/{file.relative_to(SPRINT)}") == file.read_text()


@pytest.mark.django_db
def test_the_new_game_is_played_to_a_winner(client, settings, monkeypatch):
    monkeypatch.syspath_prepend(SPRINT.parent)
    chosen = {"INSTALLED_APPS": settings.INSTALLED_APPS}
    exec(example("new-game.md", "settings.py"), chosen)
    settings.INSTALLED_APPS, settings.BOARD_ARCADE = (
        chosen["INSTALLED_APPS"],
        chosen["BOARD_ARCADE"],
    )
    set_listing("sprint", title="Sprint", game="sprint")
    assert "sprint/cover.svg" in client.get("/").text
    assert finders.find("sprint/cover.svg")
    assert "move either runner" in client.get("/games/sprint/guide/").text

    page, most_choices = client.post("/games/sprint/play/", follow=True), 0
    for _ in range(100):
        if finished_matches():
            break
        moves = [fields for _, fields in Page(page).buttons if fields.get("do") == "move"]
        most_choices = max(most_choices, len(moves))
        page = press(client, page, "move", "roll", "continue")

    (match,) = finished_matches()
    assert (match.game, match.ending, most_choices) == ("sprint", "won", 2)
    assert "ran to 10." in page.text
    assert client.get(page.wsgi_request.path + "replay/").status_code == 200


def anchors_in(path):
    headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_leads_to_a_page_and_a_heading():
    broken = []
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors_in(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []
