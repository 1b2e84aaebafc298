import pytest

from tests.support.staging import awaits_roll

from .playing import act, expect_table, sit_at


def test_the_screen_is_kept_on_after_a_reload_and_a_tap(tab, server):
    """WebKit grants the lock only during a tap."""
    sit_at(tab, server, "ludo", until=awaits_roll)
    if not tab.run("return 'wakeLock' in navigator"):
        pytest.skip("This browser has no wake lock.")
    tab.driver.refresh()
    expect_table(tab, connection="socket")
    act(tab)
    tab.wait_for("spy.locks.some((lock) => !lock.released)")
