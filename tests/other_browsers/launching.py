"""Starts Firefox and WebKit, each under its own WebDriver server and with a scratch home.

Selenium only connects to that server. Its manager, which downloads and reports, never runs.
"""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.support.servers import Process, free_port

LOOPBACK = ["127.0.0.1", "localhost"]

FIREFOX_PREFERENCES = {
    # Everything goes through the proxy or nowhere, and no name is looked up.
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.dns.forceResolve": "127.0.0.1",
    "network.trr.mode": 5,
    # These start processes ahead of need.
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
}


@contextmanager
def firefox():
    advice = "Install Debian's firefox-esr, and put geckodriver (conda-forge has it) on PATH."
    options = webdriver.FirefoxOptions()
    options.binary_location = _program(["firefox-esr", "firefox"], advice)
    options.add_argument("-headless")
    nowhere = _dead_proxy()
    options.proxy = Proxy({"httpProxy": nowhere, "sslProxy": nowhere, "noProxy": LOOPBACK})
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    command = [_program(["geckodriver"], advice), "--websocket-port=0"]
    with _session(command, options) as driver:
        yield driver


@contextmanager
def webkit():
    advice = "Install Debian's webkit2gtk-driver and xvfb."
    command = [_program(["WebKitWebDriver"], advice)]
    folders = [*Path("/usr/lib").glob("*/webkit2gtk-4.*"), *Path("/usr/libexec").glob("webkit*")]
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _program([f"{each}/MiniBrowser" for each in sorted(folders)], advice)
    options.add_argument("--automation")
    # Not `options.proxy`, whose `noProxy` crashes WebKitGTK 2.50 in one start out of five.
    options.add_argument(f"--proxy=http://{_dead_proxy()}")
    for host in LOOPBACK:
        options.add_argument(f"--ignore-host={host}")
    with _display(_program(["Xvfb"], advice)) as display:
        # There is no GPU, and imitating one costs more than drawing without.
        env = {"DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with _session(command, options, **env) as driver:
            yield driver


def _dead_proxy():
    """Nothing listens there, so whatever is not for loopback goes nowhere."""
    return f"127.0.0.1:{free_port()}"


def _program(names, advice):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(f"A program that these tests need is missing. {advice}")


@contextmanager
def _display(xvfb):
    """WebKit has no headless mode. Xvfb picks a free number, and prints it when it is ready."""
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-terminate"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f":{int(process.stdout.readline())}"
        finally:
            process.terminate()


@contextmanager
def _session(command, options, **env):
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="arcade-browser-") as home:
        server = _Family([*command, f"--port={port}"], port)
        # Built from nothing, so that the browser cannot find the developer's desktop or profile.
        server.env = {
            **dict.fromkeys(["HOME", "TMPDIR", "XDG_RUNTIME_DIR"], home),
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            **env,
        }
        direct = ClientConfig(server.url, proxy=Proxy({"proxyType": ProxyType.DIRECT}), timeout=120)
        connection = RemoteConnection(client_config=direct)
        with server, webdriver.Remote(connection, options=options) as driver:
            yield driver


class _Family(Process):
    """A server in a process group of its own, which ends whole when its input closes.

    So no part of a browser is left behind, even if it hangs or pytest is killed.
    """

    def __init__(self, command, port):
        watched = ["sh", "-c", '("$@"; kill -KILL 0) & read _; kill -KILL 0', "sh", *command]
        super().__init__(watched, port, stdin=subprocess.PIPE, start_new_session=True)

    def kill(self):
        self.process.communicate()
