// Our own on-screen keyboard (a phone's suggestion bar is itself a language model), and the physical one.

import { make, replay } from "../shared/dom.js";
import { layoutsFor } from "./layouts.js";
import { makeOneTabStop, moveByArrows } from "./roving.js";
import { Taps } from "./taps.js";
import { gettext } from "../shared/words.js";

/**
 * @typedef {object} Key
 * @property {string} key  As `KeyboardEvent.key` gives it, in lower case.
 * @property {string} label
 * @property {string} kind
 * @property {string} [name]  For screen readers, where the label is a picture.
 * @property {string} [note]
 * @property {string} [also]  A second physical key that presses it.
 * @property {boolean} [selected]  For a key that stays down.
 */

// Translators: A key, of about 12 characters at most, that gives the answer away. Other sentences name it.
export const SHOW_ME_KEY = { key: "?", label: gettext("Show me"), kind: "command" };
// Translators: The space bar.
export const SPACE_KEY = { key: " ", label: gettext("space"), kind: "space" };

/** @param {{keyboard: string[]}} state */
export const letterRows = (state) =>
  state.keyboard.map((row) => [...row].map((key) => ({ key, label: key, kind: "letter" })));

/** @param {Key[]} row */
const isOfLetters = (row) => row[0].kind === "letter";

export class Keyboard {
  /** @type {Map<string, HTMLButtonElement>} */
  #keys = new Map();
  /** @type {Map<string, string>} */
  #aliases = new Map();
  /** @type {Key[][]} As given, whatever the player's layout. */
  #rows = [];
  #layout = "";
  #taps = new Taps();
  #element;
  #listener;

  /**
   * @param {HTMLElement} element
   * @param {{onPress: (key: string) => void, onForeignLetter: (letter: string) => void}} listener
   */
  constructor(element, listener) {
    this.#element = element;
    this.#listener = listener;
    document.addEventListener("keydown", (event) => this.#onKeyDown(event));
    moveByArrows(element);
  }

  /** @param {Key[][]} rows */
  layOut(rows) {
    // The same keys keep their buttons, and so the focus and any touch that has begun.
    const layout = JSON.stringify(rows, ["key", "kind"]);
    if (layout === this.#layout) return rows.flat().forEach((key) => this.#label(key));
    this.#layout = layout;
    this.#keys.clear();
    this.#aliases.clear();
    this.#rows = rows;
    rows.flat().forEach((key) => this.#makeKey(key));
    this.rearrange();
  }

  /** The rows of letters, as the text's language has them. */
  get letters() {
    return this.#rows.filter(isOfLetters).map((row) => row.map(({ key }) => key).join(""));
  }

  /** Puts the keys where the player's layout has them. */
  rearrange() {
    const rows = this.#rows.map((row) => row.map(({ key }) => key));
    const arranged = layoutsFor(this.letters).inUse.rows.map((row) => [...row]);
    rows.splice(this.#rows.findIndex(isOfLetters), this.letters.length, ...arranged);
    this.#element.style.setProperty("--keys-a-row", String(Math.max(...rows.map((row) => row.length))));
    this.#element.replaceChildren(
      ...rows.map((row) => make("div", "key-row", ...row.flatMap((key) => this.#keys.get(key) ?? []))),
    );
    makeOneTabStop(this.#element);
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

  /** @param {Key} description */
  #makeKey(description) {
    const { key, kind, also } = description;
    const button = make("button", "key");
    button.classList.add(kind);
    if (also) this.#aliases.set(also, key);
    button.type = "button";
    this.#taps.watch(button, () => this.#press(key));
    this.#keys.set(key, button);
    this.#label(description);
  }

  /** @param {Key} key */
  #label({ key, label, name, note, selected }) {
    const button = /** @type {HTMLButtonElement} */ (this.#keys.get(key));
    if (button.textContent !== (note ? `${label} ${note}` : label))
      button.replaceChildren(label, note ? make("small", "", ` ${note}`) : "");
    if (name) button.setAttribute("aria-label", name);
    if (selected !== undefined) button.setAttribute("aria-pressed", String(selected));
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    const isShortcut =
      (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    const isInField =
      event.target instanceof Element && event.target.closest("input, select, textarea, details[open]");
    if (isShortcut || isInField || event.isComposing || !this.#element.offsetParent) return;
    // `key` is the letter typed, whatever the layout. An accent outside the alphabet falls away.
    const typed = event.key.toLowerCase();
    const unaccented = typed.normalize("NFD").replace(/\p{M}/gu, "");
    // AZERTY's top row needs Shift for its digits.
    const digit = /^Digit(\d)$/.exec(event.code)?.[1];
    const key = [typed, this.#aliases.get(typed), digit, unaccented].find(
      (form) => form && this.#keys.has(form),
    );
    const activated = { enter: "a, button, summary", " ": "button, summary" }[typed];
    const activatesControl = activated && event.target instanceof Element && event.target.closest(activated);
    if (activatesControl) return;
    // Firefox would open Quick Find on ' or /, and keep every later key.
    if (key || event.key.length === 1) event.preventDefault();
    if (event.repeat) return;
    if (key) this.#press(key);
    else if (/^\p{L}$/u.test(typed)) this.#listener.onForeignLetter(typed);
  }

  /** @param {string} key */
  #press(key) {
    // Older browsers do nothing about `inert` themselves.
    if (this.#element.closest("[inert]")) return;
    const button = this.#keys.get(key);
    if (button) replay(button, "pressed");
    this.#listener.onPress(key);
  }
}
