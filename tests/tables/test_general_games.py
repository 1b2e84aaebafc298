"""A table with a game that is no race: several dice, a choice to roll, steps and places."""

import json

import pytest

from board_arcade.engine import dice
from board_arcade.engine.records.reading import BadRecord
from board_arcade.engine.records.replaying import trace
from board_arcade.engine.records.verifying import verify
from board_arcade.storage import log
from tests.support.deciding import Bench
from tests.support.framing import config_in
from tests.support.listings import set_listing
from tests.support.staging import Guest, is_over, stage, stored
from tests.support.visiting import Page, client_of, path_of, post_json

JSON = {"Accept": "application/json"}


@pytest.fixture(autouse=True)
def stones(db, settings):
    settings.BOARD_ARCADE = {"GAMES": ["tests.support.stones.Stones"]}
    set_listing("stones", title="Stones", game="stones")


class Table:
    def __init__(self, seats=2):
        guests = [Guest(f"Player {seat}") for seat in range(seats)]
        self.match = stage("stones", guests, seats=seats)
        self.clients = list(map(client_of, guests))

    def post(self, **fields):
        match = stored(self.match)
        client = self.clients[match.position.turn]
        return post_json(client, match, **{"after": match.actions, **fields})

    def play(self, *actions):
        for action in actions:
            answer = self.post(do="roll" if action == "roll" else "move", action=action).json()
            assert answer["refused"] is None
        # As the seat that is now on turn sees it.
        return config_in(self.get("part", seat=stored(self.match).position.turn))["update"]

    def get(self, page, seat=0, **query):
        return self.clients[seat].get(path_of(self.match, page), query, headers=JSON)


def test_each_die_takes_the_next_number_of_its_seat():
    table = Table()
    table.play("roll")
    shown = table.play("roll")["die"]
    header = table.match.header
    faces = [dice.face(header.secret, header.public_id, ["", ""], 0, n) for n in range(6)]
    rolls = [e.data for e in log.entries_after(header.id, 0) if e.kind == "roll"]
    assert rolls == [{"faces": faces[:3]}, {"faces": faces[3:]}]
    assert [die["face"] for die in (shown, *shown["more"])] == faces[3:]
    proof = table.get("proof").json()
    assert proof["rolls"] == [[1 + n // 3, 0, face] for n, face in enumerate(faces)]
    assert "6 dice came from" in proof["verdicts"]["verified"]


def test_a_piece_appears_and_changes_owner():
    table = Table()
    assert {motion["kind"] for motion in table.play("lay 123")["motions"]} == {"appear"}
    state = table.play("  LAY  543")
    moved = [(motion["kind"], motion["seat"], motion["piece"]) for motion in state["motions"]]
    assert moved == [("appear", 1, 4), ("appear", 1, 5), ("flip", 1, 3)]
    assert list(map(list, state["spots"])) == [["1", "2"], ["3", "4", "5"], []]
    assert list(log.entries_after(table.match.header.id, 0))[-1].data == {"action": "lay 345"}


@pytest.mark.parametrize(
    ("action", "code"),
    [
        ("lay 112", "illegal_action"),
        ("<b>", "illegal_action"),
        ("roll 6 6 6", "illegal_action"),
        ("bot normal", "illegal_action"),
        ("lay " + "1" * 500, "malformed"),
    ],
)
def test_other_notation_is_refused_in_the_tables_own_words(action, code):
    table = Table()
    refusal = table.post(do="move", action=action).json()["refused"]
    assert refusal["code"] == code
    assert "stones" not in refusal["message"]
    assert stored(table.match).actions == 0


def test_a_push_lists_the_first_steps_and_the_player_can_ask_for_two_at_a_time():
    table = Table()
    state = table.play("lay 123")
    assert state["awaits"] == "either"
    first = state["moves"][0]
    assert first["changes"] == [{"1": None}, {"1": [50, 300, 1, "1"]}, {}]
    assert (first["scores"], first["prompt"]) == (["2", "1"], "2 to lay.")
    assert not {"action", "next"} & first.keys()

    listed = table.get("steps", seat=1, after=1, taken="").json()["moves"][0]
    assert len(listed.pop("next")) == 5
    assert listed == first

    rest = table.get("steps", seat=1, after=1, taken="0,0").json()["moves"]
    assert [(step["action"], step["next"]) for step in rest] == [
        (f"lay 12{cell}", []) for cell in "3456"
    ]
    assert stored(table.match).actions == 1


@pytest.mark.parametrize(
    ("seat", "after", "taken", "code"),
    [
        (1, 0, "0", "not_your_turn"),
        (0, 1, "0", "stale"),
        (0, 0, "6", "illegal_action"),
        (0, 0, "0,0,0,0", "illegal_action"),
        *((0, 0, taken, "malformed") for taken in (",", "-1", "0,", "0," * 50 + "0")),
        (0, "x", "0", "malformed"),
    ],
)
def test_steps_are_refused(seat, after, taken, code):
    assert Table().get("steps", seat, after=after, taken=taken).json()["refused"]["code"] == code


def test_without_scripts_there_is_a_button_for_each_whole_turn_and_for_the_roll():
    table = Table()
    client, path = table.clients[0], path_of(table.match)
    # A page with scripts collects the steps itself, so it does not pay for those buttons.
    usual = client.get(path)
    assert "move" not in [fields.get("do") for _, fields in Page(usual).buttons]
    assert f'<noscript><p><a class="ba-button ba-primary" href="{path}?turns=on">' in usual.text
    page = client.post(path_of(table.match, "act"), {"do": "continue"}, follow=True)
    assert page.redirect_chain == [(f"{path}?turns=on", 302)]
    buttons = [fields for _, fields in Page(page).buttons]
    assert len({each["action"] for each in buttons if each.get("do") == "move"}) == 20
    assert [each.get("do") for each in buttons].count("roll") == 1


def test_a_bot_that_takes_over_plays_only_that_seats_turn():
    room = Bench("ana", "ben", game="stones", seats=2).start()
    assert room.tick(30, "ana", "ben") == ["timeout", "move"]
    assert (room.match.position.turn, room.match.bot_finishes_turn) == (1, False)


def test_six_seats_end_with_places_and_scores():
    table = Table(seats=6)
    table.play(*["lay 123", "lay 456"] * 4, "lay 123", "lay 456", "lay 134", "lay 456")
    page = table.clients[0].get(path_of(table.match)).text
    assert '<th scope="col">Place</th><th scope="col">Score</th><th scope="col">Laid</th>' in page
    assert "Player 4</bdi></span></th><td>2</td><td>2</td><td>6</td>" in page
    record = table.get("record").json()
    assert (record["format"], record["winners"]) == (2, [5])
    assert (record["places"], record["scores"]) == ([4, 4, 3, 4, 2, 1], [0, 0, 1, 0, 2, 3])
    assert "Result: Player 5 (seat 5) won. Scores: 0, 0, 1, 0, 2, 3." in verify(json.dumps(record))


def test_a_draw_has_no_winner():
    table = Table()
    state = table.play("lay 123", "lay 123", "lay 123", "lay 456")
    assert (state["ending"], state["status"]) == ("drawn", "It is a draw.")
    record = table.get("record").json()
    assert (record["winners"], record["places"]) == ([], [1, 1])
    assert "Result: a draw. Scores: 3, 3." in verify(json.dumps(record))


@pytest.mark.parametrize("key", ["winners", "places", "scores"])
def test_a_record_with_a_changed_result_fails(client, key):
    record = client.get(path_of(stage("stones", [Guest()], until=is_over), "record")).json()
    with pytest.raises(BadRecord, match=f'"{key}" does not agree'):
        list(verify(json.dumps({**record, key: [9] * 6})))


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("roll 1", "That is not the number of dice to roll."),
        ("roll 1 2 7", "A die shows 1 to 6."),
        ("hold", "Only stones can be laid."),
        ("lay 111", "An action is one of lay 123, lay 124, "),
    ],
)
def test_a_trace_says_why_an_action_is_illegal(action, message):
    record = {"game": "stones", "players": 2, "actions": ["bot normal", action]}
    answer = trace(json.dumps(record))
    assert [(step["action"], step["phase"]) for step in answer["steps"]] == [("lay 123", "either")]
    assert answer["error"]["message"].startswith(message)
