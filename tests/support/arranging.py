"""Reserved and public tables without a database."""

from dataclasses import replace

from board_arcade.matches import commands, placing
from board_arcade.matches.decide.arranging import Reservation, open_public, open_reserved
from board_arcade.matches.state import Arrangement

from .deciding import T0, Bench, header_for


class Reserved(Bench):
    """An empty name is a bot's seat. The deadline is at 600 s."""

    def __init__(self, *players, game="snakes", rated=True, **options):
        terms = {"arrangement": Arrangement.RESERVED, "starts_by": T0 + 600, "wants_rating": rated}
        header = replace(header_for(game), **terms)
        seats = [Reservation(player, player) for player in players]
        self.match, log, _ = open_reserved(header, header.set_up(options, len(players)), seats, T0)
        self.now, self.log = T0, list(log)

    def begin(self):
        self.tick(0, *(person.player for person in self.match.seated()))
        return self.start()

    def each_acts(self):
        return self.play_until(lambda match: not match.sides_yet_to_act())

    @property
    def places(self):
        return placing.places(self.match)

    @property
    def winners(self):
        return placing.winners(self.match)


class Public(Reserved):
    """Everyone has an account. It starts when `players` fill its seats, or at 20 s."""

    def __init__(self, first, *others, seats=None, game="snakes", rated=True, **options):
        terms = {"arrangement": Arrangement.PUBLIC, "starts_by": T0 + 20, "wants_rating": rated}
        header = replace(header_for(game), **terms)
        setup = header.set_up(options, seats or 1 + len(others))
        joining = commands.JoinPublic(first, first, True)
        self.match, log, _ = open_public(header, setup, joining, 0, T0)
        self.now, self.log = T0, list(log)
        for player in others:
            self.do(player, commands.JoinPublic(player, player, True))
