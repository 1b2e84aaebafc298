"""Each function measures one thing and prints it beside its target."""

import time
from functools import partial
from statistics import median

from django.test import Client

from . import rules, runs, stock
from .runs import empty_database, on_arcade, on_peer
from .standings import standings
from .trouble.scenarios import locks, thinking

FULL = {"scenario": "full", "warmSeconds": 8, "seconds": 5}
PACED = {"scenario": "paced", "seconds": 24}
ROUNDS = 3
# Old enough that most rolls have a move.
MID_GAME = 100


def _tables(count, actions=MID_GAME):
    # The load generator spends one table on warming the server up.
    return stock.ludo_tables(count + 1, actions)


def _cost(result):
    assert not result.get("missed"), result
    assert not result["outOfOrder"], result
    return result["cpuPerAction"]


def _verdict(is_met):
    return "met" if is_met else "MISSED"


def cost():
    costs = {"daphne": [], "memory": [], "files": []}
    for _ in range(ROUNDS):
        empty_database()
        costs["daphne"].append(_cost(on_arcade(_tables(250), **FULL)))
        costs["memory"].append(_cost(on_peer(251, **FULL)))
        costs["files"].append(_cost(on_peer(251, files=True, **FULL)))
    ours = median(costs["daphne"])
    print(f"CPU per action, 250 tables: {ours:.0f} µs (runs: {_rounded(costs['daphne'])})")
    for store, most in (("memory", 1.0), ("files", 0.5)):
        peer = median(costs[store])
        print(
            f"  boardgame.io, {store}: {peer:.0f} µs (runs: {_rounded(costs[store])}). "
            f"Ours is {ours / peer:.2f} times that; at most {most}: {_verdict(ours <= most * peer)}"
        )


def _rounded(numbers):
    return ", ".join(f"{number:.0f}" for number in numbers)


def uvicorn():
    print(f"Under uvicorn: {_cost(on_arcade(_tables(250), uvicorn=True, **FULL)):.0f} µs an action")


def _pace(run):
    return (
        f"p50 {run['p50']:.1f} ms, p99 {run['p99']:.1f} ms, {run['actions']} actions, "
        f"{run['missed']} missed, {run['outOfOrder']} out of order, "
        f"{run['cpuPerAction']:.0f} µs an action"
    )


def paced():
    ours, peer = on_arcade(_tables(1000), **PACED), on_peer(1001, **PACED)
    for name, run in (("Board Arcade", ours), ("boardgame.io, memory", peer)):
        print(f"{name}, 1,000 tables: {_pace(run)}, {run['kbPerSocket']:.1f} KB a socket")
    is_whole = ours["missed"] == ours["outOfOrder"] == 0
    print(f"  p99 under 100 ms with nothing lost: {_verdict(ours['p99'] < 100 and is_whole)}")
    print(f"  Under 40 KB a socket: {_verdict(ours['kbPerSocket'] < 40)}")


def cluster():
    for name, workers, count in (("together", 1, 500), ("each on its own worker", 4, 100)):
        run = runs.on_cluster(workers, partial(_tables, count), **PACED)
        print(f"PostgreSQL and Redis, {count} tables, seats {name}: {_pace(run)}")


def churn():
    memory = runs.churn(10_000, win_every=20)
    growth = memory[-1] / memory[0] - 1
    print(
        f"Memory after each 2,000 of 10,000 tables: {_rounded(memory)} MB, {growth:+.1%}; "
        f"within 5%: {_verdict(growth <= 0.05)}"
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
            f"within 1.5: {_verdict(large <= 1.5 * small)}"
        )


def reconnect():
    run = on_arcade(_tables(250), scenario="reconnect")
    print(
        f"1,000 sockets reconnecting at once: {run['milliseconds']:.0f} ms until all have a state"
    )


def page():
    url = f"/tables/{_tables(0, actions=300)[0]['code']}/"
    client, times = Client(headers={"host": "localhost"}), []
    for _ in range(60):
        start = time.perf_counter()
        assert client.get(url).status_code == 200
        times.append(time.perf_counter() - start)
    print(f"A Ludo table's page, 300 actions in: {1000 * median(times):.1f} ms")


def moves():
    ours, theirs = rules.moves_per_second()
    print(
        f"Random Ludo moves a second: {ours:,.0f} against ludo-king-engine's {theirs:,.0f}, "
        f"{ours / theirs:.2f} times; at least 4: {_verdict(ours >= 4 * theirs)}"
    )


SCENARIOS = {
    each.__name__: each
    for each in (
        cost,
        uvicorn,
        paced,
        cluster,
        churn,
        scale,
        reconnect,
        page,
        moves,
        thinking,
        locks,
        standings,
    )
}
