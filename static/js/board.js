// The play screen: the passage, the running scores and the keyboard.

import { Attempt } from "./attempt.js";
import { opening, remarkOn, spoken } from "./commentary.js";
import { byId, replay } from "./dom.js";
import { Keyboard, SHOW_ME } from "./keyboard.js";
import { drawTiles } from "./tiles.js";

const FULL_TUG_BITS = 30;

export class Board {
  /** @type {Attempt | null} */
  attempt = null;
  #keyboard = new Keyboard(byId("keyboard"), (key) => this.#onKey(key));

  /**
   * @param {string} attemptId
   * @param {import("./connection.js").Connection} connection
   * @param {{onReady: () => void, onClosed: () => void}} listener
   */
  open(attemptId, connection, listener) {
    this.attempt = new Attempt(attemptId, connection, {
      onSnapshot: (state) => {
        byId("board").dataset.attempt = state.attempt;
        byId("lead-in").textContent = state.lead_in;
        byId("passage").lang = state.language;
        byId("opponent").textContent = state.opponent;
        this.#keyboard.layOut(state.keyboard);
        this.#say(opening(state));
        listener.onReady();
        this.#draw();
      },
      onVerdict: (verdict) => {
        const cursor = this.#draw(Boolean(verdict.turn));
        if (!verdict.turn && cursor) replay(cursor, "missed");
        const remark = this.attempt?.state && remarkOn(this.attempt.state, verdict);
        if (remark) this.#say(remark.text, remark.tone);
      },
      onRefusal: (reason) => {
        this.#say(reason);
        this.#draw();
      },
      onClosed: listener.onClosed,
    });
  }

  /** @param {string} key */
  #onKey(key) {
    const attempt = this.attempt;
    if (!attempt?.state) return;
    if (!attempt.pending.length && attempt.state.misses.some((miss) => miss.value === key)) {
      return this.#say(`You have tried ${spoken(key)}. That cost nothing.`);
    }
    attempt.play(key === SHOW_ME ? { type: "give_up" } : { type: "guess", value: key });
    this.#draw();
  }

  #draw(lastIsNew = false) {
    const { state, pending } = this.attempt ?? {};
    if (!state || !pending) return;
    const awaiting = pending.map((move) => (move.type === "guess" ? move.value : SHOW_ME));
    const cursor = drawTiles(byId("tiles"), state, awaiting, lastIsNew);
    this.#keyboard.strikeOut(state.misses.map((miss) => miss.value));
    byId("text-so-far").textContent = state.turns.map((turn) => turn.answer).join("");
    byId("count").textContent = `${state.turns.length} / ${state.length}`;
    Object.assign(byId("progress"), { max: state.length, value: state.turns.length });
    byId("my-score").textContent = state.score?.toFixed(2) ?? "–";
    byId("their-score").textContent = state.opponent_score?.toFixed(2) ?? "–";
    const leadBits = state.turns.reduce((sum, turn) => sum + turn.opponent.bits - turn.bits, 0);
    byId("tug").style.setProperty("--lead", String(Math.tanh(leadBits / FULL_TUG_BITS)));
    byId("passage").scrollTop = byId("passage").scrollHeight;
    return cursor;
  }

  /** @param {string} text */
  #say(text, tone = "") {
    Object.assign(byId("commentary"), { textContent: text, className: `commentary ${tone}` });
  }
}
