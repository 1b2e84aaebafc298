"""Keeps the parts of a board that are the same for everyone, so that each is rendered once."""

from functools import lru_cache

from django.template import Context, Template
from django.utils.translation import get_language

from board_arcade.engine.contract.game import Setup, Side

MOST_BOARDS = 100
MOST_PIECES = 1000


def art(template: Template, setup: Setup, upright: int) -> str:
    return _art(template, setup, upright, get_language())


def piece(template: Template, side: Side, **looks: object) -> str:
    # A piece shows no words, and a side's name would be translated just to look the key up.
    return _piece(template, side=side._replace(name=""), **looks)


# Neither sees the page's own context, so nothing about a visitor can be kept. A template that has
# been reloaded is a new object, and so a new key.
@lru_cache(MOST_BOARDS)
def _art(template: Template, setup: Setup, upright: int, language: str) -> str:
    values = {"art": setup.presenter.art(), "upright": upright}
    return template.render(Context(values, use_l10n=False))


@lru_cache(MOST_PIECES, typed=True)
def _piece(template: Template, **looks: object) -> str:
    return template.render(Context(looks, use_l10n=False))


def forget_all() -> None:
    _art.cache_clear()
    _piece.cache_clear()
