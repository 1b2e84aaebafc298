"""Plays at the table in a tab."""

from tests.support.servers import wait_until
from tests.support.staging import Guest, stage

TABLE = "document.querySelector('[data-table]')"
ROLL = "[data-roll][aria-disabled=false]"
MOVE = ".ba-move"

_KEEP_TAPPING = f"""
spy.isHurried = true;
const table = {TABLE};
const timer = setInterval(() => {{
    if (table.dataset.stage === "over") clearInterval(timer);
    else (table.querySelector("{MOVE}") ?? table.querySelector("{ROLL}"))?.click();
}}, 20);
"""


def expect_table(tab, **data):
    __tracebackhide__ = True
    wanted = "".join(f"[data-{name}='{value}']" for name, value in data.items())
    tab.find(f"[data-table]{wanted}")


def expect_started(tab):
    """Before that, a click would post a form."""
    tab.find("[data-table][data-stage]")


def actions(tab):
    return int(tab.run(f"return {TABLE}.dataset.after"))


def sit_at(tab, server, slug, **staging):
    """Open a staged solo match against one bot."""
    guest = Guest()
    match = stage(slug, [guest], seats=2, **staging)
    tab.become(guest, server)
    tab.visit(f"{server.url}/tables/{match.header.code}/")
    expect_table(tab, connection="socket", after=match.actions)
    return match


def act(tab):
    """Roll, or take the first move on offer. Returns when it is the player's turn again."""
    due = f"{MOVE}, {ROLL}"
    tab.find(due)
    before = actions(tab)
    tab.click(due)
    wait_until(lambda: actions(tab) > before)
    tab.find(f"{due}, .ba-result")


def play_to_the_end(*tabs):
    """By script, since a long game has hundreds of taps. Returns what each screen then says."""
    for tab in tabs:
        tab.run(_KEEP_TAPPING)
    for tab in tabs:
        # A game may be of any length, so only a standstill counts as too long.
        while not tab.run(f"return {TABLE}.dataset.stage === 'over'"):
            _wait_for_progress(tab)
    return [tab.read(".ba-result h2") for tab in tabs]


def _wait_for_progress(tab):
    data = f"{TABLE}.dataset"
    tab.wait_for(f"{data}.after > arguments[0] || {data}.stage === 'over'", actions(tab) + 5)


def check_dice(tab):
    """Returns the verdict's first word."""
    tab.press("Check the dice")
    return tab.read("[data-verdict]").partition(":")[0]


def heard(tab, name):
    """The `detail` of the page's first event of this name."""
    return tab.wait_for(f"window.spy?.events.find((event) => event.name === '{name}')")
