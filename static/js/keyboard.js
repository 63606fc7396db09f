// Our own on-screen keyboard (a phone's suggestion bar is itself a language model), and the physical one.

import { make, replay } from "./dom.js";

export const SHOW_ME = "?";
const CLICK_AFTER_TOUCH_MS = 1000;

export class Keyboard {
  /** @type {Map<string, HTMLButtonElement>} */
  #keys = new Map();
  #element;
  #onPress;

  /**
   * @param {HTMLElement} element
   * @param {(key: string) => void} onPress
   */
  constructor(element, onPress) {
    this.#element = element;
    this.#onPress = onPress;
    document.addEventListener("keydown", (event) => this.#onKeyDown(event));
  }

  /** @param {string[]} rows */
  layOut(rows) {
    if (this.#element.dataset.rows === rows.join()) return;
    this.#element.dataset.rows = rows.join();
    this.#keys.clear();
    this.#element.style.setProperty("--keys-a-row", String(Math.max(...rows.map((row) => row.length))));
    this.#element.replaceChildren(
      ...rows.map((row) => make("div", "key-row", ...[...row].map((letter) => this.#makeKey(letter, letter, "letter")))),
      make("div", "key-row", this.#makeKey(" ", "space", "space"), this.#makeKey(SHOW_ME, "Show me", "command")),
    );
  }

  /** @param {string[]} tried */
  strikeOut(tried) {
    // Not `disabled`, which would take the focus from someone playing by Tab and Enter.
    for (const [key, button] of this.#keys) button.setAttribute("aria-disabled", String(tried.includes(key)));
  }

  /**
   * @param {string} key
   * @param {string} label
   * @param {string} kind
   */
  #makeKey(key, label, kind) {
    const button = make("button", `key ${kind}`, label);
    button.type = "button";
    let touchedAt = -Infinity;
    // Pressing on the way down lets two thumbs overlap. Keyboards and screen readers send only a click.
    button.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      event.preventDefault();
      touchedAt = Infinity;
      this.#press(key);
    });
    for (const ending of ["pointerup", "pointercancel", "pointerleave"]) {
      button.addEventListener(ending, (event) => (touchedAt = Math.min(touchedAt, event.timeStamp)));
    }
    button.addEventListener("click", (event) => {
      if (event.timeStamp - touchedAt > CLICK_AFTER_TOUCH_MS) this.#press(key);
    });
    this.#keys.set(key, button);
    return button;
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    const isInField = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    if (isShortcut || isInField || event.isComposing || !this.#element.offsetParent) return;
    // `key` is the letter typed, whatever the layout. An accent outside the alphabet falls away.
    const typed = event.key.toLowerCase();
    const key = [typed, typed.normalize("NFD").replace(/\p{M}/gu, "")].find((form) => this.#keys.has(form));
    if (key === undefined) return;
    event.preventDefault();
    if (!event.repeat) this.#press(key);
  }

  /** @param {string} key */
  #press(key) {
    const button = this.#keys.get(key);
    if (button) replay(button, "pressed");
    this.#onPress(key);
  }
}
