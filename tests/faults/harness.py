"""The seed fixes the faults, their order and the dice. It cannot fix the processes' timing."""

import random
import time
from collections import Counter
from functools import partial
from itertools import cycle
from typing import NamedTuple

from board_arcade.conf import Settings
from board_arcade.matches.state import TableSettings
from tests.support.clusters import stopped
from tests.support.servers import wait_until
from tests.support.staging import Account, awaits_choice, stage
from tests.support.timing import set_times

from . import mishaps
from .audit import audit
from .clients import Client
from .counting import audit_numbers, audit_ratings, last_number
from .tables import KINDS, RATED_ACCOUNTS, Kind, has_come, stage_rated

PATIENCE_SECONDS = 180
# The shortest that a room can choose.
FRIENDLY_CLOCK = 15
LATE_IN_A_TURN = 3


class Outcome(NamedTuple):
    faults: Counter
    matches: Counter
    rated: Counter
    """Like `matches`, by listing."""
    actions: int
    states_seen: int


def _by_listing(matches):
    return Counter(match.header.listing_slug for match in matches)


class Harness:
    def __init__(self, cluster, seed, tables, say=lambda line: None, head_start=False):
        """With `head_start` it plays only races, which begin part played and so end soon."""
        self.head_start = head_start
        self.cluster, self.tables_at_once, self.say = cluster, tables, say
        self.seed, self.chance = seed, random.Random(seed)
        self.kinds = cycle(kind for kind in KINDS if kind.head_start or not head_start)
        self.rated_accounts = [Account(f"Rival {number}") for number in range(RATED_ACCOUNTS)]
        self.tables = []
        self.faults = [self.kill_a_worker, self.drop_sockets, self.repeat, self.race]
        self.faults += [self.sign_out, self.fail_a_bot, self.damage_a_log]
        self.faults.append(self.restart_late_in_a_turn)
        self.bot_failures = cycle(mishaps.BOT_FAILURES)
        if cluster.postgres:
            self.faults += [self.restart_postgres, self.restart_redis]

    def run(self, faults):
        done, numbered_before = Counter(), last_number()
        self._set_bot_delay(Settings.BOT_DELAY)
        try:
            for number, fault in enumerate(self._schedule(faults), 1):
                self._let_play_go_on()
                self.say(f"{number}. {fault.__name__}")
                fault(random.Random(f"{self.seed} fault {number}"))
                done[fault.__name__] += 1
            self._set_bot_delay(0)
            for client in self.clients:
                client.thinking_seconds = 0
            wait_until(lambda: not self._playing(), PATIENCE_SECONDS)
        finally:
            for client in self.clients:
                client.stopped.set()
            for client in self.clients:
                client.join()
        workers = self.cluster.workers
        actions = sum(audit(match, clients, workers[0]) for match, clients in self.tables)
        seen = sum(len(client.seen) for client in self.clients)
        matches = [match for match, _ in self.tables]
        rated = [match for match in matches if match.header.wants_rating]
        audit_numbers(matches, numbered_before)
        audit_ratings(rated, self.rated_accounts)
        return Outcome(done, _by_listing(matches), _by_listing(rated), actions, seen)

    def _set_bot_delay(self, seconds):
        for worker in self.cluster.workers:
            worker.env["ARCADE_BOT_DELAY"] = str(seconds)
            set_times(worker, BOT_DELAY=seconds)

    def _schedule(self, count):
        """Rounds of every fault, each in a new order."""
        order = []
        while len(order) < count:
            order += self.chance.sample(self.faults, len(self.faults))
        return order[:count]

    @property
    def clients(self):
        return [client for _, clients in self.tables for client in clients]

    def _playing(self):
        """The clients who have not seen their match end. The others go home."""
        for client in self.clients:
            if client.has_finished():
                client.stopped.set()
        return [client for client in self.clients if not client.stopped.is_set()]

    def _fill_tables(self):
        while len({client.match.header.id for client in self._playing()}) < self.tables_at_once:
            kind = next(self.kinds)
            self._open_table(kind, partial(has_come, kind.head_start) if self.head_start else None)

    def _open_table(self, kind, until, is_dawdling=False):
        if kind.rated:
            chance = random.Random(f"{self.seed} table {len(self.tables)}")
            players = chance.sample(self.rated_accounts, kind.people)
            match = stage_rated(kind.slug, players, chance, until)
        else:
            players = [Account(f"Player {seat}") for seat in range(kind.people)]
            terms = {"seats": kind.seats, "table_settings": TableSettings(clock=FRIENDLY_CLOCK)}
            match = stage(kind.slug, players, solo=False, until=until, **terms)
        clients = []
        for seat, player in enumerate(players):
            chance = random.Random(f"{self.seed} table {len(self.tables)} seat {seat}")
            clients.append(Client(match, seat, player, self.cluster.workers, chance))
            clients[-1].is_dawdling = is_dawdling
            clients[-1].start()
        self.tables.append((match, clients))

    def _let_play_go_on(self):
        """So that each fault strikes tables that are moving."""

        def progress():
            self._fill_tables()
            return sum(c.latest["after"] - c.match.actions for c in self.clients if c.latest)

        wanted = progress() + 10 * self.tables_at_once
        wait_until(lambda: progress() >= wanted, PATIENCE_SECONDS)

    def kill_a_worker(self, chance):
        self._restart(chance.choice(self.cluster.workers), chance)

    def restart_late_in_a_turn(self, chance):
        """The player's tap gets through only after the clock would have run out."""
        rated = Kind("four-in-a-row", 2, 2, rated=True)
        is_rated = not self.head_start and chance.random() < 0.5
        self._open_table(rated if is_rated else Kind("snakes-and-ladders", 2, 4), None, True)
        match, (mover, rival) = self.tables[-1]
        # Trouble from an earlier fault may yet start the turn afresh.
        wait_until(
            lambda: mover.turn_ends_at and mover.turn_ends_at < time.monotonic() + LATE_IN_A_TURN,
            PATIENCE_SECONDS,
        )
        ends_at = mover.turn_ends_at
        with stopped(mover.worker):
            time.sleep(chance.uniform(5, 8))
            assert time.monotonic() > ends_at
            # Before the worker is back, since another may be running the fresh clock already.
            mover.is_dawdling = rival.is_dawdling = False
        wait_until(lambda: rival.latest["after"] > match.actions, PATIENCE_SECONDS)

    def restart_postgres(self, chance):
        self._restart(self.cluster.postgres, chance)

    def restart_redis(self, chance):
        self._restart(self.cluster.redis, chance)

    def _restart(self, service, chance):
        with stopped(service):
            time.sleep(chance.uniform(0, 1.5))

    def drop_sockets(self, chance):
        playing = self._playing()
        for client in chance.sample(playing, (len(playing) + 1) // 2):
            client.drop()

    def sign_out(self, chance):
        self._fill_tables()
        mishaps.sign_out(
            self.cluster.workers, chance.choice(self._playing() or self.clients), chance
        )

    def fail_a_bot(self, chance):
        def bot_must_choose(match):
            return has_come(185, match) and awaits_choice(match, seat=1)

        with mishaps.failing_bot(self.cluster.workers, next(self.bot_failures)):
            self._open_table(Kind("ludo", 1, 2), bot_must_choose)

    def damage_a_log(self, chance):
        mishaps.damage_a_log(self.cluster.workers, chance)

    def repeat(self, chance):
        self._play_trick(Client.repeat)

    def race(self, chance):
        self._play_trick(Client.race)

    def _play_trick(self, trick):
        """Waits for the first client to do it. The others do it during the next fault."""
        asked = set()

        def has_been_played():
            self._fill_tables()
            for client in set(self._playing()) - asked:
                client.trick = trick
                asked.add(client)
            return any(client.trick is None for client in asked)

        wait_until(has_been_played, PATIENCE_SECONDS)
