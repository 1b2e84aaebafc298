"""How tests and scripts start Chromium."""

import re

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Nobody sees the browser's own window or hears its sound, and there may be no GPU.
LEAN = [
    *("--kiosk", "--animation-duration-scale=0", "--disable-audio-output"),
    *("--disable-gpu", "--disable-software-rasterizer"),
]
UNUSED_FEATURES = [
    # Even headless, each context would render the address bar's popups: over a second of CPU.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    # These start processes or frames ahead of need.
    *("SpareRendererForSitePerProcess", "RenderDocument", "ProactivelySwapBrowsingInstance"),
]


def launch_options(playwright, path):
    # Only the last --disable-features counts, so ours has to repeat Playwright's own.
    with playwright.chromium.launch(executable_path=path, args=QUIET) as probe:
        command = probe.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    features = ",".join([*re.findall(r"--disable-features=(\S+)", command), *UNUSED_FEATURES])
    return {"executable_path": path, "args": [*QUIET, *LEAN, f"--disable-features={features}"]}
