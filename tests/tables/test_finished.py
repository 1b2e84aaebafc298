"""The secret, the record and the replay."""

import base64
import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from board_arcade.engine import dice
from board_arcade.live.messages import encode
from board_arcade.matches import commands
from board_arcade.matches.state import TableSettings
from board_arcade.storage import store
from tests.support.following import Follower
from tests.support.staging import Guest, is_over, stage
from tests.support.visiting import client_of, path_of, post_json

pytestmark = pytest.mark.django_db

JSON = {"Accept": "application/json"}
BOARD = ("spots", "die", "log", "positions")
REVEALING = ("record", "proof", "replay")


@pytest.fixture
def check(tmp_path):
    def check(content):
        file, output = tmp_path / "record.json", StringIO()
        file.write_bytes(content)
        call_command("arcade_replay", str(file), stdout=output)
        return output.getvalue()

    return check


@pytest.mark.parametrize("start", [False, True])
def test_no_response_holds_the_secret_before_the_end(start, admin_client):
    ana = Guest()
    match = stage("ludo", [ana, Guest()], start=start)
    secret = match.header.secret
    for client in (client_of(ana), client_of(), admin_client):
        hidden = [client.get(path_of(match, page)) for page in REVEALING]
        hidden.append(client.get(path_of(match, "replay"), headers=JSON))
        assert {answer.status_code for answer in hidden} == {404}
        pages = [client.get(path_of(match, page)) for page in ("", "part", "guide")]
        assert dice.commitment(secret, match.header.public_id) in pages[0].text
        answers = [*hidden, *pages, client.get("/"), client.get("/games/ludo/")]
        for verb in ("roll", "poll", "rematch", "nonsense"):
            answers.append(post_json(client, match, do=verb, after=0, version=0))
            answers.append(client.post(path_of(match, "act"), {"do": verb, "after": 0}))
        everything = b"".join(answer.serialize() for answer in answers)
        for form in (
            secret,
            secret.hex().encode(),
            base64.b64encode(secret),
            repr(secret).encode(),
        ):
            assert form not in everything


@pytest.mark.parametrize("slug", ["snakes-and-ladders", "ludo", "parchis"])
def test_a_download_passes_arcade_replay(client, check, slug):
    guests = [Guest("José 🎲"), Guest("<b>")]
    match = stage(slug, guests, seats=2, table_settings=TableSettings(first_turn=1), until=is_over)
    download = client.get(path_of(match, "record"))
    assert download["Content-Disposition"].startswith("attachment")
    assert match.header.code.encode() not in download.serialize()
    report = check(download.content)
    assert f"{guests[match.position.winners[0]].name} (seat" in report
    assert f"every action is legal ({match.actions} checked)" in report
    with pytest.raises(CommandError, match="changed at action"):
        check(download.content.replace(b"roll 1", b"roll 2", 1))


@pytest.mark.parametrize("start", [False, True])
def test_abandonment_reveals_the_secret_too(client, check, start):
    ana = Guest()
    match = stage("ludo", [ana], solo=False, start=False)
    steps = [commands.Seed("c" * 32), commands.Start(), commands.Roll(0)] if start else []
    for command in (*steps, commands.Leave()):
        match = store.run(match, command, ana.players)
    assert client.get(path_of(match, "proof")).json()["secret"] == match.header.secret.hex()
    assert "consistent" in check(client.get(path_of(match, "record")).content)
    assert "Everyone has left" in client.get(path_of(match, "replay"), {"step": 1}).text


def test_the_end_screen_and_the_proof_agree_with_the_match(client):
    match = stage("ludo", [Guest("Ana"), Guest("Ben")], seats=2, quick=True, until=is_over)
    page, proof = client.get(path_of(match)).text, client.get(path_of(match, "proof")).json()
    assert f"{['Ana', 'Ben'][match.position.winners[0]]} wins!" in page
    for seat, tally in enumerate(match.tallies):
        faces = [face for _, roller, face in proof["rolls"] if roller == seat]
        captures = tally.counts["captures"]
        assert f"<td>{len(faces)}</td><td>{faces.count(6)}</td><td>{captures}</td>" in page


def test_a_finished_match_can_be_stepped_through(client):
    match = stage("snakes-and-ladders", [Guest(), Guest()], seats=2, until=is_over)
    path, last = path_of(match, "replay"), match.actions
    for asked, shown in [("", 0), ("3", 3), ("99999", last), ("-1", 0), ("²", 0), ("9" * 5000, 0)]:
        assert f"Step {shown} of {last}." in client.get(path, {"step": asked}).text
    follower = Follower()
    messages = client.get(path, headers=JSON).json()["messages"]
    frames = [frame for message in messages for frame in follower.take(message)]
    assert [frame["after"] for frame in frames] == list(range(last + 1))
    for step in (0, 1, 15, 16, last):
        page = client.get(path, {"step": step}).context["table"]
        wanted = json.loads(encode(page["view"]))
        assert [frames[step][key] for key in BOARD] == [wanted[key] for key in BOARD]
    assert page["status"].endswith("wins!")
