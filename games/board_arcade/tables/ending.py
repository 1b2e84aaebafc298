"""Template context for the end of a match: its result, and what it offers next."""

from collections.abc import Collection
from typing import Any

from django.http import HttpRequest

from board_arcade.display import room_notes
from board_arcade.display.figures import figures_of
from board_arcade.display.verdict import in_order_of_places, verdict_for
from board_arcade.matches import rematches
from board_arcade.matches.state import PLAYED_OUT, Ending, Match
from board_arcade.players.identity import Players, site_of

from .catalog_interface import PublicListing
from .links import upward
from .looking_back import review_url
from .sharing import share_context


def result_context(
    match: Match, seats: list[dict[str, Any]], players: Players, onlooker: bool
) -> dict[str, Any]:
    figures, ranked = figures_of(match), in_order_of_places(match, seats)
    return {
        "verdict": verdict_for(match, match.seats_of(players), onlooker),
        "podium": ranked if match.ending is Ending.WON else [],
        "figure_headings": figures.headings,
        "figures": [(seat, figures.rows[seat["number"]]) for seat in ranked],
        "quitters": [] if match.header.solo else room_notes.quitter_notes(match),
        "after_the_end": {"rematch": rematches.is_offered(match, players)},
    }


def offers_context(
    request: HttpRequest,
    match: Match,
    players: Players,
    seats: Collection[int],
    listing: PublicListing | None,
) -> dict[str, Any]:
    """What only a stored match offers. `seats` are those that the visitor played."""
    offers: dict[str, Any] = {"review": review_url(request, match)}
    # Strangers keep no seat for someone who did not accept, nor a match by the day for a quitter.
    is_open = match.seats_of(players) if match.settings.days else not match.header.is_public
    if match.sequel and (is_open or rematches.goes_along(match, players)):
        offers["sequel"] = True
    if level := rematches.next_level(match, players):
        offers.update(next_level=level, next_level_name=match.header.game.levels[level])
    if match.ending in PLAYED_OUT:
        offers["share"] = share_context(request, match, min(seats) if len(seats) == 1 else None)
    # A framing site's players are on that site's own leaderboard, and not on this page.
    if listing and listing.has_leaderboard and not site_of(request):
        offers["leaderboard"] = upward["leaderboard"](listing.slug)
    if seats and match.ending is not Ending.STOPPED:
        offers["rivals"] = upward["rivals"](request, match)
    return offers
