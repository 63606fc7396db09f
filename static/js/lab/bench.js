// Follows the lab's forms and links in place. The server draws every state, and each `data-live` part is
// replaced by the part with the same id. A page marked `data-waiting` is fetched again until it is not.

import { byId } from "../shared/dom.js";
import { number } from "../shared/words.js";

const bench = byId("bench");
let latest = 0;

/**
 * @param {string} address
 * @param {string} [onlyId] The one part to replace, so that a slider is not taken from under the thumb.
 */
async function show(address, onlyId) {
  const turn = ++latest;
  while (turn === latest) {
    const response = await fetch(address).catch(() => null);
    const html = await response?.text().catch(() => "");
    if (turn !== latest) return;
    byId("offline").hidden = Boolean(html);
    if (!response || !html) return bench.removeAttribute("aria-busy");
    const page = new DOMParser().parseFromString(html, "text/html");
    if (!page.getElementById("bench")) return location.assign(response.url);
    address = response.url;
    const waiting = page.querySelector("[data-waiting]");
    const waitingFor = waiting?.getAttribute("data-waiting");
    // While an answer is a moment away, the last one stays where it is.
    bench.setAttribute("aria-busy", String(waitingFor === "answer"));
    if (waitingFor !== "answer")
      replaceParts(page, onlyId && page.getElementById(onlyId) ? onlyId : undefined);
    history.replaceState(null, "", address);
    if (!waiting) return;
    await new Promise((resume) => setTimeout(resume, Number(waiting.getAttribute("data-pause-ms"))));
  }
}

/**
 * @param {Document} page
 * @param {string} [onlyId]
 */
function replaceParts(page, onlyId) {
  const focused = document.activeElement?.id;
  byId("announcement").textContent = page.querySelector("[data-announce]")?.textContent ?? "";
  for (const part of page.querySelectorAll(onlyId ? `#${onlyId}` : "[data-live]"))
    byId(part.id).replaceWith(part);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  for (const stepper of bench.querySelectorAll("input[data-steps]"))
    if (stepper instanceof HTMLInputElement) step(stepper);
}

/** @param {HTMLInputElement} stepper Shows a list as far as its value. */
function step(stepper) {
  [...byId(stepper.dataset.steps ?? "").children].forEach((item, place) => {
    item.classList.toggle("to-come", place > stepper.valueAsNumber);
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} submitter
 */
function addressOf(form, submitter) {
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  if (submitter?.name && submitter.form === form) fields.push([submitter.name, submitter.value]);
  return `${location.pathname}?${new URLSearchParams(fields)}`;
}

/** @type {HTMLButtonElement | null} Safari 15.0 does not say which button sent a form, but each sending starts with a click. */
let clicked = null;

bench.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement)) return;
  event.preventDefault();
  show(addressOf(event.target, clicked));
});

bench.addEventListener("click", (event) => {
  clicked = event.target instanceof Element ? event.target.closest("button") : null;
  const link = event.target instanceof Element && event.target.closest("a[data-in-place]");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(link.href);
});

/** @type {HTMLInputElement | null} */
let moved = null;
let isRedrawing = false;

/** One request at a time, however fast a slider moves, and always one for where it came to rest. */
async function redraw() {
  isRedrawing = true;
  while (moved?.form) {
    const [address, part] = [addressOf(moved.form, null), moved.dataset.redraws];
    moved = null;
    await show(address, part);
  }
  isRedrawing = false;
}

bench.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  if (target.dataset.steps) step(target);
  if (!target.dataset.redraws) return;
  const reading = target.parentElement?.querySelector(`.reading[data-of="${target.name}"]`);
  if (reading)
    reading.textContent = number(target.valueAsNumber, Number.isInteger(target.valueAsNumber) ? 0 : 2);
  moved = target;
  if (!isRedrawing) redraw();
});

if (document.querySelector("[data-waiting]")) show(location.href);
