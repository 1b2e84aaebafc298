"""Each function measures one thing and prints it beside its target."""

from functools import partial
from statistics import median

from . import rules, runs, stock
from .runs import USUAL_DELAY, empty_database, on_arcade, on_peer, verdict
from .search import search
from .standings import standings
from .trouble.scenarios import hard_bots, locks, thinking
from .visiting import crowd, pages, visit

FULL = {"scenario": "full", "warmSeconds": 8, "seconds": 5}
PACED = {"scenario": "paced", "seconds": 24}
ROUNDS = 3
COST_TARGETS = (
    ("daphne", "in memory", 1.0),
    ("uvicorn", "in memory", 0.7),
    ("daphne", "with files", 0.5),
)
SERVERS = ("daphne", "uvicorn")
# Old enough that most rolls have a move.
MID_GAME = 100


def _tables(count, actions=MID_GAME):
    # The load generator spends one table on warming the server up.
    return stock.ludo_tables(count + 1, actions)


def _cost(result):
    assert not result.get("missed"), result
    assert not result["outOfOrder"], result
    return result["cpuPerAction"]


def cost():
    def ours(server, bot_delay=USUAL_DELAY):
        empty_database()
        return on_arcade(_tables(250), server, bot_delay, **FULL)

    kinds = {
        "daphne": partial(ours, "daphne"),
        "uvicorn": partial(ours, "uvicorn"),
        "daphne, with forced moves sent by the clients": partial(ours, "daphne", runs.NEVER),
        "boardgame.io in memory": partial(on_peer, 251, **FULL),
        "boardgame.io with files": partial(on_peer, 251, files=True, **FULL),
    }
    rounds = [{name: _cost(run()) for name, run in kinds.items()} for _ in range(ROUNDS)]
    costs = {name: median(each[name] for each in rounds) for name in kinds}
    print("CPU for each action that a client sent, 250 tables:")
    for name, cost in costs.items():
        print(f"  {name}: {cost:.0f} µs (runs: {_rounded(each[name] for each in rounds)})")
    for name, store, most in COST_TARGETS:
        ratio = costs[name] / costs[f"boardgame.io {store}"]
        print(
            f"  {name} to the peer {store}: {ratio:.2f}; at most {most}: {verdict(ratio <= most)}"
        )


def _rounded(numbers):
    return ", ".join(f"{number:.0f}" for number in numbers)


def _pace(run):
    return (
        f"p50 {run['p50']:.1f} ms, p99 {run['p99']:.1f} ms, {run['actions']} actions, "
        f"{run['missed']} missed, {run['outOfOrder']} out of order, "
        f"{run['cpuPerAction']:.0f} µs an action"
    )


def paced():
    for server in SERVERS:
        empty_database()
        run = on_arcade(_tables(1000), server, **PACED)
        print(f"{server}, 1,000 tables: {_pace(run)}, {run['kbPerSocket']:.1f} KB a socket")
        is_whole = run["missed"] == run["outOfOrder"] == 0
        print(f"  p99 under 100 ms with nothing lost: {verdict(run['p99'] < 100 and is_whole)}")
        print(f"  Under 40 KB a socket: {verdict(run['kbPerSocket'] < 40)}")
    peer = on_peer(1001, **PACED)
    print(f"boardgame.io in memory: {_pace(peer)}, {peer['kbPerSocket']:.1f} KB a socket")


def cluster():
    for name, workers, count in (("together", 1, 500), ("each on its own worker", 4, 100)):
        run = runs.on_cluster(workers, partial(_tables, count), **PACED)
        print(f"PostgreSQL and Redis, {count} tables, seats {name}: {_pace(run)}")


def churn():
    for server in SERVERS:
        empty_database()
        memory = runs.churn(server, 10_000, win_every=20)
        growth = memory[-1] / memory[0] - 1
        print(
            f"{server}, memory after each 2,000 of 10,000 tables: {_rounded(memory)} MB, "
            f"{growth:+.1%}; within 5%: {verdict(growth <= 0.05)}"
        )


def scale():
    def measure(tables=200, actions=26, stored=0, rounds=12):
        empty_database()
        if stored:
            stock.old_matches(stored)
        return _cost(on_arcade(_tables(tables, actions), scenario="rounds", rounds=rounds))

    for name, small, large in (
        ("100 to 1,000 tables", measure(tables=100, rounds=20), measure(tables=1000, rounds=20)),
        ("500 to 5,000 stored matches", measure(stored=500), measure(stored=5000)),
        # Four actions warm up and twelve are timed, so each is ten further in than it is stored.
        ("36 to 360 actions into a match", measure(), measure(actions=350)),
    ):
        print(
            f"{name}: {small:.0f} to {large:.0f} µs, {large / small:.2f} times; "
            f"within 1.5: {verdict(large <= 1.5 * small)}"
        )


def reconnect():
    run = on_arcade(_tables(250), scenario="reconnect")
    print(
        f"1,000 sockets reconnecting at once: {run['milliseconds']:.0f} ms until all have a state"
    )


def moves():
    ours, theirs = rules.moves_per_second()
    print(
        f"Random Ludo moves a second: {ours:,.0f} against ludo-king-engine's {theirs:,.0f}, "
        f"{ours / theirs:.2f} times; at least 4: {verdict(ours >= 4 * theirs)}"
    )


SCENARIOS = {
    each.__name__: each
    for each in (
        cost,
        paced,
        cluster,
        churn,
        scale,
        reconnect,
        pages,
        crowd,
        visit,
        moves,
        thinking,
        hard_bots,
        locks,
        standings,
        search,
    )
}
