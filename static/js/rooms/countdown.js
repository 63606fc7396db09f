// The server sends spans and not times, since a device's clock may be wrong.

const TICK_MS = 250;

export class Countdown {
  /** @type {number | null} */
  #seconds = null;
  #isPaused = false;
  #setAt = 0;
  /** @type {number | null} */
  #drawn = null;
  #draw;

  /** @param {(wholeSeconds: number | null) => void} draw  Called whenever the figure changes. */
  constructor(draw) {
    this.#draw = draw;
    setInterval(() => this.#tick(), TICK_MS);
  }

  /**
   * @param {number | null} seconds
   * @param {boolean} isPaused
   */
  set(seconds, isPaused) {
    [this.#seconds, this.#isPaused, this.#setAt] = [seconds, isPaused, performance.now()];
    this.#tick();
  }

  #tick() {
    const passed = this.#isPaused ? 0 : (performance.now() - this.#setAt) / 1000;
    const left = this.#seconds === null ? null : Math.max(0, Math.ceil(this.#seconds - passed));
    if (left !== this.#drawn) this.#draw((this.#drawn = left));
  }
}
