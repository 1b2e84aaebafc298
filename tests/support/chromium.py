"""How tests and scripts start Chromium."""

import re

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Even headless, each context would render the address bar's popups: over a second of CPU.
UNUSED_FEATURES = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"]


def launch_options(playwright, path):
    # Only the last --disable-features counts, so ours has to repeat Playwright's own.
    with playwright.chromium.launch(executable_path=path, args=QUIET) as probe:
        command = probe.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    features = ",".join([*re.findall(r"--disable-features=(\S+)", command), *UNUSED_FEATURES])
    return {"executable_path": path, "args": [*QUIET, f"--disable-features={features}"]}
