"""Whatever becomes of the messages on their way, the browser ends with the server's board.

Python plays seeded matches and writes down all that the server could say of each.
any-messages.js then feeds that to the real script, with gaps, repeats, refusals and reconnections.
"""

import os
import subprocess
from random import Random

import pytest
from django.template.loader import render_to_string

from board_arcade.catalog import for_tables
from board_arcade.display.match_view import Known, News, view_for
from board_arcade.live.messages import encode
from board_arcade.matches import commands
from board_arcade.matches.decide import Decision, play_ahead
from board_arcade.matches.decide.opening import opening_match
from board_arcade.matches.sight import sight_of
from board_arcade.matches.state import Stage
from board_arcade.tables.context import preview_context
from tests.support.deciding import T0, Bench, header_for
from tests.support.node import needs_node
from tests.support.servers import ROOT

pytestmark = needs_node

ANA = frozenset({"Ana"})
COMMITS = 30
TABLES = {
    "snakes": (["Ana"], {"game": "snakes", "solo": True, "play_on": True}),
    "ludo": (["Ana"], {"game": "ludo", "solo": True, "quick": True}),
    "parchis": (["Ana", "Bo"], {"game": "ludo", "board": "parchis", "teams": True}),
    "four": (["Ana", "Bo"], {"game": "four", "seats": 2}),
    "backgammon": (["Ana", "Bo"], {"game": "backgammon", "seats": 2}),
    "fivedice": (["Ana", "Bo"], {"game": "fivedice", "seats": 3}),
    "dominoes": (["Ana", "Bo"], {"game": "dominoes", "seats": 3, "points": "100"}),
}


def commits_of(bench, chance):
    """The match after each commit, as a live table makes them."""
    yield bench.match
    for number in range(1, 1000):
        match, bench.now = bench.match, T0 + 20 * number
        person = chance.choice(match.seated())
        if match.stage is Stage.OVER:
            return
        if (luck := chance.random()) < 0.05:
            bench.do(person.player, commands.Rename(person.number, f"Name {number}"))
        elif luck < 0.1:
            bench.do(person.player, commands.React("hello"))
        elif len(match.offered) > 1:
            choice = commands.Choice(match.actions, chance.choice(match.offered))
            bench.play_until(lambda each, before=match: each.actions > before.actions, choice)
        else:
            bench.play_until(lambda each, before=match: each.actions > before.actions)
        bench.match = play_ahead(Decision(bench.match, ()), None, bench.now).match
        yield bench.match


def all_that_the_server_could_say(matches):
    said, known = [], None
    for index, match in enumerate(matches):
        news = News(match, match.updated_at, False, known, sight_of(match, ANA))
        known = news.known
        polls = {
            earlier.version: view_for(match, ANA, T0, Known(earlier.version, earlier.actions))
            for earlier in matches[max(0, index - 4) : index]
        }
        state = view_for(match, ANA, match.updated_at)
        said.append({"push": news.view_for(ANA), "state": state, "polls": list(polls.items())})
    return said


@pytest.mark.parametrize("name", TABLES)
def test_any_run_of_messages_leaves_the_servers_board(name, tmp_path):
    players, options = TABLES[name]
    bench = Bench(*players, **options).start()
    opening = opening_match(header_for(options["game"], solo=True), bench.match.setup)
    table = preview_context(opening, for_tables, "/act/", "/guide/")
    # The art only slows the test down.
    table["board"]["template"] = "board_arcade/table/no_board.html"
    html = render_to_string("board_arcade/table/table.html", {"table": table, "csrf_token": ""})
    matches = list(commits_of(bench, Random(name)))
    assert matches[-1].ending
    starts = (0, len(matches) // 3, 2 * len(matches) // 3, max(0, len(matches) - COMMITS))
    stretches = [all_that_the_server_could_say(matches[at : at + COMMITS]) for at in starts]
    (path := tmp_path / "match.json").write_text(
        encode({"html": html, "stretches": stretches}), "utf-8"
    )
    done = subprocess.run(
        ["node", "--disable-warning=ExperimentalWarning", "--test", "tests/script/any-messages.js"],
        cwd=ROOT,
        env={**os.environ, "MATCH": str(path)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert " pass 4" in done.stdout
