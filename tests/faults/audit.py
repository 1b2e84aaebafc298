"""What must be true of a match afterwards, whatever went wrong during it."""

import io
import json
import tempfile

from django.core.management import call_command

from board_arcade.display.match_view import view_for
from board_arcade.live.messages import encode
from board_arcade.matches import clocks
from board_arcade.matches.entries import move_notation
from board_arcade.matches.state import PLAYED_OUT
from board_arcade.storage import log, reading
from tests.support.servers import wait_until
from tests.support.sockets import request

COMPARED = ("version", "stage", "after", "turn", "awaits", "moves")
# What a play in the middle of a run shows.
BOARD = ("die", "spots", "scores", "positions", "bonds", "log")


def audit(match, clients, worker):
    """Returns the number of rolls and moves since `match`."""
    states = list(reading.history(match.header.code))
    entries = log.entries_after(match.header.id, 0)
    assert [entry.number for entry in entries] == list(range(1, len(entries) + 1))
    assert states[-1].ending in PLAYED_OUT

    for client in clients:
        stored = [json.loads(encode(view_for(x, client.guest.players, 0))) for x in states]
        boards = {x["after"]: _essence(x, BOARD) for x in reversed(stored)}
        for seen in client.seen:
            if seen["version"] is None:
                assert _essence(seen, BOARD) == boards.get(seen["after"]), "A play was not stored."
                continue
            assert seen["version"] <= len(stored), "A client saw what was never stored."
            wanted = _essence(stored[seen["version"] - 1])
            assert _essence(seen) == wanted, "A client saw another history."
        assert _essence(client.latest) == _essence(stored[-1]), "A client did not end as stored."

    charged = [x for x in entries if x.kind == "timeout" or {"timed_out", "overtime"} & {*x.data}]
    assert not charged, f"A player was charged for the site's trouble: {charged}"

    staged = match.version - 1
    _check_that_each_action_was_asked_for(states[staged:], entries[staged:], clients)
    _check_record(match, worker, states[-1].actions)
    return states[-1].actions - match.actions


def _essence(update, keys=COMPARED + BOARD):
    return {key: update[key] for key in keys}


def _check_that_each_action_was_asked_for(states, entries, clients):
    """A command that was carried out twice would leave an action that nobody sent."""
    sent = {client.seat: client.sent for client in clients}
    for before, entry in zip(states, entries[1:], strict=False):
        if entry.kind in ("roll", "move") and not clocks.plays_itself(before):
            choice = {"action": move_notation(entry.data)} if entry.kind == "move" else {}
            command = {"do": entry.kind, "after": before.actions, **choice}
            assert command in sent[before.position.turn], f"Nobody sent entry {entry.number}."


def _check_record(match, worker, actions):
    def download():
        response = request(worker, f"/tables/{match.header.code}/record/")
        assert response.status in (200, 503)
        return response.status == 200 and response.text

    record = wait_until(download)
    assert len(json.loads(record)["actions"]) == actions
    with tempfile.NamedTemporaryFile(suffix=".json") as file:
        file.write(record.encode())
        file.flush()
        call_command("arcade_replay", file.name, stdout=io.StringIO())
