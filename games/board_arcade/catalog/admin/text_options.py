"""The field of an option that is text, and the preview that admin/text-options.js fetches."""

from random import Random
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from board_arcade.display.board import board_context
from board_arcade.engine.contract.game import BoardGame, Options, TextOption
from board_arcade.engine.contract.rules import BadSetup
from board_arcade.engine.guard import GameFailed, Guard
from board_arcade.web.refusals import explain


class TypedText(forms.Field):
    """A text field that checks nothing, since it is ignored unless its game is chosen."""

    def to_python(self, value: Any) -> str:
        return str(value or "")


def text_field(option: TextOption, preview_url: str, **shared: Any) -> forms.Field:
    attrs = {
        "class": "vLargeTextField",
        "rows": 4,
        "spellcheck": "false",
        "data-preview": preview_url,
        "data-suggest": option.suggest_label,
        "data-failed": _("The preview could not be loaded."),
    }
    return TypedText(widget=forms.Textarea(attrs), **shared)


def preview(request: HttpRequest, game: BoardGame, name: str, options: Options) -> HttpResponse:
    """Shows a typed text, or with `suggest` the game's own, without storing it."""
    option = next((each for each in game.options if each.name == name), None)
    if not isinstance(option, TextOption):
        raise Http404("The game has no such option.")
    answer = {}
    try:
        with Guard(game.name, BadSetup):
            if "suggest" in request.POST and option.suggest_label:
                answer["text"] = option.suggest(Random())
            setup = game.largest_setup({**options, name: answer.get("text", options[name])})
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
