// Shows on the catalog's cards how many people wait for a game. A number that cannot be refreshed goes.

const REFRESH_MS = 6000;

export function showWhoWaits(root, http) {
  const { signal } = http;
  let timer;
  let requests = 0;

  function show(offers = {}) {
    for (const card of root.querySelectorAll("[data-card]")) showOffer(card, offers[card.dataset.card]);
  }

  function stop() {
    clearTimeout(timer);
    requests++;
    show();
  }

  async function refresh() {
    const number = ++requests;
    const answer = await http.getJson(root.dataset.waiting).catch(() => null);
    if (number !== requests) return;
    show(answer?.waiting);
    timer = setTimeout(refresh, REFRESH_MS);
  }

  function restart() {
    stop();
    if (!document.hidden) refresh();
  }

  document.addEventListener("visibilitychange", restart, { signal });
  for (const type of ["online", "offline"]) addEventListener(type, restart, { signal });
  // The element is stopped while its page is kept for Back, and started again on its return.
  signal.addEventListener("abort", stop);
  restart();
}

function showOffer(card, offer) {
  const old = card.querySelector(".ba-waiting");
  if (!offer) return old?.remove();
  const anyone = offer.anyone && card.querySelector("[name=anyone]");
  const kind = anyone ? "button" : "a";
  // The same element stays, so that it keeps the focus.
  const control = old?.matches(kind) ? old : document.createElement(kind);
  control.className = "ba-waiting";
  if (anyone) Object.assign(control, { type: "button", onclick: () => anyone.click() });
  else control.href = offer.url;
  if (control.textContent !== `${offer.words} ${offer.join}`) {
    const [label, join] = ["span", "b"].map((name) => document.createElement(name));
    join.textContent = offer.join;
    label.append(`${offer.words} `, join);
    control.replaceChildren(label);
  }
  if (control === old) return;
  old?.remove();
  card.querySelector(".ba-card-text").after(control);
}
