"""What a listing's form shows while a board or an article is typed. Nothing is stored."""

from random import Random
from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from board_arcade.display.board import board_context
from board_arcade.engine.contract.game import TextOption
from board_arcade.engine.contract.rules import BadSetup
from board_arcade.engine.guard import GameFailed, Guard
from board_arcade.engine.registry import installed_games
from board_arcade.web.markdown import MAX_LENGTH, MarkdownField, render_markdown
from board_arcade.web.refusals import explain

from .listing_form import typed_options


def preview_article(request: HttpRequest) -> HttpResponse:
    field = MarkdownField(max_length=MAX_LENGTH, required=False)
    try:
        article = field.clean(request.POST.get("article"))
        context: dict[str, str] = {"article": render_markdown(article)}
    except ValidationError as error:
        context = {"problem": " ".join(error.messages)}
    html = render_to_string("board_arcade/admin/article_preview.html", context)
    styles = render_to_string("board_arcade/styles.html", request=request)
    return JsonResponse({"html": html, "styles": styles})


def preview_option(request: HttpRequest, game_name: str, name: str) -> HttpResponse:
    """Shows an option's typed text, or with `suggest` the game's own."""
    if (game := installed_games().get(game_name)) is None:
        raise Http404("No such game is installed.")
    options = typed_options(game, request.POST)
    option = next((each for each in game.options if each.name == name), None)
    if not isinstance(option, TextOption):
        raise Http404("The game has no such option.")
    answer = {}
    try:
        with Guard(game.name, BadSetup):
            if "suggest" in request.POST and option.suggest_label:
                answer["text"] = option.suggest(Random())
            setup = game.usual_setup({**options, name: answer.get("text", options[name])})
            option.check_new(setup.options[name])
            board = board_context(setup, setup.turns.start(0))
            context: dict[str, Any] = {
                "table": {"board": board, "is_picture": True},
                "sentences": [str(each) for each in option.describe(setup)],
                "stylesheet": game.stylesheet,
            }
    except BadSetup as error:
        context = {"problem": str(error)}
    except GameFailed as error:
        context = {"problem": explain(error)["message"]}
    answer["html"] = render_to_string("board_arcade/admin/option_preview.html", context)
    return JsonResponse(answer)
