import shutil

import pytest

from .servers import ROOT

needs_node = pytest.mark.skipif(
    not (shutil.which("npm") and (ROOT / "node_modules/happy-dom").exists()),
    reason="The script's tests need Node.js 20 or later, and `npm install`.",
)
