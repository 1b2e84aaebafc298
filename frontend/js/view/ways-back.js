// A page's header names the table that the page was loaded with, as the way back from signing in or
// changing the language. Django calls that `next`, and a host may call it anything.

/** Make the ways back to a table at the path `old` lead to the page's present address. */
export function redirectWaysBack(old) {
  const here = location.pathname + location.search;
  const isOld = (value) => value.split("?")[0].endsWith(old);
  for (const input of document.querySelectorAll("input[type=hidden]"))
    if (isOld(input.value)) input.value = here;
  for (const link of document.querySelectorAll("a[href*='=']")) {
    const query = new URLSearchParams(link.search);
    const [name] = [...query].find(([, value]) => isOld(value)) ?? [];
    if (!name) continue;
    query.set(name, here);
    link.search = query;
  }
}
