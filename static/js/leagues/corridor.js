// A corridor's screen turns its own pages and fetches the table afresh. It never reloads, since nobody is there to
// press anything if the server happens to be down.

import { byId } from "../shared/dom.js";
import { inPageLanguage } from "../shared/words.js";
import { keepAwake } from "../rooms/awake.js";

const PAGE_MS = 8000;
const REFRESH_MS = 30000;

let turns = 0;

function showPage() {
  const pages = document.querySelectorAll("[data-page]");
  pages.forEach((page, index) => page.toggleAttribute("hidden", index !== turns % pages.length));
}

async function refresh() {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), REFRESH_MS);
  const address = inPageLanguage(location.pathname);
  const response = await fetch(address, { signal: abort.signal, credentials: "omit" }).catch(() => null);
  const text = response?.ok ? await response.text().catch(() => "") : "";
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("corridor");
  const isGone = response?.status === 404;
  if (fresh) byId("corridor").replaceWith(fresh);
  byId("corridor").hidden = isGone;
  byId("link-gone").hidden = !isGone;
  byId("out-of-reach").hidden = Boolean(fresh) || isGone;
  showPage();
}

setInterval(() => {
  turns += 1;
  showPage();
}, PAGE_MS);
setInterval(() => void refresh(), REFRESH_MS);
keepAwake(true);
