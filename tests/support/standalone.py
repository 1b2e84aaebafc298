"""Listings and expectations for tests of the standalone form."""

from board_arcade.catalog.models import Status
from board_arcade.engine.registry import installed_games
from board_arcade.matches import commands
from board_arcade.matches.decide import decide
from board_arcade.matches.decide.opening import PREVIEW_PLAYER, opening_match
from board_arcade.matches.state import Header

SLUG = "snakes-and-ladders"
HOME = f"/standalone/{SLUG}/"


def solo_match(**options):
    """The arcade's own solo game, awaiting its first roll."""
    game = installed_games()["snakes"]
    match = opening_match(
        Header(game, solo=True).for_new_table(), game.set_up(options, 4, solo=True)
    )
    return decide(match, commands.Seed(""), frozenset({PREVIEW_PLAYER}), 0).match


def hide(listing):
    listing.status = Status.DRAFT
    listing.save()
