// Our own on-screen keyboard (a phone's suggestion bar is itself a language model), and the physical one.

import { make, replay } from "../dom.js";

/**
 * @typedef {object} Key
 * @property {string} key  As `KeyboardEvent.key` gives it, in lower case.
 * @property {string} label
 * @property {string} kind
 * @property {string} [name]  For screen readers, where the label is a picture.
 * @property {string} [note]
 * @property {string} [also]  A second physical key that presses it.
 */

export const SHOW_ME_KEY = { key: "?", label: "Show me", kind: "command" };
export const SPACE_KEY = { key: " ", label: "space", kind: "space" };

/** @param {{keyboard: string[]}} state */
export const letterRows = (state) => state.keyboard.map((row) => [...row].map((key) => ({ key, label: key, kind: "letter" })));

const CLICK_AFTER_TOUCH_MS = 1000;

export class Keyboard {
  /** @type {Map<string, HTMLButtonElement>} */
  #keys = new Map();
  /** @type {Map<string, string>} */
  #aliases = new Map();
  #layout = "";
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

  /** @param {Key[][]} rows */
  layOut(rows) {
    if (JSON.stringify(rows) === this.#layout) return;
    this.#layout = JSON.stringify(rows);
    this.#keys.clear();
    this.#aliases.clear();
    this.#element.style.setProperty("--keys-a-row", String(Math.max(...rows.map((row) => row.length))));
    this.#element.replaceChildren(...rows.map((row) => make("div", "key-row", ...row.map((key) => this.#makeKey(key)))));
  }

  /**
   * @param {string[]} tried
   * @param {string} draft  What has been typed and not yet sent.
   */
  show(tried, draft) {
    this.#element.classList.toggle("has-draft", Boolean(draft));
    // Not `disabled`, which would take the focus from someone playing by Tab and Enter.
    for (const [key, button] of this.#keys) button.setAttribute("aria-disabled", String(tried.includes(key)));
  }

  /** @param {Key} key */
  #makeKey({ key, label, kind, name, note, also }) {
    const button = make("button", `key ${kind}`, label, note ? make("small", "", ` ${note}`) : "");
    if (name) button.setAttribute("aria-label", name);
    if (also) this.#aliases.set(also, key);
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
    const isInField = event.target instanceof Element && event.target.closest("input, select, textarea, details");
    if (isShortcut || isInField || event.isComposing || !this.#element.offsetParent) return;
    if (this.#element.closest("[inert]")) return;
    // `key` is the letter typed, whatever the layout. An accent outside the alphabet falls away.
    const typed = event.key.toLowerCase();
    const unaccented = typed.normalize("NFD").replace(/\p{M}/gu, "");
    // AZERTY's top row needs Shift for its digits.
    const digit = /^Digit(\d)$/.exec(event.code)?.[1];
    const key = [typed, this.#aliases.get(typed), digit, unaccented].find((form) => form && this.#keys.has(form));
    const activated = { enter: "a, button", " ": "button" }[typed];
    const activatesControl = activated && event.target instanceof Element && event.target.closest(activated);
    if (key === undefined || activatesControl) return;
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
