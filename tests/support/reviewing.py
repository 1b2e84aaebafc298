"""Reviews on Django's test client, and a game of Pig whose judge a test can replace."""

import html
import re

from board_arcade.games import Judge
from board_arcade.reviews import working
from tests.pig.game import Pig

from .visiting import path_of

JSON = {"Accept": "application/json"}


class ByScore(Judge):
    """Likes points in the bank, and points in hand twice as much, so holding is a mistake."""

    noise = 0.001

    def chances(self, state):
        weights = [1 + score for score in state.scores]
        weights[state.turn] += 2 * state.total
        return [weight / sum(weights) for weight in weights]


class JudgedPig(Pig):
    def judge(self, setup):
        return ByScore()


def ask(client, match, **fields):
    return client.post(path_of(match, "review"), fields, headers=JSON)


def reviewed(client, match, **query):
    """The finished page. Inside a test's transaction no thread starts, so the work is done here."""
    ask(client, match)
    working.work_through_queue()
    page = client.get(path_of(match, "review"), query)
    assert page.templates[0].name == "board_arcade/reviews/review.html"
    return page


def words_of(page):
    text = html.unescape(re.sub(r"<script.*?</script>|<[^>]+>", "", page.text))
    return " ".join(re.sub("[\u2068\u2069]", "", text).split())
