// Tells a tap on a key from the start of a pinch. Clicks alone will not do: two thumbs that overlap make none.

const CLICK_AFTER_TAP_MS = 1000;
const LONGEST_SLIDE_PX = 30;

export class Taps {
  /** @type {{down: PointerEvent, press: () => void}[]} In the order that they came down. */
  #held = [];

  constructor() {
    // The browser cancels the pointers once it takes them for a gesture.
    document.addEventListener("pointercancel", () => (this.#held = []));
    document.addEventListener("pointerup", (event) => this.#lift(event));
  }

  /**
   * @param {HTMLElement} button
   * @param {() => void} press
   */
  watch(button, press) {
    let touchedAt = -Infinity;
    button.addEventListener("pointerdown", (down) => {
      if (down.button !== 0) return;
      down.preventDefault();
      button.classList.add("down");
      // No other finger is down, so anything still held was let go unseen.
      if (down.isPrimary) this.#held = [];
      this.#held.push({ down, press });
    });
    for (const type of ["pointerup", "pointerleave", "pointercancel"])
      button.addEventListener(type, () => button.classList.remove("down"));
    button.addEventListener("pointerup", (event) => (touchedAt = event.timeStamp));
    // Keyboards and screen readers send only a click.
    button.addEventListener("click", (event) => event.timeStamp - touchedAt > CLICK_AFTER_TAP_MS && press());
  }

  /** A key counts when it is let go, after any that went down before it. @param {PointerEvent} up */
  #lift(up) {
    const index = this.#held.findIndex(({ down }) => down.pointerId === up.pointerId);
    if (index < 0) return;
    const { down } = this.#held[index];
    if (Math.hypot(up.screenX - down.screenX, up.screenY - down.screenY) > LONGEST_SLIDE_PX) this.#held = [];
    for (const { press } of this.#held.splice(0, index + 1)) press();
  }
}
