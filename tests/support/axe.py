"""axe-core, as a fixture."""

import pytest

from tests.support.servers import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

# The dark scheme changes nothing but colours.
RULES = {"light": None, "dark": ["color-contrast", "link-in-text-block"]}
FINDINGS = """async runOnly => {
    const rules = { "target-size": { enabled: true } };
    const which = runOnly ? { runOnly } : { rules };
    const { violations } = await axe.run({ ...which, iframes: false, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.target}`));
}"""


@pytest.fixture
def audit():
    """Checks a page as it stands, in light and dark. All findings are reported at the end."""
    if not AXE.exists():
        pytest.skip("These checks need axe-core. Run `npm install`.")
    findings = []

    def audit(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        for scheme, rules in RULES.items():
            page.emulate_media(color_scheme=scheme)
            found = page.evaluate(FINDINGS, rules)
            findings.extend(f"{page.url} {scheme} {each}" for each in found)
        return findings

    return audit
