// Playing one attempt on the stage.

import { Attempt } from "./attempt.js";
import { announceCue, cuePrompt, cueRemark, drawCue } from "./cues.js";
import { byId, replay } from "../shared/dom.js";
import { Ending } from "./ending.js";
import { SHOW_ME_KEY } from "./keyboard.js";
import { sentences, spoken } from "./modes/phrases.js";
import { MODES } from "./modes/registry.js";
import { drawScoreboard, isCheered, showGain } from "./scoreboard.js";
import { sound } from "./sound.js";
import { drawText, keyboard, say, scrollToCursor, setStage, soundGuess, speak } from "./stage.js";
import { isFirstGuess, machineLine } from "./voice.js";
import { gettext } from "../shared/words.js";

/** @import { Snapshot, Verdict } from "../live/protocol.js" */

// Too soon after a reveal for anyone to have read it and chosen the same move again.
const SECOND_TAP_MS = 500;

/** A scripted game is an experiment, with nobody to beat. @param {Snapshot} state */
const isScripted = (state) => state.cue !== undefined;

/** First guesses in a row. @param {Snapshot} state */
const runOf = ({ turns, misses }) =>
  misses.length ? 0 : turns.reduce((run, turn) => (isFirstGuess(turn) ? run + 1 : 0), 0);

export class Board {
  /** @type {Attempt | null} */
  attempt = null;
  /** @type {Ending | null} From the last letter until the player has read the rest of the sentence. */
  ending = null;
  #draft = "";
  /** @type {{value: string, when: number} | null} The latest move, if it had an answer revealed. Giving up is "". */
  #revealedBy = null;

  /**
   * @param {string} attemptId
   * @param {import("../live/connection.js").Connection} connection
   * @param {{onReady: () => void, onClosed: () => void, onEnding?: () => void}} listener
   */
  open(attemptId, connection, { onReady, onClosed, onEnding }) {
    this.leave();
    const attempt = new Attempt(attemptId, connection, {
      onSnapshot: (state) => {
        if (this.ending) return;
        this.#setUp(state);
        onReady();
        this.#draw();
        // On a small screen the opening matters more than the machine's hello.
        if (byId("passage").scrollTop) speak("");
      },
      onVerdict: (state, verdict) => {
        this.#showVerdict(state, verdict);
        if (isScripted(state) || state.turns.length < state.length) return;
        this.ending = new Ending();
        void this.ending.over.then(() => {
          if (this.attempt !== attempt) return;
          this.ending = null;
          if (attempt.state?.closed) onClosed();
        });
      },
      onRefusal: (reason) => {
        say(reason);
        this.#draw();
      },
      onClosed: (rest) => {
        if (!this.ending) return onClosed();
        void this.ending.unroll(rest);
        onEnding?.();
      },
    });
    this.attempt = attempt;
  }

  leave() {
    this.ending?.stop();
    [this.attempt, this.ending, this.#draft] = [null, null, ""];
  }

  /** @param {Snapshot} state */
  #setUp(state) {
    const mode = MODES[state.mode];
    byId("board").dataset.attempt = state.attempt;
    setStage(isScripted(state) ? { ...state, opponent: "" } : state, mode.keys(state), (key) =>
      this.#onKey(key),
    );
    if (state.closed) say("");
    else if (state.cue) say(cuePrompt(state));
    else say(mode.prompt(state, this.#draft) ?? gettext("Carry on from where you were."));
    if (!isScripted(state)) speak(machineLine(state));
  }

  /**
   * @param {Snapshot} state
   * @param {Verdict} verdict
   */
  #showVerdict(state, verdict) {
    const { turn, right } = verdict;
    // What was being typed for the next position makes no sense after a miss.
    if (!right) this.#draft = "";
    this.#revealedBy = turn && !right ? { value: verdict.value, when: performance.now() } : null;
    const { cue } = state;
    state.cue = verdict.cue;
    const cursor = this.#draw(Boolean(turn));
    if (!turn && cursor) replay(cursor, "missed");
    if (cue !== undefined) {
      const before = state.turns.slice(0, -1).map((each) => each.answer);
      say(cueRemark(cue ?? { before: before.join(""), after: "" }, verdict), right ? "won" : "");
      if (turn && verdict.cue) announceCue(verdict.cue);
      return soundGuess(right, 0);
    }
    const run = runOf(state);
    const remark = MODES[state.mode].remark(state, verdict);
    say(
      isCheered(run) ? sentences(gettext("{run} in a row!", { run }), remark) : remark,
      turn && turn.points > turn.opponent.points ? "won" : "",
    );
    speak(machineLine(state));
    showGain(turn, run);
    scrollToCursor();
    if (state.turns.length < state.length) soundGuess(right, run);
    else sound(state.points > state.opponent_points ? "win" : "finish");
  }

  /** @param {string} key */
  #onKey(key) {
    const attempt = this.attempt;
    if (!attempt?.state || attempt.state.turns.length === attempt.state.length) return;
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
      say(gettext("You have tried {guess}. That cost nothing.", { guess: spoken(chosen) }));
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
    if (!isScripted(state)) drawScoreboard(state, runOf(state));
    const worth = isScripted(state) ? null : (MODES[state.mode].worth?.(state) ?? state.worth);
    const cursor = drawText({ ...state, worth }, awaiting, lastIsNew, wholeWords);
    return state.cue ? drawCue(state, state.cue, awaiting[0]) : cursor;
  }
}
