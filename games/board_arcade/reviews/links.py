from django.urls import reverse

from board_arcade.engine.review import has_review
from board_arcade.matches.state import Match, Stage


def can_be_reviewed(match: Match) -> bool:
    return match.stage is Stage.OVER and match.actions > 0 and has_review(match.setup)


def review_path(match: Match) -> str:
    if not can_be_reviewed(match):
        return ""
    return reverse("board_arcade:review", args=[match.header.code])
