"""The server's CPU for a push to a room, with hidden hands and without."""

import json
from contextlib import ExitStack
from itertools import cycle
from statistics import median
from types import SimpleNamespace

from tests.support.sockets import open_socket, pass_in, request

from .runs import new_site

# The last commit whose games had no secrets.
BEFORE = "68a81c8"
ROUNDS = 10
TABLES = 20
PUSHES = 14
# How many actions old each listing's matches are, and how many people play them.
OPEN = {"ludo": (100, 4), "snakes-and-ladders": (8, 4), "four-in-a-row": (4, 2)}
NEW = {"five-dice": (60, 4), "dominoes": (4, 4)}


def hands():
    # The new games have a site of their own, so that the other two store the same.
    with new_site() as ours, new_site(BEFORE) as theirs, new_site() as newer:
        cases = [(site, slug) for slug in OPEN for site in (ours, theirs)]
        cases += [(newer, slug) for slug in NEW]
        # The first round warms the servers up, and the cases take turns at going first.
        _, *rounds = [{x: _cost(*x) for x in cases[:: (-1) ** n]} for n in range(ROUNDS + 1)]
    costs = {case: median(each[case] for each in rounds) for case in cases}
    print("CPU for a command and its push to every seat, one command at a time:")
    for slug in OPEN | NEW:
        beside, name = (
            (costs[theirs, slug], BEFORE) if slug in OPEN else (costs[ours, "ludo"], "Ludo")
        )
        cost = costs[ours if slug in OPEN else newer, slug]
        print(f"  {slug}: {cost:.0f} µs, {cost / beside:.2f} times the {beside:.0f} of {name}")


def _cost(site, slug):
    actions, people = (OPEN | NEW)[slug]
    (tables,) = site.stage((slug, TABLES, actions, "room", people))
    with ExitStack() as stack:
        rooms = [_Room(stack, site, table) for table in tables]
        before = site.cpu_seconds()
        pushes = sum(room.act() for _ in range(PUSHES) for room in rooms)
        return 1e6 * (site.cpu_seconds() - before) / pushes


class _Room:
    def __init__(self, stack, site, table):
        self.sockets, self.picks = [], cycle([0, 3, 1, 6, 2, 5, 4])
        for cookie in table.cookies:
            page = request(site, table.path, SimpleNamespace(cookie=cookie)).text
            socket = stack.enter_context(open_socket(site, f"{table.path}arcade-socket/"))
            socket.send(json.dumps({"pass": pass_in(page)}))
            self.sockets.append(socket)
        self.news = [self._next(socket, table.after - 1) for socket in self.sockets]

    def _next(self, socket, after):
        while (message := json.loads(socket.recv(timeout=30))).get("after", -1) <= after:
            assert message["type"] != "refused", message
        return message

    def act(self):
        """Whether there was an action to make."""
        if not self.news[0].get("awaits"):
            return False
        turn, after = self.news[0]["turn"], self.news[0]["after"]
        if self.news[turn]["awaits"] == "roll":
            command = {"do": "roll"}
        else:
            moves = self.news[turn]["moves"]
            command = {"do": "move", "action": moves[next(self.picks) % len(moves)]["action"]}
        self.sockets[turn].send(json.dumps({**command, "after": after}))
        self.news = [self._next(socket, after) for socket in self.sockets]
        return True
