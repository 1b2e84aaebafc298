// A page's header names the table that the page was loaded with, as the way back from signing in or
// changing the language. Django calls that `next`.

/** Make the ways back to a table at the path `old` lead to the page's present address. */
export function redirectWaysBack(old) {
  const isOld = (next) => next?.split("?")[0].endsWith(old);
  for (const input of document.querySelectorAll("input[name=next]"))
    if (isOld(input.value)) input.value = location.pathname;
  for (const link of document.querySelectorAll("a[href*='next=']")) {
    const query = new URLSearchParams(link.search);
    if (!isOld(query.get("next"))) continue;
    query.set("next", location.pathname);
    link.search = query;
  }
}
