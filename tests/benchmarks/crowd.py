"""Fills a database with accounts, their ratings and their finished matches, which have no logs."""

import random
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.utils import timezone

from board_arcade.models import Counter, Listing, Participant, Player, SearchPhrase, Table
from board_arcade.moments import week_of
from board_arcade.storage.phrases import phrases_in
from board_arcade.storage.scoring.models import Competitor, Standing
from tests.support.racing import rated_match, resign

MATCHES_PER_ACCOUNT = 10
# A regular plays one match in this many, so their history grows with the site.
REGULARS_SHARE = 100
DEVICES = 3
LISTINGS = ("ludo", "snakes-and-ladders")
# Only the oldest matches are of this listing, so they are at the far end of a long history.
FORGOTTEN, FORGOTTEN_MATCHES = "parchis", 5000
# The real rows, of which all the others are copies, have lower ids and numbers.
FIRST = 10
FIRST_NAMES = ("Ana", "Ben", "Carmen", "David", "Eva", "Marco", "Maria", "Noor", "Omar", "Wei")


class Crowd(NamedTuple):
    """Users' ids."""

    ordinary: range
    regular: int
    regular_on_devices: int


def name_of(user):
    return f"{FIRST_NAMES[user % len(FIRST_NAMES)]} {user:06}"


def fill(accounts):
    chance = random.Random(1)
    crowd = Crowd(range(FIRST + 2, FIRST + accounts), FIRST, FIRST + 1)
    users = range(FIRST, FIRST + accounts)
    resign(rated_match(LISTINGS[0], [User.objects.create(username=name) for name in "ab"]))
    listings = {slug: key.hex for slug, key in Listing.objects.values_list("slug", "key")}

    def new_id():
        return UUID(int=chance.getrandbits(128), version=4).hex

    players = {user: [new_id()] for user in users}
    players[crowd.regular_on_devices] += [new_id() for _ in range(DEVICES - 1)]
    with transaction.atomic():
        copy_rows(User, "id username", ((user, f"user{user}") for user in users))
        copy_rows(Player, "id user_id", ((pk, user) for user in users for pk in players[user]))
        _add_standings(users, listings, chance)
        _add_matches(accounts * MATCHES_PER_ACCOUNT, crowd, players, listings, chance)
    return crowd


def _add_standings(users, listings, chance):
    """One account in twenty keeps off the leaderboards, and a third have won this week."""
    names = ((user, str(user), f"user{user}", chance.random() < 0.05) for user in users)
    copy_rows(Competitor, "id subject name keeps_off", names)
    weeks = [str(week_of(timezone.now() - timedelta(weeks=ago))) for ago in range(3)]

    def standing(user, slug):
        mu, played, wins = chance.gauss(25, 5), chance.randint(1, 19), chance.randint(1, 9)
        rating = round(40 * mu) if played >= 5 else None
        return user, listings[slug], mu, played, rating, chance.choice(weeks), wins

    standings = (standing(user, slug) for user in users for slug in LISTINGS)
    copy_rows(Standing, "competitor_id listing mu played ranked_rating week wins", standings)


def _add_matches(count, crowd, players, listings, chance):
    """They have two seats each, and are spread over the last year."""
    now, gap = timezone.now().replace(tzinfo=None), timedelta(365) / count
    regulars, tables, people = [crowd.regular, crowd.regular_on_devices], [], []
    for n in range(count):
        pk, at = chance.getrandbits(63), str(now - (count - n) * gap)
        slug = FORGOTTEN if n < FORGOTTEN_MATCHES else chance.choice(LISTINGS)
        tables.append((pk, f"{n:08}", FIRST + n, listings[slug], slug, at, at, at))
        users = chance.sample(crowd.ordinary, 2)
        if n % REGULARS_SHARE < len(regulars):
            users[0] = regulars[n % REGULARS_SHARE]
        for seat, user in enumerate(users):
            player = chance.choice(players[user])
            people.append((pk, 2 + seat, player, name_of(user), seat, seat, at, listings[slug]))
    copy_rows(Table, "id code number listing listing_slug opened_at started_at ended_at", tables)
    copy_rows(
        Participant, "table_id number player_id name seat first_seat played_at listing", people
    )
    texts = [(row[0], row[4]) for row in tables] + [(row[0], row[3]) for row in people]
    copy_rows(
        SearchPhrase, "table_id text", ((pk, x) for pk, text in texts for x in phrases_in(text))
    )
    Counter.objects.filter(name="finished matches").update(value=FIRST + count)


def copy_rows(model, columns, rows):
    """Adds copies of the model's first row, each with its own values for `columns`."""
    table, own, key = model._meta.db_table, columns.split(), model._meta.pk.column
    written = [field.column for field in model._meta.concrete_fields if not field.generated]
    rest = [column for column in written if column not in (key, *own)]
    own_names, rest_names = (", ".join(map(connection.ops.quote_name, x)) for x in (own, rest))
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE TEMP TABLE filler AS SELECT {own_names} FROM {table} LIMIT 0")
        if connection.vendor == "postgresql":
            with cursor.copy("COPY filler FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO filler VALUES ({', '.join(['%s'] * len(own))})", rows)
        cursor.execute(
            f"INSERT INTO {table} ({own_names}, {rest_names}) SELECT filler.*, example.* "
            f"FROM (SELECT {rest_names} FROM {table} LIMIT 1) example CROSS JOIN filler"
        )
        cursor.execute("DROP TABLE filler")
