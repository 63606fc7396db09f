// Answering the exit question. The server draws it, so what shows as chosen is what it has stored.

import { byId, fetchWithin } from "../shared/dom.js";
import { gettext } from "../shared/words.js";

const TIMEOUT_MS = 8000;

const question = document.getElementById("exit-question");
let sending = Promise.resolve();
let unsent = 0;

export const isAnswering = () => unsent > 0;

/** @param {HTMLElement} question @param {HTMLButtonElement} button @param {string} token */
async function send(question, button, token) {
  const request = {
    method: "POST",
    headers: { "X-CSRFToken": token },
    body: new URLSearchParams({ choice: button.value }),
  };
  const response = await fetchWithin(question.dataset.url ?? "", request, TIMEOUT_MS).catch(() => null);
  const reply = await response?.text().catch(() => null);
  if (response?.ok && reply) question.innerHTML = reply;
  else if (response?.status === 400 && reply) byId("exit-verdict").textContent = reply;
  else byId("exit-verdict").textContent = gettext("That did not get through. Please choose again.");
  byId("exit-verdict").focus();
}

question?.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const token = button.parentElement?.dataset.csrf ?? "";
  unsent += 1;
  // One at a time, so that the last choice is the one that stands.
  sending = sending.then(() => send(question, button, token)).then(() => void (unsent -= 1));
});
