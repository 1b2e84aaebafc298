"""House rules and a board of its own, from a listing's admin form to its tables and guides."""

import html
import re

import pytest

from board_arcade.models import Listing
from board_arcade.storage import reading
from tests.support.cataloguing import LISTINGS, change, play, submit
from tests.support.framing import JSON, act, config_in
from tests.support.staging import Guest, is_over, stage
from tests.support.visiting import client_of, path_of

pytestmark = pytest.mark.django_db

SNAKES = "snakes-and-ladders"
FIELD = "option-snakes-jumps"
PREVIEW = f"{LISTINGS}preview/snakes/jumps/"
MILTON_BRADLEY = (
    "1-38 4-14 9-31 21-42 28-84 36-44 51-67 71-91 80-100 "
    "16-6 47-26 49-11 56-53 62-19 64-60 87-24 93-73 95-75 98-78"
)


@pytest.fixture
def snakes():
    return Listing.objects.get(slug=SNAKES)


def jumps_in(text):
    return " ".join(re.findall(r'data-(?:ladder|snake)="([\d-]+)"', text))


def folded(text):
    return re.findall(r'name="option-(\w+)"', re.search(r"House rules.*?</details>", text, re.S)[0])


def test_the_preview_draws_the_board_and_gives_its_mean_without_saving(editor, snakes):
    answer = editor.post(PREVIEW, {FIELD: MILTON_BRADLEY.replace(" ", "\r\n")}).json()
    assert jumps_in(answer["html"]) == MILTON_BRADLEY
    assert "takes 39.23 turns on average" in answer["html"]
    with_rule = editor.post(PREVIEW, {FIELD: MILTON_BRADLEY, "option-snakes-bounce": "on"})
    assert "takes 43.32 turns" in with_rule.json()["html"]
    assert "&lt;b&gt;" in editor.post(PREVIEW, {FIELD: "3-22 <b>"}).json()["html"]
    assert Listing.objects.get(slug=SNAKES).options == snakes.options


def test_a_random_board_replaces_whatever_was_typed(editor):
    answer = editor.post(PREVIEW, {FIELD: "nonsense", "suggest": ""}).json()
    assert jumps_in(answer["html"]) == answer["text"]
    assert len(answer["text"].split()) == 17


def test_only_an_editor_gets_a_preview_and_only_of_a_text(editor, staff):
    assert staff("view_listing").post(PREVIEW).status_code == 403
    assert editor.post(f"{LISTINGS}preview/snakes/bounce/").status_code == 404


def test_a_refused_board_is_explained_at_its_field_and_kept_as_typed(editor, snakes):
    typed = "From\tTo\r\n3\t22\r\n22\t5"
    response = submit(editor, snakes, title="Ours", **{FIELD: typed})
    form = response.context["adminform"].form
    assert form.errors == {FIELD: ["One cannot end where another starts: 3-22, 22-5."]}
    assert typed in response.text
    assert 'value="Ours"' in response.text
    assert submit(editor, snakes, game="ludo", **{FIELD: typed}).status_code == 302


def test_a_board_that_takes_too_long_is_refused_in_the_preview_and_on_saving(editor, snakes):
    typed = " ".join(f"{head}-1" for head in (*range(20, 25), *range(40, 45)))
    refusal = "One player takes 2,746.97 turns on average to reach 100. The limit is 400"
    assert refusal in editor.post(PREVIEW, {FIELD: typed}).json()["html"]
    (error,) = submit(editor, snakes, **{FIELD: typed}).context["adminform"].form.errors[FIELD]
    assert error.startswith(refusal)
    assert Listing.objects.get(slug=SNAKES).options == snakes.options


def test_everything_follows_the_listings_board_except_a_match_that_has_begun(
    editor, snakes, client, settings
):
    settings.BOARD_ARCADE = {"STANDALONE": True}
    submit(editor, snakes, **{FIELD: "40 to 2; 5 to 60", "option-snakes-bounce": "on"})
    snakes.refresh_from_db()
    assert snakes.options["jumps"] == "5-60 40-2"
    for path in (f"/games/{SNAKES}/", f"/games/{SNAKES}/guide/", f"/standalone/{SNAKES}/"):
        assert jumps_in(client.get(path).text) == "5-60 40-2"
    for path in (f"/games/{SNAKES}/guide/", f"/standalone/{SNAKES}/guide/"):
        guide = client.get(path).text
        assert "A ladder stands on square 5, so you climb to 60." in guide
        assert "Played here with: Bounce back, Own board." in guide
        assert "stands still" not in guide
    squares = client.get(f"/standalone/{SNAKES}/data.json").json()["squares"]
    assert [squares["0"]["rolls"][4]["to"], squares["99"]["rolls"][5]["to"]] == [60, 95]

    room, ended = play(client, SNAKES, room=""), stage(SNAKES, [Guest()], until=is_over)
    change(snakes, options={"jumps": "9-10"})
    act(client, room.header.code, "configure", seats=2, clock=0, **{"option-jumps": "1-100"})
    assert reading.load(room.header.code).setup.seats == 2
    for path in (path_of(room), path_of(room, "guide"), path_of(ended, "replay")):
        assert jumps_in(client.get(path).text) == "5-60 40-2"


def test_house_rules_fold_away_beside_play_and_in_the_lobby(client):
    ludo = ["enter_on_one", "three_tries", "head_start", "play_on"]
    assert folded(client.get("/games/ludo/").text)[::2] == ludo
    assert folded(client.get(path_of(play(client, "ludo", room=""))).text) == ludo
    assert folded(client.get(path_of(play(client, "parchis", room=""))).text) == ludo[2:]
    assert "House rules" not in client.get("/games/backgammon/").text


def test_a_rule_chosen_beside_play_reaches_a_round_that_ends_with_its_page(client):
    page = client.post(f"/games/{SNAKES}/play/", {"option-six_again": "on"}, follow=True)
    assert "House rules: Sixes roll again</summary>" in page.text
    assert "A 6 rolls again." in page.text
    later = client.get(f"/games/{SNAKES}/")
    assert "House rules: Sixes roll again</summary>" in later.text
    assert "Every 6 earns another throw" in client.get(later.context["table"]["urls"]["guide"]).text
    opened = client.post(page.context["table"]["urls"]["act"], headers=JSON)
    assert reading.load(config_in(opened)["code"]).setup.options["six_again"] is True


def test_a_locked_rule_stays_on(client, snakes):
    change(snakes, options={"play_on": True}, locked=["play_on"])
    assert snakes.seat_counts == (3, 4, 5, 6)
    room = play(client, SNAKES, room="", **{"option-play_on": "false"})
    assert room.setup.options["play_on"] is True
    refused = act(client, room.header.code, "configure", seats=4, clock=0).json()["refused"]
    assert refused["code"] == "option_locked"


@pytest.mark.parametrize(
    ("slug", "rule", "told", "untold"),
    [
        (SNAKES, "six_again", "Every 6 earns another throw", "no second throw"),
        (SNAKES, "play_on", "race on for the other places", "over the moment a counter"),
        ("ludo", "enter_on_one", "A 1 or a 6 lets a piece leave", "Only a 6 lets"),
        ("ludo", "three_tries", "up to three rolls", "A long wait for a 6"),
        ("ludo", "play_on", "takes the next place", "The match ends as soon as"),
        ("parchis", "play_on", "takes the next place", "The match ends as soon as"),
        ("parchis", "head_start", "one piece already out", "all four in the yard"),
    ],
)
def test_a_tables_guide_tells_the_rules_being_played(slug, rule, told, untold):
    guest = Guest()
    plain, ruled = (
        html.unescape(client_of(guest).get(path_of(stage(slug, [guest], **on), "guide")).text)
        for on in ({}, {rule: True})
    )
    assert (told in plain, told in ruled, untold in ruled) == (False, True, False)
