// A cup on its page or in {% arcade_cup %}: the visitor's own part of it, kept current.

import { keepCurrent, keepRounds } from "./cup-rounds.js";
import { defineElement } from "./lifecycle.js";
import { Http } from "./net/http.js";
import { fetchPersonal } from "./net/personal.js";
import { showLocalTimes } from "./view/local-times.js";

const TOKEN = /name="csrfmiddlewaretoken" value="\w+"/;

defineElement("board-arcade-cup", async (root, signal, isRestored) => {
  const { source } = root.dataset;
  const http = new Http(signal, root.lang);
  let [shown, posts] = ["", 0];
  const show = (html) => {
    if (!html || html.replace(TOKEN, "") === shown) return;
    shown = html.replace(TOKEN, "");
    keepRounds(root, () => (root.innerHTML = html));
    showLocalTimes(root, root.lang);
  };
  const refresh = async () => {
    const before = posts;
    const html = await http.getHtml(source).catch(() => null);
    // Neither a later answer nor a name that is being typed may be lost.
    if (before === posts && !root.querySelector("input:focus")) show(html);
  };
  const submit = async (event) => {
    event.preventDefault();
    posts++;
    const { target: form, submitter } = event;
    const fields = [...new FormData(form), [submitter.name, submitter.value]];
    const answer = await http.post(source, fields).catch(() => null);
    // Signing in from another tab replaces the CSRF token, and a new copy brings the new one.
    if (!answer?.html) shown = "";
    await (answer?.html ? show(answer.html) : refresh());
  };

  showLocalTimes(root, root.lang);
  if (isRestored || !("current" in root.dataset))
    show((await fetchPersonal(root, signal, () => http.getHtml(source))).html);
  root.addEventListener("submit", submit, { signal, capture: true });
  keepCurrent(root, refresh, signal);
});
