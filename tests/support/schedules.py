"""Random schedules of play, absence, return, resignation and outage, run through `decide`."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from board_arcade.engine.contract.rules import Refused, Roll
from board_arcade.matches import clocks, commands, deadlines
from board_arcade.matches.entries import apply, first_state

from .arranging import Public, Reserved
from .deciding import T0, Bench

NAMES = ["ana", "ben", "cat", "dan"]
SHORT_SNAKES = {"jumps": "4-60 9-70 14-80 21-90 30-95 45-100 52-100 63-100 77-100 91-100"}
GAMES = {
    **{f"snakes for {n}": ("snakes", n, SHORT_SNAKES) for n in (2, 3, 4)},
    "snakes for places": ("snakes", 4, {**SHORT_SNAKES, "play_on": True}),
    **{f"ludo for {n}": ("ludo", n, {"quick": True}) for n in (2, 3, 4)},
    **{f"parchis for {n}": ("ludo", n, {"quick": True, "board": "parchis"}) for n in (2, 3, 4)},
    "ludo in teams": ("ludo", 4, {"quick": True, "teams": True}),
    "parchis in teams": ("ludo", 4, {"quick": True, "teams": True, "board": "parchis"}),
    "four": ("four", 2, {}),
    "backgammon": ("backgammon", 2, {}),
}
RATED = ("rated reserved", "rated public")
TABLES = (*RATED, "reserved", "room", "room with no clock")
MOST_STEPS = 700


def table_of(kind, game, ids=None, **terms):
    """`ids` gives the players' ids, if they are not their names. `terms` go to the header."""
    name, seats, options = GAMES[game]
    players = [(ids or {}).get(each, each) for each in (*NAMES[:seats], "eve")]
    if kind.startswith("room"):
        table = Bench(*players, game=name, seats=seats, clock=30 * (kind == "room"), **options)
    else:
        arranged = Public if kind == "rated public" else Reserved
        table = arranged(*players[:-1], game=name, rated=kind in RATED, **options)
    names = {player: each for each, player in (ids or {}).items()}
    table.log = [entry._replace(name=names.get(entry.name, entry.name)) for entry in table.log]
    table.match = table.match._replace(header=replace(table.match.header, **terms))
    return table.begin() if kind.endswith("reserved") else table.start()


class Outage(NamedTuple):
    began: float
    ended: float


class Schedule:
    """Plays a table as a worker would, with a tick at each moment that the table asks for.

    What people do follows from `seed`. Who is connected follows from `presence` alone.
    """

    def __init__(self, table, seed, presence=0, has_outages=True, is_prompt=False):
        self.table, self.has_outages, self.is_prompt = table, has_outages, is_prompt
        self.chance, self.links = random.Random(seed), random.Random(f"{seed} {presence}")
        self.players = [person.player for person in table.match.people.values()]
        self.here, self.leases, self.outages = {*self.players}, {}, []
        self.tapped = set()
        """The numbers of the entries that a player's own roll or move added."""
        # Some matches are played out, and in others people dawdle and give up.
        self.mishaps = self.chance.choice([0.002, 0.02, 0.15])

    def run(self):
        for _ in range(MOST_STEPS):
            if self.table.match.ending:
                break
            self._come_and_go()
            self._step()
        return self

    def history(self):
        """Each entry, with the match before it."""
        first, *rest = self.table.log
        states = accumulate(rest, apply, initial=first_state(self.table.match.header, first))
        return list(zip(states, rest, strict=False))

    def replayed(self):
        first, *rest = self.table.log
        return reduce(apply, rest, first_state(self.table.match.header, first))

    def _come_and_go(self):
        for player in self.players:
            if self.links.random() < (0.05 if player in self.here else 0.15):
                self.here ^= {player}

    def _step(self):
        chance, table = self.chance, self.table
        if self.has_outages and chance.random() < 0.06:
            self._go_down(chance.choice([0.5, 3, 6, 8, 29, 45, 149, 200, 3600, 86_400]))
        has_mishap = not self.is_prompt and chance.random() < self.mishaps
        mishap = chance.choice(["slow"] * 6 + ["hand over"] * 3 + ["leave"]) if has_mishap else ""
        self._wait(chance.choice([31, 65, 100, 160]) if mishap == "slow" else chance.uniform(0, 14))
        player, other = chance.sample(self.players, 2)
        if mishap == "leave":
            self._try(player, commands.Leave())
            self._seat_a_watcher()
        elif mishap == "hand over":
            number = next((p.number for p in table.match.seated() if p.player == other), 0)
            self._try(player, commands.HandOver(number))
        elif not table.match.ending and not clocks.plays_itself(table.match):
            self._play()

    def _play(self):
        match = self.table.match
        action, after = self.chance.choice(match.offered), match.actions
        is_roll = isinstance(action, Roll)
        move = commands.Roll(after) if is_roll else commands.Move(after, self._written(action))
        self.table.do(match.person_in(match.position.turn).player, move)
        self.tapped.update(range(match.version + 1, self.table.match.version + 1))

    def _written(self, action):
        return self.table.match.setup.turns.write(action)

    def _seat_a_watcher(self):
        match = self.table.match
        for watcher, seat in zip(match.watchers(), match.departures, strict=False):
            if match.opener:
                self._try(self.table.opener, commands.GiveSeat(watcher.number, seat))

    def _try(self, player, command):
        with suppress(Refused):
            self.table.do(player, command)

    def _go_down(self, seconds):
        self._wait(self.chance.uniform(0, 14))
        self.outages.append(Outage(self.table.now, self.table.now + seconds))
        self._tick(self.table.now + seconds)

    def _wait(self, seconds):
        end = self.table.now + seconds
        while not self.table.match.ending and self.table.match.goes_on_for(self.here):
            due = deadlines.next_tick_at(self.table.match, self.table.now)
            if due is None or due > end:
                break
            self._tick(max(due, self.table.now))
        self._tick(end)

    def _tick(self, now):
        match, since = self.table.match, self.outages[-1].ended if self.outages else 0
        choice = commands.Choice(match.actions, match.offered[0]) if match.offered else None
        uptime = commands.Uptime(since, now)
        tick = commands.Tick(frozenset(self.here), self.leases, choice=choice, uptime=uptime)
        self.table.do(None, tick, now - T0)
        self.leases = {**self.leases, **dict.fromkeys(self.here, now + 25)}
