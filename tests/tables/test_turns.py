"""What a table's page says about whose turn it is, and what it will not let anyone do."""

import pytest

from board_arcade.matches.state import Stage
from board_arcade.storage import reading
from tests.support.framing import config_in
from tests.support.staging import Guest, awaits_choice, awaits_roll, next_face, stage, stored
from tests.support.visiting import Page, client_of, path_of, post_json

pytestmark = pytest.mark.django_db

LUDO_HOME = 56


def verbs_on(response):
    return [fields.get("do") for _, fields in Page(response).buttons]


def test_a_roll_too_big_for_the_only_piece_passes_the_turn_and_says_why():
    def overshoots(match):
        out = [step for step in match.position.pieces[0] if 0 <= step < LUDO_HOME]
        return awaits_roll(match) and len(out) == 1 and LUDO_HOME - out[0] < next_face(match) < 6

    ana, bo = Guest("Ana"), Guest("Bo")
    match = stage("ludo", [ana, bo], until=overshoots)
    update = post_json(client_of(ana), match, do="roll", after=match.actions).json()["update"]
    assert "No move: home needs an exact roll." in update["log"][-1]["text"]
    assert update["status"] == "It is Bo's turn."
    assert "roll" in verbs_on(client_of(bo).get(path_of(match)))


@pytest.mark.parametrize(
    ("count", "reason"), [(20, "Your capture earns 20"), (10, "Reaching home earns 10")]
)
def test_a_pending_count_is_explained(count, reason):
    ana = Guest()
    match = stage("parchis", [ana], until=lambda m: awaits_choice(m) and m.position.bonus == count)
    page = client_of(ana).get(path_of(match))
    prompt = f"{reason} squares. Choose the piece that moves them."
    assert f">{prompt}<" in page.text
    assert config_in(page)["update"]["status"] == prompt
    assert verbs_on(page).count("move") == len(match.position.moves)


def test_a_roll_in_a_room_that_has_not_started_is_refused():
    ana = Guest()
    match, client = stage("ludo", [ana], solo=False, start=False), client_of(ana)
    assert "Roll the dice" not in client.get(path_of(match)).text
    assert post_json(client, match, do="roll", after=0).json()["refused"]["code"] == "not_started"
    assert (stored(match).stage, stored(match).actions) == (Stage.LOBBY, 0)


def test_your_own_invite_link_leads_to_your_own_seat(client):
    lobby = client.post("/games/ludo/play/", {"room": ""}, follow=True)
    match = reading.load(config_in(lobby)["code"])
    link = f"http://testserver{path_of(match)}"
    assert f'value="{link}"' in lobby.text
    page = client.get(link)
    assert config_in(page)["seats"] == [0]
    assert ">Join<" in client_of().get(link).text
    assert ">Join<" not in page.text
    post_json(client, match, do="join")
    assert client.get(link).text.count(" data-open") == 3
