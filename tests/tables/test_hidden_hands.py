"""Every page and answer about a stored match with hidden hands."""

import json
import re
import time
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from board_arcade.engine.records.checks import actions_check
from board_arcade.matches import commands
from board_arcade.models import LogEntry, Table
from board_arcade.results import export, finished_matches
from board_arcade.storage import reading, replays, store
from tests.support.dominoes import TWO_HANDS, cards, dealt
from tests.support.staging import Account, Guest, is_over, stage
from tests.support.visiting import Page, client_of, path_of, post_json, press

pytestmark = pytest.mark.django_db

JSON = {"Accept": "application/json"}
MOVES = ("play 6-6", "draw", "draw", "play 6-1 left")
DEAL = cards(TWO_HANDS[0], "5-4 5-3 4-3 3-3 2-2 1-0 0-0", stock="1-1 6-1")
# Bo holds and draws other tiles, and the stock is in another order.
TWIN = cards(TWO_HANDS[0], "5-2 5-1 4-2 4-1 3-2 3-0 2-1", stock="5-0 6-1 6-3")
# What is new in each answer, whatever the match.
FRESH = re.compile(r'"pass": "[^"]*"|(?<=csrfmiddlewaretoken" value=")\w+')


@pytest.fixture
def people():
    return Account("Ana"), Guest("Bo")


@pytest.fixture
def match(people):
    decision = dealt(stage("dominoes", people, seats=2), DEAL, *MOVES).decision()
    store.append([decision])
    return decision.match


def all_that_reaches(client, match):
    gets = [path_of(match, page) for page in ("", "part", "log", "guide")]
    gets += [path_of(match, page) for page in ("record", "proof", "replay", "review", "result")]
    gets += [
        path_of(match) + "?turns=on",
        path_of(match, "steps") + "?after=5",
        "/your-games/",
        "/",
    ]
    answers = [client.get(path, headers=x) for path in gets for x in ({}, JSON)]
    answers += [client.post(path_of(match, "hint"), headers=JSON)]
    answers += [post_json(client, match, do="poll", version=match.version - 4, seen=1)]
    answers += [post_json(client, match, do="move", after=5, action="play 5-4 left")]
    return [(answer.status_code, FRESH.sub("", answer.text)) for answer in answers]


def redeal(match, tiles):
    LogEntry.objects.filter(table=match.header.id, kind="deal").update(data={"cards": tiles})
    replays.forget_all()
    assert reading.load(match.header.code).position.hands != match.position.hands


def test_a_rival_a_spectator_and_an_admin_get_the_same_bytes_whatever_is_hidden(
    match,
    people,
    admin_client,
    monkeypatch,
):
    monkeypatch.setattr("time.time", lambda: match.updated_at + 1)
    ana, bo = map(client_of, people)
    page = f"/admin/board_arcade/table/{match.header.id}/change/"

    def seen():
        admins = FRESH.sub("", admin_client.get(page).text)
        assert "drew a tile" in admins
        own_data = json.dumps(export(people[0].user)["matches"], default=str)
        return all_that_reaches(ana, match), all_that_reaches(client_of(), match), admins, own_data

    # The first visits note who is here.
    all_that_reaches(bo, match)
    seen()
    before, bos = seen(), all_that_reaches(bo, match)
    redeal(match, TWIN)
    assert seen() == before
    assert all_that_reaches(bo, match) != bos


def test_the_admin_of_a_damaged_table_shows_no_play_until_it_has_ended(match, admin_client):
    LogEntry.objects.filter(table=match.header.id, kind="deal").update(data={"cards": DEAL[1:]})
    replays.forget_all()
    page = f"/admin/board_arcade/table/{match.header.id}/change/"
    text = admin_client.get(page).text
    assert "cannot be replayed" in text
    assert not re.search(r"\b5-3\b", text)
    Table.objects.update(stage="over", ending="stopped")
    assert "5-3" in admin_client.get(page).text


def test_after_the_end_the_replay_shows_every_hand_and_the_table_still_does_not(match, people):
    store.run(match, commands.Stop())
    replay = client_of().get(path_of(match, "replay"), {"step": 1})
    positions = replay.context["table"]["view"]["positions"]
    assert "6\N{EN DASH}5" in positions[0]
    assert "5\N{EN DASH}3" in positions[1]
    assert "5\N{EN DASH}3" not in client_of(people[0]).get(path_of(match)).text


def test_a_download_passes_and_one_with_another_deal_fails(people, tmp_path, capsys):
    match = stage("dominoes", people, seats=3, points="100", until=is_over)
    record, file = client_of().get(path_of(match, "record")).json(), tmp_path / "match.json"
    file.write_text(json.dumps(record))
    call_command("arcade_replay", file)
    assert f"every deal follows from the secret and the seeds ({match.deals} checked)" in (
        capsys.readouterr().out
    )
    assert match.deals > 1

    # Whoever recomputes the check values still cannot change the order of a hand.
    _, first, second, *rest = record["actions"][0].split()
    record["actions"][0] = " ".join(["deal", second, first, *rest])
    record["dice"]["checks"]["actions"] = actions_check(record["dice"]["match"], record["actions"])
    file.write_text(json.dumps(record))
    with pytest.raises(CommandError, match="give another deal"):
        call_command("arcade_replay", file)


def test_two_who_share_a_device_play_to_the_end_without_scripts(client):
    page = client.post("/games/dominoes/play/", {"room": ""}, follow=True)
    page = press(client, press(client, page, "join", name="Bo"), "start")
    covers = 0
    while not finished_matches():
        covers += "Pass the device" in page.text
        page = press(client, page, "uncover", "move", "continue")
    assert covers > 6


def test_the_opener_is_not_offered_a_second_hand_for_someone_who_has_had_one(people):
    ana, bo = people
    match = stage("dominoes", people, seats=3, until=lambda match: match.actions > 1)
    for command in (commands.Leave(), commands.Join(bo.player, "Bo")):
        match = store.run(match, command, bo.players)
    buttons = Page(client_of(ana).get(path_of(match))).buttons
    assert [fields["seat"] for _, fields in buttons if fields.get("do") == "give_seat"] == ["1"]


def test_a_bots_choice_is_held_back_without_a_socket_too(settings, monkeypatch):
    settings.BOARD_ARCADE = {"BOT_DELAY": 0.8}
    ana, pauses = Guest("Ana"), []
    decision = dealt(stage("dominoes", [ana], seats=2), cards(*TWO_HANDS), "play 6-6").decision()
    store.append([decision])
    clock = SimpleNamespace(time=time.time, monotonic=lambda: 0, sleep=pauses.append)
    monkeypatch.setattr(store, "time", clock)
    match = store.run(decision.match, commands.Tick(ana.players, hurry=True))
    assert (match.last_play.action.tile, pauses) == ((6, 3), [0.15])
