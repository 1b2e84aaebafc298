// Asks for a review, shows how far it has come, and loads it once it is ready.

import { defineElement, sleep } from "../lifecycle.js";
import { Http } from "../net/http.js";

const POLL_MS = { first: 150, usual: 600, inTrouble: 3000, perReviewAhead: 1000 };
const MOST_TROUBLES = 10;

defineElement("board-arcade-review-wait", (root, signal) => {
  const http = new Http(signal, root.closest("[lang]").lang);
  const [form, button, bar, words] = ["form", "button", "progress", "[role=status]"].map((selector) =>
    root.querySelector(selector),
  );

  function show({ status, text, progress = bar.value }) {
    const isStopped = !["working", "ready"].includes(status);
    root.dataset.reviewStatus = status;
    if (words.textContent !== text) words.textContent = text;
    bar.value = progress;
    bar.hidden = isStopped;
    form.hidden = !isStopped;
    if (isStopped) button.textContent = button.dataset.again;
  }

  /** Every poll is a post, so that another worker takes over if this review's has died. */
  async function follow(submitter) {
    show({ status: "working", text: words.textContent });
    let troubles = 0;
    for (let polls = 0; !signal.aborted; polls++) {
      const fields = new FormData(form);
      if (submitter && !polls) fields.set(submitter.name, submitter.value);
      const news = await http.post(location.href, fields).catch(() => ({}));
      const isTrouble = !news.status && (news.refused?.code ?? "unavailable") === "unavailable";
      troubles = isTrouble ? troubles + 1 : 0;
      if (!isTrouble || troubles > MOST_TROUBLES) {
        show(news.status ? news : { status: "refused", text: news.refused?.message ?? root.dataset.trouble });
        if (news.status === "ready") return location.reload();
        if (news.status !== "working") return;
      }
      // A long queue that asked as often would leave its worker no time for the reviews.
      const queued = POLL_MS.perReviewAhead * (news.ahead ?? 0);
      const usual = Math.min(POLL_MS.first * (polls + 1), POLL_MS.usual);
      await sleep(isTrouble ? POLL_MS.inTrouble : usual + queued, signal);
    }
  }

  const retry = (event) => {
    event.preventDefault();
    follow(button);
  };
  root.addEventListener("submit", retry, { signal, capture: true });
  if (root.dataset.reviewStatus !== "failed") follow();
});
