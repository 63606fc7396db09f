// Playing one attempt on the stage.

import { Attempt } from "./attempt.js";
import { announceCue, cuePrompt, cueRemark, drawCue } from "./cues.js";
import { byId, replay } from "../shared/dom.js";
import { SHOW_ME_KEY } from "./keyboard.js";
import { spoken } from "./modes/phrases.js";
import { MODES } from "./modes/registry.js";
import { drawScores, drawText, keyboard, say, setStage } from "./stage.js";

// Too soon after a reveal for anyone to have read it and chosen the same move again.
const SECOND_TAP_MS = 500;

export class Board {
  /** @type {Attempt | null} */
  attempt = null;
  #draft = "";
  /** @type {{value: string, when: number} | null} The latest move, if it had an answer revealed. Giving up is "". */
  #revealedBy = null;

  /**
   * @param {string} attemptId
   * @param {import("../live/connection.js").Connection} connection
   * @param {{onReady: () => void, onClosed: () => void}} listener
   */
  open(attemptId, connection, listener) {
    this.#draft = "";
    this.attempt = new Attempt(attemptId, connection, {
      onSnapshot: (state) => {
        byId("board").dataset.attempt = state.attempt;
        // A scripted game is an experiment, with nobody to beat.
        const isScripted = state.cue !== undefined;
        setStage(isScripted ? { ...state, opponent: "" } : state, MODES[state.mode].keys(state), (key) =>
          this.#onKey(key),
        );
        say(
          state.cue
            ? cuePrompt(state)
            : (MODES[state.mode].prompt(state, this.#draft) ?? "Carry on from where you were."),
        );
        listener.onReady();
        this.#draw();
      },
      onVerdict: (state, verdict) => {
        // What was being typed for the next position makes no sense after a miss.
        if (!verdict.right) this.#draft = "";
        this.#revealedBy =
          verdict.turn && !verdict.right ? { value: verdict.value, when: performance.now() } : null;
        const { cue } = state;
        state.cue = verdict.cue;
        const cursor = this.#draw(Boolean(verdict.turn));
        if (!verdict.turn && cursor) replay(cursor, "missed");
        if (cue !== undefined) {
          const before = state.turns.slice(0, -1).map((turn) => turn.answer);
          say(cueRemark(cue ?? { before: before.join(""), after: "" }, verdict), verdict.right ? "won" : "");
          if (verdict.turn && verdict.cue) announceCue(verdict.cue);
          return;
        }
        const leadBits = verdict.turn ? verdict.turn.opponent.bits - verdict.turn.bits : 0;
        say(MODES[state.mode].remark(state, verdict), leadBits > 0 ? "won" : leadBits < 0 ? "lost" : "");
      },
      onRefusal: (reason) => {
        say(reason);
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
    // Nobody can type ahead into a text that they have not been shown.
    if (state.cue && attempt.pending.length) return;
    const mode = MODES[state.mode];
    /** @type {ReturnType<typeof mode.press>} */
    const { draft, move } =
      key === SHOW_ME_KEY.key
        ? { draft: "", move: { type: "give_up" } }
        : mode.press(this.#draft, key, state);
    if (move && this.#isSecondTap(move)) return;
    const chosen = move?.type === "guess" ? move.value : mode.wholeWords ? "" : draft;
    if (!attempt.pending.length && state.misses.some((miss) => miss.value === chosen)) {
      this.#draft = "";
      say(`You have tried ${spoken(chosen)}. That cost nothing.`);
    } else {
      this.#draft = draft;
      if (move) attempt.play(move);
      const prompt = move ? undefined : mode.prompt(state, draft);
      if (prompt) say(prompt);
    }
    this.#draw();
  }

  /** @param {import("../live/protocol.js").Move} move */
  #isSecondTap(move) {
    if (!this.#revealedBy || this.attempt?.pending.length) return false;
    const { value, when } = this.#revealedBy;
    return (move.type === "guess" ? move.value : "") === value && performance.now() - when < SECOND_TAP_MS;
  }

  #draw(lastIsNew = false) {
    const { state, pending } = this.attempt ?? {};
    if (!state || !pending) return;
    const wholeWords = Boolean(MODES[state.mode].wholeWords);
    const awaiting = pending.map((move) => (move.type === "guess" ? move.value : SHOW_ME_KEY.key));
    if (this.#draft) awaiting.push(this.#draft.replace(" ", "␣"));
    keyboard.layOut(MODES[state.mode].keys(state));
    keyboard.show(wholeWords ? [] : state.misses.map((miss) => miss.value), this.#draft);
    drawScores(
      state,
      state.turns.reduce((sum, turn) => sum + turn.opponent.bits - turn.bits, 0),
    );
    const cursor = drawText(state, awaiting, lastIsNew, wholeWords);
    return state.cue ? drawCue(state, state.cue, awaiting[0]) : cursor;
  }
}
