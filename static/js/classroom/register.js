// Adding a register: refuses one that is too large before it is sent, and keeps its preview true to the ticks.

import { byId, fetchWithin } from "../shared/dom.js";
import { gettext } from "../shared/words.js";

const TIMEOUT_MS = 15_000;
let latestLook = 0;

/** @param {HTMLFormElement} form */
function guardSize(form) {
  const file = /** @type {HTMLInputElement} */ (byId("id_file"));
  const pasted = /** @type {HTMLTextAreaElement} */ (byId("id_names"));
  form.addEventListener("input", () => {
    limit(file, file.files?.[0]?.size ?? 0);
    limit(pasted, pasted.value.length);
  });
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {number} size
 */
function limit(field, size) {
  field.setCustomValidity(size > Number(field.dataset.limit) ? (field.dataset.refusal ?? "") : "");
}

/**
 * The server says what the ticks would make. Its answer is copied in, so that focus and scrolling stay.
 * @param {HTMLFormElement} form
 */
async function lookAgain(form) {
  const look = ++latestLook;
  const body = new FormData(form);
  body.set("look", "1");
  const html = await fetchWithin(form.action, { method: "POST", body }, TIMEOUT_MS)
    .then((response) => response.text())
    .catch(() => "");
  if (look !== latestLook) return;
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("ticks");
  if (!fresh) {
    byId("verdict").textContent = gettext(
      "The site did not answer, so the names shown may not match your ticks.",
    );
    return;
  }
  /** @type {(selector: string, copy: (to: HTMLInputElement, from: HTMLInputElement) => void) => void} */
  const each = (selector, copy) => {
    const [olds, news] = [form, fresh].map((root) => [...root.querySelectorAll(selector)]);
    olds.forEach((old, index) => copy(/** @type {any} */ (old), /** @type {any} */ (news[index])));
  };
  each("[data-outcome], #verdict, #make", (to, from) => to.replaceChildren(...from.childNodes));
  each("td", (to, from) => (to.className = from.className));
  each("[name=row]", (to, from) => (to.checked = from.checked));
  each("#in-class", (to, from) => (to.value = from.value));
}

const paste = document.getElementById("paste");
const ticks = document.getElementById("ticks");
if (paste instanceof HTMLFormElement) guardSize(paste);
if (ticks instanceof HTMLFormElement) ticks.addEventListener("change", () => lookAgain(ticks));
// These pages answer a form. This makes Back fetch the empty form, where it would ask to send the list again.
history.replaceState(null, "", location.href);
