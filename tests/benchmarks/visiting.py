"""The scenarios in which visitors load pages: one at a time, in a crowd, and for a whole visit."""

from concurrent.futures import ThreadPoolExecutor

from . import stock
from .runs import RELEASE, USUAL_DELAY, load_running, new_site, on_arcade

# Players and bots are this many times quicker than in life, where a game takes ten minutes or more.
VISITS, SPEED = 40, 10
# A room's page polls every 1.2 s.
POLLED_TABLES, POLL_MS = 60, 20


def pages():
    new, old = (stock.ludo_tables(POLLED_TABLES, actions, people=1) for actions in (0, 300))
    kinds = {
        "The sign-in page": {"path": "/sign-in/"},
        "The catalog": {"path": "/"},
        "A game's page": {"path": "/games/ludo/"},
        "A new table's page": {"tables": new},
        "A table's page, 300 actions in": {"tables": old},
        "A poll of a new table": {"tables": new, "polls": True},
        "A poll, 300 actions in": {"tables": old, "polls": True},
    }
    plan = {"kinds": kinds, "rounds": 6, "everyMs": POLL_MS}
    plan.update(untimed=POLLED_TABLES, requests=3 * POLLED_TABLES)
    costs = on_arcade([], scenario="pages", **plan)
    for name, cost in costs.items():
        ratio = cost / costs["The sign-in page"]
        print(f"{name}: {cost / 1000:.2f} ms of CPU, {ratio:.2f} times the sign-in page")


def crowd():
    run = on_arcade(stock.ludo_tables(101, 100), scenario="crowd", visits=300)
    print(
        f"300 first visits at once: all seated in {run['seconds']:.1f} s, with "
        f"{len(run['errors'])} errors {set(run['errors']) or ''}\n"
        f"  100 live tables meanwhile: p50 {run['p50']:.0f} ms, p99 {run['p99']:.0f} ms, longest "
        f"{run['longest']:.0f} ms, {run['missed']} missed"
    )


def visit(visits=VISITS, speed=SPEED):
    """Both sites run at the same time, for as long as the longest game takes."""

    def on(commit):
        with new_site(commit, USUAL_DELAY / speed) as site:
            return load_running([site], scenario="visits", visits=visits, speed=speed)

    with ThreadPoolExecutor() as pool:
        ours, theirs = pool.map(on, (None, RELEASE))
    print(f"{visits} visits, each with a solo game of Ludo at {speed} times the usual speed:")
    for name, run in (("This checkout", ours), (f"Release {RELEASE}", theirs)):
        print(
            f"  {name}: {run['cpuPerVisit'] / 1000:.0f} ms of CPU and {run['actions']:.0f} "
            f"actions a visit, {run['bytesPerAction']:.0f} socket bytes an action"
        )
    cpu, actions, sent = (ours[x] / theirs[x] for x in ("cpuPerVisit", "actions", "bytesPerAction"))
    print(f"  Ratios: {cpu:.2f} for CPU, {actions:.2f} for actions, {sent:.2f} for bytes")
