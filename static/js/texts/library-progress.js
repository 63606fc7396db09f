// Follows the library's arrival. The page is not reloaded under its reader: a link offers the new texts.

import { byId, fill } from "../shared/dom.js";

const POLL_MS = 2000;
const progress = byId("library-progress");

async function look() {
  if (!document.hidden) await fill(progress, progress.dataset.url ?? "");
  const loaded = progress.querySelector("[data-loaded]")?.getAttribute("data-loaded");
  if (Number(loaded) > Number(progress.dataset.loaded)) byId("library-arrived").hidden = false;
  if (progress.querySelector("progress")) setTimeout(look, POLL_MS);
}

setTimeout(look, POLL_MS);
