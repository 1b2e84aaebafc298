"""Counts a finished match. Writers take turns, because each holds the lock that numbers it."""

from collections.abc import Mapping
from datetime import date

from board_arcade.matches import placing
from board_arcade.matches.state import BOT, PLAYED_OUT, Match
from board_arcade.moments import day_of, moment_of, week_of
from board_arcade.players.accounts import Account

from ..models import Participant
from . import skill
from .models import CASUAL_WINS_A_DAY, MATCHES_BEFORE_RANKING, Competitor, Standing

HARD = "hard"

Entrants = Mapping[int, Participant]
"""By seat. Someone who has been erased is missing."""


def is_still_rated(match: Match, entrants: Entrants) -> bool:
    accounts = {Account.of_player(each.player) for each in entrants.values()} - {None}
    return match.rated and len(accounts) == match.setup.seats


def count(match: Match, entrants: Entrants) -> None:
    if match.ending not in PLAYED_OUT or match.header.listing is None:
        return
    is_rated = is_still_rated(match, entrants)
    winners = _weekly_winners(match, entrants)
    seats = range(match.setup.seats) if is_rated else winners
    standings = {seat: _standing(match, entrants[seat]) for seat in seats}
    if is_rated:
        _rate(match, entrants, standings)
    ended_at = moment_of(match.updated_at)
    for seat in winners:
        standing, is_casual = standings[seat], not _has_account_as_rival(match, entrants, seat)
        if not is_casual or _use_casual_win(standing, day_of(ended_at)):
            _add_win(standing, week_of(ended_at))
    for standing in standings.values():
        standing.save()


def _standing(match: Match, entrant: Participant) -> Standing:
    account = Account.of_player(entrant.player)
    assert account
    competitor = Competitor.locked(account)
    competitor.rename(entrant.name)
    key = {"competitor": competitor, "listing": match.header.listing}
    # A locking read, because under "repeatable read" a plain one may see an older rating.
    stored = Standing.objects.select_for_update().filter(**key).first()
    return stored or Standing(site=account.site, **key)


def _rate(match: Match, entrants: Entrants, standings: Mapping[int, Standing]) -> None:
    before = [standing.skill for standing in standings.values()]
    teams, places = match.setup.turns.teams(), placing.places(match)
    for seat, new in enumerate(skill.after_match(before, teams, places, placing.quitters(match))):
        standing = standings[seat]
        standing.mu, standing.sigma = new
        standing.played += 1
        standing.rated_at = moment_of(match.updated_at)
        if standing.played >= MATCHES_BEFORE_RANKING:
            standing.ranked_rating = new.rating
        change = new.rating - before[seat].rating
        Participant.objects.filter(pk=entrants[seat].pk).update(
            rating=new.rating, rating_change=change
        )


def _has_account_as_rival(match: Match, entrants: Entrants, seat: int) -> bool:
    """Whether another side began with an account other than the seat's own."""
    side = next(team for team in match.setup.turns.teams() if seat in team)
    rivals = {Account.of_player(each.player) for n, each in entrants.items() if n not in side}
    return bool(rivals - {None, Account.of_player(entrants[seat].player)})


def _use_casual_win(standing: Standing, day: date) -> bool:
    """Takes one of the day's wins against bots and guests, if any is left."""
    # A win that arrives after one from the next day is charged to that day.
    if standing.casual_day is None or standing.casual_day < day:
        standing.casual_day, standing.casual_wins = day, 0
    if standing.casual_wins >= CASUAL_WINS_A_DAY:
        return False
    standing.casual_wins += 1
    return True


def _add_win(standing: Standing, week: date) -> None:
    # Workers' clocks differ a little, so a win may arrive after one from the next week.
    if standing.week is None or standing.week < week:
        standing.week, standing.wins = week, 0
    standing.wins += standing.week == week


def _weekly_winners(match: Match, entrants: Entrants) -> list[int]:
    """One seat for each account that stayed, and won unaided against a person or a hard bot."""
    side = placing.leading_side(match)
    # Among friends, losing to the bot of someone who has left is no win.
    lost_on_board = match.result and not match.rated and {*side}.isdisjoint(match.result.winners)
    if match.sides_yet_to_act() or lost_on_board:
        return []
    rivals = [seat for seat in range(match.setup.seats) if seat not in side]
    owners = {n: Account.of_player(each.player) or each.player_id for n, each in entrants.items()}
    has_hard_bot = any(match.entrants[n] == BOT and match.level_of(n) == HARD for n in rivals)
    people = {owners[seat] for seat in rivals if seat in owners}
    stayed = ({*placing.winners(match)} & {*side} & owners.keys()) - placing.quitters(match).keys()
    aided = {owners[n] for n, each in entrants.items() if each.took_hint or n in match.stood_in}
    winners = {
        owner: seat
        # Of partners on one device, the first to join is the account's owner, and gives the name.
        for seat in sorted(stayed, key=lambda n: entrants[n].number, reverse=True)
        # Whoever plays on both sides from one device cannot lose.
        if isinstance(owner := owners[seat], Account) and owner not in people | aided
    }
    return list(winners.values()) if people or has_hard_bot else []
