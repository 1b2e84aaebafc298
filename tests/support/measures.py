"""What a page has cost its visitor."""

_SHIFTS = """() => new Promise(answer => requestAnimationFrame(() => requestAnimationFrame(() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    answer(observer.takeRecords().flatMap(({ sources }) => sources.map(
        ({ node }) => node?.outerHTML?.slice(0, 90) ?? node?.textContent
    )));
})))"""


def shifts(page):
    """The start of each element that has jumped."""
    return page.evaluate(_SHIFTS)


def transferred(page):
    return sum(page.evaluate("performance.getEntries().map(entry => entry.transferSize ?? 0)"))
