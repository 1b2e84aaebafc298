"""The scenarios in which visitors load pages: one at a time, in a crowd, and for a whole visit."""

from concurrent.futures import ThreadPoolExecutor

from . import stock
from .runs import USUAL_DELAY, on_arcade, on_new_site, verdict

FIRST_RELEASE = "3680b5a"
VISITS = 100
# A room's page polls every 1.2 s.
POLLED_TABLES, POLL_MS = 60, 20

PAGE_TARGETS = (
    ("A game's page", "The sign-in page", 2.5),
    ("A new table's page", "The sign-in page", 2.5),
    ("A table's page, 300 actions in", "The sign-in page", 2.5),
    ("A table's page, 300 actions in", "A new table's page", 1.2),
    ("A poll of a new table", "The sign-in page", 1.0),
    ("A poll, 300 actions in", "The sign-in page", 1.0),
    ("A poll, 300 actions in", "A poll of a new table", 1.2),
)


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
        print(f"{name}: {cost / 1000:.2f} ms of CPU")
    for name, other, most in PAGE_TARGETS:
        ratio = costs[name] / costs[other]
        print(f"  {name} to {other.lower()}: {ratio:.2f}; at most {most}: {verdict(ratio <= most)}")


def crowd():
    run = on_arcade(stock.ludo_tables(101, 100), scenario="crowd", visits=300)
    is_met = not run["errors"] and not run["missed"] and run["p99"] < 500
    print(
        f"300 first visits at once: all seated in {run['seconds']:.1f} s, with "
        f"{len(run['errors'])} errors {set(run['errors']) or ''}\n"
        f"  100 live tables meanwhile: p50 {run['p50']:.0f} ms, p99 {run['p99']:.0f} ms, longest "
        f"{run['longest']:.0f} ms; no error and p99 under 500 ms: {verdict(is_met)}"
    )


def visit(visits=VISITS, speed=1):
    """Both sites run at the same time, for as long as the longest game takes."""

    def on(commit):
        plan = {"scenario": "visits", "visits": visits, "speed": speed}
        return on_new_site(commit, USUAL_DELAY / speed, **plan)

    with ThreadPoolExecutor() as pool:
        ours, first = pool.map(on, (None, FIRST_RELEASE))
    for name, run in (("This checkout", ours), (f"Release {FIRST_RELEASE}", first)):
        print(f"{name}: {run['cpuPerVisit'] / 1000:.0f} ms a visit, {run['actions']:.0f} actions")
    ratio = ours["cpuPerVisit"] / first["cpuPerVisit"]
    print(f"  {ratio:.2f} times; at most a third: {verdict(ratio <= 1 / 3)}")
