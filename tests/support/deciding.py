"""Drives `decide` without a database, at times that the test names."""

import math

import pytest

from board_arcade.display.match_view import view_for
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.registry import installed_games
from board_arcade.matches import bots, commands
from board_arcade.matches.decide import decide, open_table
from board_arcade.matches.decide.draft import Draft
from board_arcade.matches.decide.play import add_bot_action
from board_arcade.matches.state import Header, Stage, TableSettings
from board_arcade.web.refusals import SENTENCES

# Far from zero, which is what a missing lease counts as.
T0 = 1_000_000_000.0
DAY = 24 * 60 * 60
ALWAYS_UP = commands.Uptime(0, math.inf)


def header_for(game, solo=False, number=1):
    code = f"{number:A>10}"
    return Header(installed_games()[game], solo, id=number, code=code, secret=bytes(range(32)))


class Bench:
    """A table opened by the first of `players`, who go by their names. `at` counts from T0."""

    def __init__(self, *players, game="snakes", seats=4, solo=False, clock=30, **options):
        header = header_for(game, solo)
        setup = header.game.set_up(options, seats, solo=solo)
        self.now = T0
        opened = open_table(header, setup, TableSettings(clock=clock), players[0], players[0], T0)
        self.match, self.log, self.sequel = opened.match, list(opened.entries), None
        for player in players[1:]:
            self.join(player)

    def do(self, player, command, at=None):
        """Returns the kinds of the new entries."""
        if at is not None:
            self.now = T0 + at
        players = frozenset({player} - {None})
        self.match, entries, self.sequel = decide(self.match, command, players, self.now)
        self.log += entries
        return [entry.kind for entry in entries]

    def refusal(self, player, command, at=None):
        """Returns the code, having checked that it has a sentence and that nothing changed."""
        before = repr(self.match)
        with pytest.raises(Refused) as caught:
            self.do(player, command, at)
        assert repr(self.match) == before
        assert caught.value.code in {*SENTENCES, "impossible_options"}
        return caught.value.code

    def join(self, player, name=None, another=False):
        name = player if name is None else name
        return self.do(player, commands.Join(player, name, another))

    def start(self):
        if self.match.stage is Stage.LOBBY:
            self.do(self.opener, commands.Start())
        for person in self.match.seated():
            self.do(person.player, commands.Seed(""))
        return self

    def tick(self, at, *here, hurry=False, uptime=ALWAYS_UP, **until):
        """Those `here` have stayed connected. `until` gives the end of anyone else's lease."""
        leases = dict.fromkeys(here, T0 + at + 20)
        leases.update({player: T0 + end for player, end in until.items()})
        choice = bots_choice(self.match)
        return self.do(None, commands.Tick(frozenset(here), leases, hurry, choice, uptime), at)

    def roll(self, player, at=None):
        return self.do(player, commands.Roll(self.match.actions), at)

    def play_until(self, wanted, choice=None):
        """Everyone plays as a bot would, and no time passes."""
        draft = Draft(self.match, frozenset(), self.now)
        while not wanted(draft.match):
            add_bot_action(draft, choice or bots_choice(draft.match))
        self.match = draft.match
        self.log += draft.entries
        return self

    def finish(self):
        return self.play_until(lambda match: match.stage is Stage.OVER)

    def hand_over(self, name, by, at):
        """`name` has been away since the start, and `by` lets a bot play for them."""
        here = {person.player for person in self.match.people.values()} - {self.person(name).player}
        self.tick(at, *here)
        self.do(by, commands.HandOver(self.number(name)), at + 30)
        return self

    def view(self, player=None, at=None):
        """The whole state as `player` sees it, or as a spectator does."""
        now = self.now if at is None else T0 + at
        return view_for(self.match, frozenset({player} - {None}), now)

    def person(self, name):
        return next(p for p in self.match.people.values() if self.match.names[p.number] == name)

    def number(self, name):
        return self.person(name).number

    @property
    def opener(self):
        return self.match.people[self.match.opener].player

    @property
    def seats(self):
        return seating(self.match)


def bots_choice(match):
    return bots.choose(match) if match.needs_choice else None


def seating(match):
    return [{-1: "open", 0: "bot", **match.names}[holder] for holder in match.seats]


def must_choose(match):
    return match.position.turn == 0 and len(match.offered) > 1
