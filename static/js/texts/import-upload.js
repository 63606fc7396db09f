// Refuses a text that is too large before any of it is uploaded.

import { byId } from "../shared/dom.js";
import { gettext } from "../shared/words.js";

const form = byId("import-form");
const file = /** @type {HTMLInputElement} */ (byId("id_file"));
const pasted = /** @type {HTMLTextAreaElement} */ (byId("id_pasted"));
const sendLabel = byId("send").textContent;

function fits() {
  const bytes = new Map([
    [file.dataset, file.files?.[0]?.size ?? 0],
    [pasted.dataset, new Blob([pasted.value]).size],
  ]);
  const [exceeded] = [...bytes].find(([limit, size]) => size > Number(limit.maxBytes)) ?? [];
  byId("too-large").textContent = exceeded?.tooLarge ?? "";
  byId("too-large").hidden = !exceeded;
  return !exceeded;
}

form.addEventListener("change", fits);
form.addEventListener("submit", (event) => {
  if (fits()) byId("send").textContent = gettext("Uploading…");
  else event.preventDefault();
});
// The Back button restores the page as it was left.
addEventListener("pageshow", () => (byId("send").textContent = sendLabel));
