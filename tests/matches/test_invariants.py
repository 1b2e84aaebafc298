"""Whatever anyone asks for, in any order."""

import json
import random
from functools import reduce

from hypothesis import given, settings, strategies as st

from board_arcade.display.match_view import view_for
from board_arcade.engine.contract.rules import Refused
from board_arcade.matches import commands, deadlines
from board_arcade.matches.entries import apply, first_state
from board_arcade.matches.state import BOT, OPEN, Stage
from board_arcade.web.refusals import SENTENCES
from tests.support.deciding import ALWAYS_UP, DAY, T0, Bench, header_for

PLAYERS = ["ana", "ben", "cat", "dan", "eve"]


def random_command(chance, match, player, now):
    person, seat = chance.choice([*match.people, 999]), chance.randrange(-1, 5)
    move = chance.choice([*match.position.moves, None])
    origin = move.origin if move else 999
    here = frozenset(chance.sample(PLAYERS, chance.randrange(6)))
    leases = {each: now + chance.choice([-20, 20]) for each in chance.sample(PLAYERS, 2)}
    switches = (each for each in match.header.game.options if each.is_switch)
    options = {each.name: chance.random() < 0.3 for each in switches}
    giver = match.people[person].player if person in match.people else "nobody"
    sequel = header_for(match.header.game.name, match.header.solo, 2)
    chosen = commands.Choice(match.actions - chance.randrange(2), move)
    choice = None if origin == 999 else chosen
    is_hurried = chance.random() < 0.3
    weighted = [
        (6, commands.Roll(match.actions)),
        (4, commands.Move(match.actions, f"move {origin}")),
        (8, commands.Tick(here, chance.choice([None, leases]), is_hurried, choice, ALWAYS_UP)),
        (2, commands.HandOver(person)),
        (4, commands.Join(player, player, chance.random() < 0.3)),
        (2, commands.Seed(chance.randbytes(16).hex())),
        (3, commands.Sit(person, seat)),
        (4, commands.GiveSeat(person, seat)),
        (2, (commands.AddBot if chance.random() < 0.5 else commands.RemoveBot)(seat)),
        (2, commands.Configure(options, chance.randint(2, 4), 15, False)),
        (1, commands.Rename(person, "New")),
        (1, commands.Remove(person)),
        (1, commands.Start()),
        (1, commands.Resume()),
        (1, commands.React("hello")),
        (0.3, commands.Leave()),
        (0.5, commands.Rematch(sequel, with_bots=chance.random() < 0.3)),
        (0.3, commands.DeclineRematch()),
        (0.5, commands.MoveSeat(person, giver, player)),
    ]
    return chance.choices([each for _, each in weighted], [weight for weight, _ in weighted])[0]


def check_state(match, now):
    holders = [holder for holder in match.seats if holder > BOT]
    assert len(match.seats) == len(match.tallies) == match.setup.seats
    assert len(holders) == len(set(holders))
    assert set(holders) <= set(match.people)
    assert (match.ending is not None) == (match.stage is Stage.OVER)
    if match.stage is not Stage.OVER:
        assert match.opener in holders
        assert OPEN not in match.seats or match.stage is Stage.LOBBY
    if match.stage is Stage.PLAYING and deadlines.next_tick_at(match, now) is None:
        assert not match.is_bot_held(match.position.turn)
    assert {*match.accepted, *match.declined} <= {*holders}
    assert match.header.secret.hex() not in json.dumps(
        view_for(match, frozenset(match.usage), now)
    ) + repr(match)


def check_step(before, after):
    assert list(Stage).index(after.stage) >= list(Stage).index(before.stage)
    assert before.stage is Stage.LOBBY or after.setup is before.setup
    assert not before.seeds or after.seeds == before.seeds
    assert after.actions - before.actions in ((0,) if before.stage is Stage.OVER else (0, 1))


def check_replay(match, log):
    assert [entry.number for entry in log] == list(range(1, match.version + 1))
    first, *rest = (entry._replace(data=json.loads(json.dumps(entry.data))) for entry in log)
    assert reduce(apply, rest, first_state(match.header, first)) == match


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(st.sampled_from(["snakes", "ludo"]), st.integers(0, 5), st.integers())
def test_random_commands_keep_the_invariants_and_the_log_replays(game, friends, seed):
    chance = random.Random(seed)
    bench = Bench(*PLAYERS[: friends or 1], game=game, solo=not friends, clock=15)
    if game == "snakes" and seed % 2:
        # So short a race that places are taken, and the result is reached.
        race = {"play_on": True, "jumps": "1-100 2-100 3-100 7-100 8-100"}
        bench = Bench(*PLAYERS[: friends or 1], solo=not friends, clock=15, **race).start()
    for _ in range(150):
        before = bench.match
        at = bench.now - T0 + chance.choices([0, 1, 16, 301, 8 * DAY], [99, 99, 60, 9, 1])[0]
        player = chance.choice([*PLAYERS, *(person.player for person in before.seated())])
        code = None
        try:
            bench.do(player, random_command(chance, before, player, T0 + at), at)
        except Refused as refusal:
            code = refusal.code
        assert code in {None, "impossible_options", *SENTENCES}
        check_step(before, bench.match)
        check_state(bench.match, bench.now)
        if bench.sequel:
            check_state(bench.sequel.match, bench.now)
            check_replay(bench.sequel.match, bench.sequel.entries)
    check_replay(bench.match, bench.log)
