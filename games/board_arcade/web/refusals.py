"""Every refusal's code and sentence, and the response that needs no database to give one."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext_lazy as _

from board_arcade.engine.contract.refusals import RULE_REFUSALS
from board_arcade.engine.contract.rules import Refused
from board_arcade.players.names import MAX_LENGTH

from .language import language_of

SENTENCES = {
    **RULE_REFUSALS,
    "malformed": _("The table did not understand that request."),
    "stale": _("The game has moved on since then."),
    "not_your_turn": _("It is not your turn."),
    "not_seated": _("You have no seat at this table."),
    "not_yours": _("That is someone else's place."),
    "not_opener": _("Only the player who runs the room can do that."),
    "not_started": _("The game has not started yet."),
    "already_started": _("The game has already started."),
    "not_over": _("This game is not over yet."),
    "not_proposer": _("Only whoever offered the rematch can go on without the others."),
    "no_rematch": _("This table has no rematch."),
    "seat_code_spent": _("That code has been used or has expired. Ask for a new one."),
    "not_a_room": _("This is one player's game against bots. You can only watch it."),
    "seats_arranged": _("The seats at this table cannot be changed. Anyone may watch."),
    "no_public_games": _("Playing with anyone is turned off for this game."),
    "no_early_start": _("This game cannot start with just those who are here."),
    "no_such_person": _("That player is no longer here."),
    "no_such_seat": _("This table has no such seat."),
    "no_free_seat": _("Every seat is taken."),
    "has_seen_a_hand": _("They have seen another seat's hand, so they can only have that seat."),
    "seat_taken": _("That seat is taken."),
    "already_seated": _("That player already has a seat."),
    "no_hand_over": _("A bot may only take over in a friendly game, after 30 seconds away."),
    "removed": _("You were removed from this room. Whoever runs it can give you a seat."),
    "too_few_seats": _("More people are seated than that. Remove a player first."),
    "too_many_watchers": _("Too many people are waiting for a seat. You can still watch."),
    "bad_clock": _("That is not one of the times that this game can give a turn."),
    "kept_apart": _("You cannot join this room."),
    "no_invitation": _("This table has no invitation to answer."),
    "option_locked": _("That option is fixed for this game."),
    "no_new_games": _("No new games of this can be started right now."),
    "sign_in": _("Please sign in to play."),
    "not_allowed": _("This site does not let you play this game."),
    "bad_token": _("Your visit has expired. Reload the page to carry on."),
    "damaged": _("This game's record is damaged, so it cannot go on."),
    "game_failed": _("This game has a fault, so it cannot go on for now."),
    "no_hint": _("Hints are for choosing a move when you are alone with bots."),
    "too_large": _("That message is too long for the table."),
    "too_many_messages": _("This page is sending too many messages."),
    "too_many_sockets": _("You have too many games open at once. Close some tabs."),
    "too_many_spectators": _("Too many people are watching this table."),
    "too_many_changes": _("This table has had too many changes. Please open a new one."),
    "too_many_own_changes": _("You have made too many changes at this table."),
    "too_many_reactions": _("That is enough reactions for one game."),
    "too_many_joins": _("Too many people joined from your network. Try again later."),
    "too_many_open_tables": _("You have too many unfinished games. Finish or leave one first."),
    "too_many_new_tables": _("Too many games were opened from your network. Try again later."),
    "too_many_wrong_codes": _("Too many wrong codes came from your network. Try again later."),
    "too_many_challenges": _("You have sent many challenges. Try again in an hour."),
    "too_many_reviews": _("Too many reviews were asked for from your network. Try again later."),
    "too_many_waiting_reviews": _("Too many reviews are being worked out. Try again in a minute."),
    "too_fast": _("Not so fast. Try again in a moment."),
    "name_too_long": _("That name is too long. The limit is %(limit)d characters."),
    "name_unprintable": _("That name has a character that cannot be shown."),
    "unavailable": _("The table cannot be saved right now. Please wait a moment."),
}


def explain(refusal: Refused) -> dict[str, str]:
    usual = str(SENTENCES.get(refusal.code, refusal.code)) % {"limit": MAX_LENGTH}
    return {"code": refusal.code, "message": refusal.message or usual}


def bare_refusal(
    request: HttpRequest, refusal: Refused, status: int, **context: Any
) -> HttpResponse:
    """Answers without the host's layout, which would ask the database who is signed in."""
    response: HttpResponse
    with translation.override(language_of(request)):
        reason = {name: str(text) for name, text in explain(refusal).items()}
        if request.headers.get("Accept") == "application/json":
            response = JsonResponse({"refused": reason}, status=status)
        else:
            page = render_to_string("board_arcade/wait.html", {**reason, **context})
            response = HttpResponse(page, status=status)
    add_never_cache_headers(response)
    return response
