(() => {
  const spy = { events: [], sockets: [], locks: [], isHurried: false };
  window.spy = spy;

  // Stored, so that an error outlives its page.
  const note = (error) => {
    sessionStorage.errors = `${sessionStorage.errors ?? ""}${location.pathname}: ${error}\n`;
  };
  addEventListener("error", (event) => note(`${event.message} (${event.filename}:${event.lineno})`));
  addEventListener("unhandledrejection", ({ reason }) => note(`${reason} (${reason?.stack})`));
  addEventListener("securitypolicyviolation", (event) => note(`${event.blockedURI} was blocked`));

  for (const name of ["ready", "started", "your-turn", "finished"])
    document.addEventListener(`board-arcade:${name}`, ({ detail }) => spy.events.push({ name, ...detail }));

  window.WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      spy.sockets.push(this);
    }
  };

  const request = navigator.wakeLock?.request.bind(navigator.wakeLock);
  if (request)
    navigator.wakeLock.request = async (type) => {
      const lock = await request(type);
      spy.locks.push(lock);
      return lock;
    };

  // Each click seems to come a second after the last, so that none is taken for a double tap.
  let now = 0;
  addEventListener("click", (event) => Object.defineProperty(event, "timeStamp", { value: (now += 1000) }), true);

  // Animations run, since browsers differ in them, but fast.
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...args) {
    return Object.assign(animate.apply(this, args), { playbackRate: 50 });
  };

  // Even fast ones take a few frames each, so a whole game asks for reduced motion.
  const matches = Object.getOwnPropertyDescriptor(MediaQueryList.prototype, "matches").get;
  Object.defineProperty(MediaQueryList.prototype, "matches", {
    get() {
      return (spy.isHurried && this.media === "(prefers-reduced-motion: reduce)") || matches.call(this);
    },
  });
})();
