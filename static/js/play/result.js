// A result, on its own page or inside a room's: opening its deeper parts, looking at one position, and waiting for a model.

import { byId, fill } from "../shared/dom.js";
import "../shared/sharing.js";
import { inPageLanguage } from "../shared/words.js";

const POLL_MS = 3000;

const attemptId = () => document.querySelector(".result")?.getAttribute("data-attempt");
const slider = () => /** @type {HTMLInputElement} */ (byId("inspected"));
let inspecting = false;

// One request at a time, so that a slow answer never replaces a newer one.
async function inspect() {
  for (const tile of document.querySelectorAll(".result .tile")) {
    tile.classList.toggle("inspected", tile.getAttribute("data-position") === slider().value);
  }
  if (inspecting) return;
  inspecting = true;
  for (let shown; shown !== slider().value;) {
    shown = slider().value;
    await fill(byId("forecasts"), inPageLanguage(`/rounds/${attemptId()}/at/${shown}/`));
  }
  inspecting = false;
}

/**
 * One answer fills every part that is still empty. If none comes, the link stays.
 * @param {HTMLAnchorElement} link
 */
async function fetchDeeperParts(link) {
  const response = await fetch(inPageLanguage(link.pathname + link.search)).catch(() => null);
  if (!response?.ok) return;
  const whole = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!link.isConnected) return;
  for (const part of document.querySelectorAll(".result .deeper")) {
    const sections = whole.querySelectorAll(`#${part.id} > :not(summary)`);
    const standIn = part.querySelector(".unopened")?.parentElement;
    if (!sections.length || !standIn) continue;
    if (standIn.contains(document.activeElement)) part.querySelector("summary")?.focus();
    standIn.replaceWith(...sections);
  }
}

async function checkOnModel() {
  const status = document.querySelector("#model-status[data-coming]");
  if (!status || document.hidden) return;
  const shown = status.getAttribute("data-shown");
  const response = await fetch(inPageLanguage(`/rounds/${attemptId()}/model/?shown=${shown}`)).catch(
    () => null,
  );
  if (!response?.ok) return;
  const progress = await response.json();
  status.toggleAttribute("data-coming", progress.is_coming || progress.has_played);
  if (status.textContent !== progress.message) status.textContent = progress.message;
  if (!progress.has_played) return;
  const inRoom = document.getElementById("own-result");
  if (inRoom) await fill(inRoom, inPageLanguage(`/rounds/${attemptId()}/result/`));
  else location.reload();
}

document.addEventListener(
  "toggle",
  ({ target }) => {
    const link = target instanceof HTMLDetailsElement && target.open && target.querySelector(".unopened");
    if (link instanceof HTMLAnchorElement) void fetchDeeperParts(link);
  },
  { capture: true }, // It does not bubble.
);
document.addEventListener("click", (event) => {
  const { target } = event;
  if (target instanceof HTMLAnchorElement && target.matches(".unopened")) {
    event.preventDefault();
    return void fetchDeeperParts(target);
  }
  const position =
    target instanceof Element && target.closest(".result .tile")?.getAttribute("data-position");
  if (!position) return;
  slider().value = position;
  void inspect();
  byId("forecasts").scrollIntoView({ block: "nearest" });
});
document.addEventListener(
  "input",
  ({ target }) => target instanceof Element && target.id === "inspected" && inspect(),
);
setInterval(checkOnModel, POLL_MS);
