// Counts a turn's time down, warns when it is low, and offers a bot for someone who stays away.

const URGENT_SECONDS = 10;
const TICK_MS = 250;

/** `words` has the patterns for `days` and `hours`, which only a table by the day needs. */
export function countdown(seconds, words = {}) {
  const whole = Math.max(0, Math.ceil(seconds));
  const [days, hours, minutes] = [whole / 86400, whole / 3600, whole / 60].map(Math.floor);
  const pattern = hours > 0 && words[days ? "days" : "hours"];
  if (!pattern) return `${minutes}:${String(whole % 60).padStart(2, "0")}`;
  const parts = { days, hours: hours % 24, minutes: minutes % 60 };
  return pattern.replace(/\{(\w+)\}/g, (_, name) => parts[name]);
}

/** Where a state's time stands once `passed` seconds have gone by since it arrived. */
export function timeOf({ clock, no_clock: text, reserves, turn }, passed) {
  if (!clock.length) return { text, reserves };
  const ends = clock.map(({ until }) => until - passed);
  const running = ends.findIndex((left) => left > 0);
  const phase = running < 0 ? clock.length - 1 : running;
  const left = Math.max(0, ends[phase]);
  return {
    phase,
    left,
    text: clock[phase].text,
    isUrgent: left <= URGENT_SECONDS || phase > 0,
    reserves: reserves.map((reserve, seat) => (seat === turn && phase > 0 ? left : reserve)),
  };
}

function show(root, { left, text, isUrgent = false, reserves }, patterns) {
  const write = (element, words) => element && element.textContent !== words && (element.textContent = words);
  const face = root.querySelector("[data-clock]");
  face.hidden = left === undefined;
  write(face, face.hidden ? "" : countdown(left, patterns));
  write(root.querySelector("[data-stakes]"), text);
  root.querySelector("[data-time]").toggleAttribute("data-urgent", isUrgent);
  root.querySelectorAll(".ba-seat").forEach((chip, seat) => {
    if (reserves[seat] != null) write(chip.querySelector("[data-reserve]"), countdown(reserves[seat]));
  });
}

/** The player on turn hears of their time as it starts and as it gets low. The others, if it is a reserve. */
function watchWarnings({ screen }) {
  let told = "";
  return ({ phase, left, text }, { match, seats, text: patterns }) => {
    const { after, turn } = screen.shown;
    const [isOwn, isLow] = [seats.includes(turn), left <= URGENT_SECONDS];
    const moment = left === undefined ? "" : `${match} ${after} ${phase} ${isLow}`;
    if (moment === told) return;
    told = moment;
    if (!moment || !(isOwn || phase > 0)) return;
    screen.panel.announce(`${countdown(left, patterns)} ${text}`);
    if (isOwn && (isLow || phase > 0)) screen.playSound("hurry");
  };
}

function watchAbsentees({ root, screen }) {
  const showsAt = new WeakMap();
  return () => {
    for (const note of root.querySelectorAll("[data-absentee]")) {
      note.toggleAttribute("data-awaited", Number(note.dataset.absentee) === screen.shown.turn);
      if (!showsAt.has(note)) showsAt.set(note, performance.now() + note.dataset.showsIn * 1000);
      if (!note.hidden || performance.now() < showsAt.get(note)) continue;
      note.hidden = false;
      screen.panel.announce(note.querySelector("p").textContent);
    }
  };
}

export function runClock(table) {
  const { root, screen, signal } = table;
  const [warn, offerBots] = [watchWarnings(table), watchAbsentees(table)];
  let timer;
  const draw = () => {
    if (!root.querySelector("[data-time]")) return;
    timer ??= setInterval(draw, TICK_MS);
    // The device's date is not used, because it may be wrong.
    const time = timeOf(screen.shown, (performance.now() - screen.shownSince) / 1000);
    show(root, time, table.config.text);
    warn(time, table.config);
    offerBots();
  };
  signal.addEventListener("abort", () => clearInterval(timer));
  table.observers.push(draw);
  draw();
}
