// A button with `data-share` passes on the text of the field that it names.

import { gettext } from "./words.js";

const COPIED_MS = 2000;

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.share) return;
  const field = /** @type {HTMLInputElement} */ (document.getElementById(target.dataset.share));
  field.hidden = false;
  if ("share" in navigator && matchMedia("(pointer: coarse)").matches) {
    return void navigator.share({ text: field.value }).catch(() => {}); // The sheet was dismissed.
  }
  // The clipboard API is missing over plain http, where the old command still works.
  field.select();
  const label = (target.dataset.label ??= target.textContent ?? "");
  target.textContent = document.execCommand("copy") ? gettext("Copied") : gettext("Copy it by hand");
  setTimeout(() => (target.textContent = label), COPIED_MS);
});
