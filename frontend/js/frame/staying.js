// A frame never navigates, since no other page of the arcade may be framed.

import { sentence } from "./appearance.js";

export function neverNavigate(stage) {
  // On the window, so that it sees what every other listener has left undone.
  addEventListener("click", (event) => {
    const control = event.target.closest?.("a[href], button");
    if (!control || event.defaultPrevented || control.hasAttribute("download")) return;
    if (control.matches("a")) openTab(control, event, stage);
    else if (control.type === "submit" && control.form) submit(control, event);
  });
  stage.root.addEventListener("click", ({ target }) => {
    const link = target.closest("a[data-sign-in]");
    if (link) signInOnOwnSite(link);
  });
}

/** Does the browser's part, which it refuses in a frame that is sandboxed without `allow-forms`. */
function submit(submitter, click) {
  click.preventDefault();
  const { form } = submitter;
  if (!form.isConnected || !form.reportValidity()) return;
  form.dispatchEvent(new SubmitEvent("submit", { submitter, bubbles: true, cancelable: true }));
  if (form.matches("[method=dialog]")) form.closest("dialog").close();
}

/** A link would do nothing in a frame that is sandboxed without `allow-popups`, and not say why. */
function openTab(link, click, { table }) {
  click.preventDefault();
  const url = new URL(link.href);
  // A guide or a replay then has the framing site's colours.
  const site = new URLSearchParams(location.search).get("host");
  if (site && url.origin === location.origin) url.searchParams.set("host", site);
  const tab = open(url, "_blank");
  if (tab) tab.opener = null;
  else table?.notice.flash(sentence("no_new_tab"));
}

/** Only a frame of the arcade's own site has this link. Signing in must lead back to its page. */
function signInOnOwnSite(link) {
  const url = new URL(link.href);
  url.searchParams.set("next", parent.location.pathname + parent.location.search);
  parent.location.assign(url);
}
