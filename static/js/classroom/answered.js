// Keeps the count of answers to the exit question up to date. A hall's answers are not worth a message each.

import { fill } from "../shared/dom.js";

const EVERY_MS = 1000;

async function count() {
  const shown = document.querySelector("[data-answered]");
  if (shown instanceof HTMLElement && shown.offsetParent) await fill(shown, shown.dataset.answered ?? "");
  setTimeout(count, EVERY_MS);
}

void count();
