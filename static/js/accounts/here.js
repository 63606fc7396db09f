// On every page. A page belongs to whoever was signed in when it was drawn, and gives way when they have gone.

const CHECK_MS = 500;
const LONGEST_SENDING_MS = 60000;

const whoIsHere = () => /(?:^|; )guessgame_here=(\w*)/.exec(document.cookie)?.[1] ?? "";
let owner = whoIsHere();
let formSentAt = -Infinity;

/**
 * The page has itself let someone in. If it was nobody's, it is now theirs.
 * @param {string} name
 */
export function welcome(name) {
  owner ||= whoIsHere();
  if (owner !== whoIsHere()) return refresh();
  document.getElementById("whose-name")?.replaceChildren(name);
  document.getElementById("whose")?.removeAttribute("hidden");
  document.querySelectorAll("#been-here, main > .notice").forEach((stale) => stale.remove());
}

/** Draws the page afresh, or goes home if it is no longer there for whoever is here. */
export function refresh() {
  clearInterval(watch);
  document.documentElement.hidden = true;
  history.replaceState({ isRefreshed: true }, "");
  location.reload();
}

function check() {
  // The page's own form may be what changes the cookie, and reloading would cancel the page that it leads to.
  const isLeaving = performance.now() - formSentAt < LONGEST_SENDING_MS;
  if (whoIsHere() !== owner && !isLeaving) refresh();
}

function isRevisit() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return arrival?.type === "back_forward" || history.state?.isRefreshed;
}

const watch = setInterval(check, CHECK_MS);
document.addEventListener("visibilitychange", check);
addEventListener("submit", (event) => event.defaultPrevented || (formSentAt = performance.now()));
// A page from the back/forward cache may be someone else's, and its forms have been sent already.
addEventListener("pageshow", (event) => event.persisted && refresh());

if (document.getElementById("not-found") && isRevisit()) location.replace("/");
// This makes the answer to a form an ordinary page, which Back and Reload fetch without sending the form again.
else history.replaceState(null, "", location.href);
