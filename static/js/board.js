// The play screen: the passage, the running scores and the keyboard.

import { Attempt } from "./attempt.js";
import { byId, replay } from "./dom.js";
import { Keyboard, SHOW_ME_KEY } from "./keyboard.js";
import { spoken } from "./modes/phrases.js";
import { MODES } from "./modes/registry.js";
import { drawTiles } from "./tiles.js";

const FULL_TUG_BITS = 30;

export class Board {
  /** @type {Attempt | null} */
  attempt = null;
  #draft = "";
  #keyboard = new Keyboard(byId("keyboard"), (key) => this.#onKey(key));

  /**
   * @param {string} attemptId
   * @param {import("./connection.js").Connection} connection
   * @param {{onReady: () => void, onClosed: () => void}} listener
   */
  open(attemptId, connection, listener) {
    this.#draft = "";
    this.attempt = new Attempt(attemptId, connection, {
      onSnapshot: (state) => {
        byId("board").dataset.attempt = state.attempt;
        byId("lead-in").textContent = state.lead_in;
        byId("passage").lang = state.language;
        byId("opponent").textContent = state.opponent;
        this.#keyboard.layOut(MODES[state.mode].keys(state));
        this.#say(MODES[state.mode].prompt(state, this.#draft) ?? "Carry on from where you were.");
        listener.onReady();
        this.#draw();
      },
      onVerdict: (state, verdict) => {
        // What was being typed for the next position makes no sense after a miss.
        if (!verdict.right) this.#draft = "";
        const cursor = this.#draw(Boolean(verdict.turn));
        if (!verdict.turn && cursor) replay(cursor, "missed");
        const leadBits = verdict.turn ? verdict.turn.opponent.bits - verdict.turn.bits : 0;
        this.#say(MODES[state.mode].remark(state, verdict), leadBits > 0 ? "won" : leadBits < 0 ? "lost" : "");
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
    const { state } = attempt;
    const mode = MODES[state.mode];
    /** @type {ReturnType<typeof mode.press>} */
    const { draft, move } = key === SHOW_ME_KEY.key ? { draft: "", move: { type: "give_up" } } : mode.press(this.#draft, key, state);
    const chosen = move?.type === "guess" ? move.value : mode.wholeWords ? "" : draft;
    if (!attempt.pending.length && state.misses.some((miss) => miss.value === chosen)) {
      this.#draft = "";
      this.#say(`You have tried ${spoken(chosen)}. That cost nothing.`);
    } else {
      this.#draft = draft;
      if (move) attempt.play(move);
      const prompt = move ? undefined : mode.prompt(state, draft);
      if (prompt) this.#say(prompt);
    }
    this.#draw();
  }

  #draw(lastIsNew = false) {
    const { state, pending } = this.attempt ?? {};
    if (!state || !pending) return;
    const wholeWords = Boolean(MODES[state.mode].wholeWords);
    const awaiting = pending.map((move) => (move.type === "guess" ? move.value : SHOW_ME_KEY.key));
    if (this.#draft) awaiting.push(this.#draft.replace(" ", "␣"));
    const cursor = drawTiles(byId("tiles"), state, awaiting, lastIsNew, wholeWords);
    this.#keyboard.show(wholeWords ? [] : state.misses.map((miss) => miss.value), this.#draft);
    byId("text-so-far").textContent = [...state.turns.map((turn) => turn.answer), this.#draft].join(wholeWords ? " " : "");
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
