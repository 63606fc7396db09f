// After the last letter: the rest of the sentence unrolls, and stays long enough to be read.

import { byId, make } from "../shared/dom.js";

const LETTER_MS = 22;
const READING_MS = 2700;
// A thumb may still be on its way to where the keys were.
const BUTTON_AFTER_MS = 700;

/** @param {number} ms */
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

const onward = /** @type {HTMLButtonElement} */ (byId("onward"));

export class Ending {
  #leave = () => {};
  #hasLeft = false;
  #hasBegun = false;
  /** Settles when the sentence has been read, or the player has moved on. */
  over = new Promise((done) => (this.#leave = () => done(undefined)));

  constructor() {
    /** @param {KeyboardEvent} event */
    const onKey = ({ key }) => (key === "Escape" || (key === "Enter" && !onward.disabled)) && this.stop();
    document.addEventListener("keydown", onKey);
    onward.onclick = () => this.stop();
    byId("board").classList.add("finished");
    void pause(BUTTON_AFTER_MS).then(() => this.#hasLeft || (onward.disabled = false));
    void this.over.then(() => document.removeEventListener("keydown", onKey));
  }

  /** @param {string} rest */
  async unroll(rest) {
    if (this.#hasBegun || this.#hasLeft) return;
    this.#hasBegun = true;
    drawRest(rest);
    await pause(READING_MS + rest.length * LETTER_MS);
    this.stop();
  }

  stop() {
    if (this.#hasLeft) return;
    this.#hasLeft = onward.disabled = true;
    this.#leave();
  }
}

/** @param {string} rest */
function drawRest(rest) {
  let count = 0;
  const [wordEnd, ...words] = rest.split(" ").map((word) => {
    const letters = [...word].map((letter) => {
      const span = make("span", "", letter);
      span.style.animationDelay = `${count++ * LETTER_MS}ms`;
      return span;
    });
    return make("span", "rest", ...letters);
  });
  byId("tiles").lastElementChild?.append(wordEnd);
  byId("tiles").append(...words);
  byId("passage").scrollTop = byId("passage").scrollHeight;
}
