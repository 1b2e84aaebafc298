"""What must be true of a match afterwards, whatever went wrong during it."""

import io
import json
import tempfile

from django.core.management import call_command

from board_arcade.display.match_view import view_of
from board_arcade.matches import clocks
from board_arcade.matches.state import PLAYED_OUT
from board_arcade.storage import log, reading
from tests.support.servers import wait_until
from tests.support.sockets import request

COMPARED = ("version", "stage", "after", "turn", "awaits", "die", "spots", "moves", "log")


def audit(match, clients, worker):
    """Returns the number of rolls and moves since `match`."""
    states = list(reading.history(match.header.code))
    entries = log.entries_after(match.header.id, 0)
    assert [entry.number for entry in entries] == list(range(1, len(entries) + 1))
    assert states[-1].ending in PLAYED_OUT

    stored = [_essence(json.loads(json.dumps(view_of(state, 0).as_push()))) for state in states]
    for client in clients:
        for seen in client.seen:
            assert seen["version"] <= len(stored), "A client saw what was never stored."
            assert _essence(seen) == stored[seen["version"] - 1], "A client saw another history."
        assert _essence(client.latest) == stored[-1], "A client did not end on the stored state."

    charged = [x for x in entries if x.kind == "timeout" or {"timed_out", "overtime"} & {*x.data}]
    assert not charged, f"A player was charged for the site's trouble: {charged}"

    staged = match.version - 1
    _check_that_each_action_was_asked_for(states[staged:], entries[staged:], clients)
    _check_record(match, worker, states[-1].actions)
    return states[-1].actions - match.actions


def _essence(update):
    return {key: update[key] for key in COMPARED}


def _check_that_each_action_was_asked_for(states, entries, clients):
    """A command that was carried out twice would leave an action that nobody sent."""
    sent = {client.seat: client.sent for client in clients}
    for before, entry in zip(states, entries[1:], strict=False):
        if entry.kind in ("roll", "move") and not clocks.plays_itself(before):
            choice = entry.data if entry.kind == "move" else {}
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
