"""No page fails with a game's own code, in the catalog, at a table or in the admin."""

import pytest
from django.contrib.auth.models import User
from django.template import Context, Template

from board_arcade.engine.contract import game
from board_arcade.ludo.boards.ludo import LudoBoard
from board_arcade.ludo.game import Ludo
from board_arcade.ludo.rules import LudoRules
from board_arcade.ludo.wording import LudoWording
from board_arcade.models import Listing, Table
from board_arcade.operations.tidying import tidy
from board_arcade.snakes.board import SnakesBoard
from board_arcade.snakes.game import Snakes
from board_arcade.snakes.rules import SnakesRules
from board_arcade.snakes.wording import SnakesWording
from tests.support.cataloguing import LISTINGS, MATCHES, OPERATIONS
from tests.support.framing import register_site
from tests.support.staging import Guest, awaits_choice, is_over, stage
from tests.support.visiting import client_of, path_of, post_json

SNAKES = "snakes-and-ladders"
CODE = [
    *((Ludo, Snakes, name) for name in ("title", "cover", "guide", "rules", "sides", "hint")),
    *((LudoRules, SnakesRules, name) for name in ("arrange", "play_roll")),
    (LudoBoard, SnakesBoard, "point"),
    (LudoWording, SnakesWording, "narrate"),
]


@pytest.fixture(autouse=True)
def fresh_setups():
    """A setup keeps what it has read from its game, and tables share it."""
    game._shared_setup.cache_clear()
    yield
    game._shared_setup.cache_clear()


def raises(*args):
    raise ZeroDivisionError


@pytest.mark.parametrize("code", CODE, ids=lambda code: code[-1])
def test_no_page_fails_whichever_part_of_a_game_raises(db, monkeypatch, logged_faults, code):
    ana, site = Guest(), register_site()
    running = stage("ludo", [ana], seats=2, until=awaits_choice)
    lobby = stage("ludo", [ana], solo=False, start=False)
    ended = stage(SNAKES, [ana, Guest()], seats=2, until=is_over)
    client = client_of(ana)
    client.force_login(User.objects.create_superuser("root"))
    for each in code[:-1]:
        monkeypatch.setattr(each, code[-1], raises)
    game._shared_setup.cache_clear()

    paths = [
        *("/", "/catalog.json", "/cards/part/", "/games/ludo/", "/games/ludo/guide/"),
        *("/embed/ludo/part/", f"/embed/ludo/?host={site.key}", f"/standalone/{SNAKES}/"),
        *(path_of(running, page) for page in ("", "guide")),
        *(path_of(lobby, "part"), path_of(ended, "replay"), path_of(ended, "record")),
        *(LISTINGS, f"{LISTINGS}{Listing.objects.get(slug='ludo').pk}/change/", OPERATIONS),
        *(MATCHES, f"{MATCHES}{running.header.id}/change/"),
    ]
    answers = [client.get(path) for path in paths]
    answers.append(client.post("/games/ludo/play/", {"room": "", "players": 2}))
    answers.append(client.post(path_of(running, "hint")))
    answers.append(post_json(client, running, do="continue"))
    assert {answer.status_code for answer in answers} <= {200, 302, 400, 404, 409, 410, 503}
    assert answers[0].status_code == answers[1].status_code == 200
    tags = "{% load board_arcade %}{% arcade_game 'ludo' %}{% arcade_catalog %}the host's page"
    assert Template(tags).render(Context()).endswith("the host's page")
    tidy()
    client.post(f"{MATCHES}{running.header.id}/moderate/", {"confirmed": "on"})
    assert Table.objects.get(pk=running.header.id).ending == "stopped"
    assert set(logged_faults()) == {ZeroDivisionError}


def test_a_listing_whose_game_fails_leaves_the_catalog_alone(
    db, admin_client, monkeypatch, logged_faults
):
    monkeypatch.setattr(Ludo, "cover", raises)
    listings = admin_client.get("/catalog.json").json()["listings"]
    assert [each["slug"] for each in listings] == [
        SNAKES,
        "four-in-a-row",
        "backgammon",
        "five-dice",
        "dominoes",
    ]
    assert "/games/ludo/" not in admin_client.get("/").text + admin_client.get("/sitemap.xml").text
    assert "its code fails" in admin_client.get(LISTINGS).text
    assert logged_faults() == [ZeroDivisionError]


def test_a_template_that_fails_is_replaced_by_a_sentence(db, client, monkeypatch, logged_faults):
    monkeypatch.setitem(LudoBoard.templates, 4, "missing.html")
    monkeypatch.setattr(Ludo, "guide", lambda game, options: "absent.html")
    page = client.get("/games/ludo/guide/").text
    assert "board cannot be drawn" in page
    assert "guide cannot be shown" in page
    assert len(logged_faults()) == 2
