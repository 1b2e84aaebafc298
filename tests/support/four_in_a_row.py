"""Four in a Row positions, written as the columns that were played."""

from board_arcade.four.rules import FourRules

RULES = FourRules(seats=2)

DRAW = "755562156151534112743663434661447777322223"
# The first seat wins, and every answer is the normal bot's.
BEATS_NORMAL = "4435344412332"
TWO_LINES = "116235516412663441343"


def after(columns):
    state = RULES.start(0)
    for column in columns:
        state, _ = RULES.act(state, RULES.read(state, f"drop {column}"))
    return state


def following(state):
    """The state after each legal drop."""
    return {drop: RULES.act(state, drop)[0] for drop in RULES.actions(state)}


def positions_in_a_game(player, chance):
    """Every position with a move to make, when `player` takes both seats."""
    state = RULES.start(0)
    while not RULES.result(state):
        yield state
        state, _ = RULES.act(state, player(state, chance))
