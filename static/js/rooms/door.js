// Taking a seat in a room, and renaming it, without leaving the page.

import { post } from "../live/connection.js";
import { welcome } from "../accounts/here.js";
import { gettext } from "../shared/words.js";

// A whole hall may be at the door, and giving up early would leave an empty seat behind.
const PATIENCE_MS = 60000;

/**
 * Resolves when the form, or any other at the same door, has first been accepted.
 * @param {HTMLElement | null} form
 * @param {string | undefined} room
 * @returns {Promise<void>}
 */
export function whenSeatedBy(form, room) {
  const forms = form?.closest("#door")?.querySelectorAll("form") ?? (form ? [form] : []);
  return new Promise((resolve) => forms.forEach((each) => listen(each, room, resolve)));
}

let isWaiting = false;

/**
 * @param {HTMLElement} form
 * @param {string | undefined} room
 * @param {() => void} onSeated
 */
function listen(form, room, onSeated) {
  const [button, problem] = [form.querySelector("button"), form.querySelector("[role=alert]")];
  if (!button || !problem) return;
  button.disabled = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isWaiting) return;
    button.setAttribute("aria-busy", String((isWaiting = true)));
    const name = form.querySelector("input")?.value;
    const knock = { type: "join", room, name, same_player: Boolean(form.querySelector(":checked")) };
    const [reply] = (await post("/live/join/", knock, PATIENCE_MS)) ?? [];
    button.setAttribute("aria-busy", String((isWaiting = false)));
    problem.toggleAttribute("hidden", reply?.type === "seated");
    if (reply?.type === "seated") {
      const fold = form.closest("details");
      fold?.removeAttribute("open");
      fold?.querySelector("summary")?.focus();
      welcome(reply.name);
      onSeated();
    } else {
      problem.textContent =
        reply?.type === "error" ? reply.message : gettext("The game is out of reach. Try again in a moment.");
    }
  });
}
