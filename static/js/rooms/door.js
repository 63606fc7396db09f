// Taking a seat in a room, and renaming it, without leaving the page.

import { post } from "../connection.js";

// A whole hall may be at the door, and giving up early would leave an empty seat behind.
const PATIENCE_MS = 60000;

/**
 * Resolves when the form has first been accepted.
 * @param {HTMLElement | null} form
 * @param {string | undefined} room
 * @returns {Promise<void>}
 */
export function whenSeatedBy(form, room) {
  return new Promise((resolve) => {
    const [button, problem] = [form?.querySelector("button"), form?.querySelector("[role=alert]")];
    if (!form || !button || !problem) return;
    button.disabled = false;
    let isWaiting = false;
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (isWaiting) return;
      button.ariaBusy = String((isWaiting = true));
      const name = form.querySelector("input")?.value ?? "";
      const [reply] = (await post("/live/join/", { type: "join", room, name }, PATIENCE_MS)) ?? [];
      button.ariaBusy = String((isWaiting = false));
      problem.toggleAttribute("hidden", reply?.type === "seated");
      if (reply?.type === "seated") {
        form.closest("details")?.removeAttribute("open");
        resolve();
      } else {
        problem.textContent = reply?.type === "error" ? reply.message : "The game is out of reach. Try again in a moment.";
      }
    });
  });
}
