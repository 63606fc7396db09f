// Follows an import. Once it is over, the server sends this page's address on to the preview or the reason.

import { byId } from "../shared/dom.js";
import { gettext } from "../shared/words.js";

const POLL_MS = 600;
const bar = /** @type {HTMLProgressElement} */ (byId("import-progress"));
const step = byId("import-step");

async function look() {
  const response = await fetch(bar.dataset.url ?? "").catch(() => null);
  const state = response?.ok ? await response.json().catch(() => null) : null;
  if (state?.is_over || response?.status === 404) return location.reload();
  if (state) bar.value = state.percent;
  const words = state?.step ?? gettext("The server cannot be reached. Still trying…");
  if (step.textContent !== words) step.textContent = words;
  setTimeout(look, POLL_MS);
}

look();
