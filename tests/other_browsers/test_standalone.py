from tests.support.standalone import HOME

from .playing import act, expect_started, expect_table, play_to_the_end


def test_one_load_is_enough_to_play_with_no_server(tab, own_server):
    tab.visit(own_server.url + HOME)
    tab.find("p", "Saved on this device")
    own_server.kill()

    # An address that the browser has never seen, so that only the worker can answer.
    tab.visit(f"{own_server.url}{HOME}?from=home-screen")
    expect_started(tab)
    act(tab)
    (result,) = play_to_the_end(tab)
    assert result in ("You win!", "You share 2nd place.")
    tab.press("Play again")
    expect_table(tab, after=0)
