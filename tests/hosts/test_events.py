"""Which events a run of screens raises, including runs that only a slow browser sees."""

from .hosting import shares_the_wheel

pytestmark = shares_the_wheel

SHOW = """async screens => {
    const { watchForEvents } = await import("/static/board_arcade/js/events.js");
    const names = [];
    const observe = watchForEvents(name => names.push(name));
    const table = {};
    for (const { match, seats, sequel, ...shown } of screens) {
        const config = { match, seats, urls: { table: match, sequel } };
        observe(Object.assign(table, { config, screen: { shown } }));
    }
    return names;
}"""


def screen(stage="playing", turn=1, awaits="roll", match="first", seats=(0,), **more):
    return {"stage": stage, "turn": turn, "awaits": awaits, "match": match, "seats": seats, **more}


RUNS = {
    "a reload": ([screen(turn=0)], ["your-turn"]),
    "a roll and its move": (
        [screen(), screen(turn=0), screen(turn=0, awaits="move"), screen(), screen(turn=0)],
        ["your-turn", "your-turn"],
    ),
    "a watcher": ([screen("lobby", seats=()), screen(turn=0, seats=())], []),
    "late at a rematch": ([screen("over", sequel="next"), screen(match="next")], ["started"]),
    "back to an older match": ([screen("over"), screen(match="older")], []),
}


def test_events(visit, ready_made_site):
    page = visit(f"{ready_made_site.url}/robots.txt")
    raised = {run: page.evaluate(SHOW, screens) for run, (screens, _) in RUNS.items()}
    assert raised == {run: ["ready", *names] for run, (_, names) in RUNS.items()}
