// The browser's copy of one attempt: what the server has confirmed, and the moves still on their way.

import { refresh } from "../accounts/here.js";
import { gettext } from "../shared/words.js";

/** @import { Message, Move, Snapshot, Verdict } from "../live/protocol.js" */
/** @typedef {Move & {attempt: string, seq: number, position: number, ahead: boolean}} Numbered */

const RETRY_MS = 1000;
const MAX_MOVES_AHEAD = 20;

export class Attempt {
  /** @type {Snapshot | null} */
  state = null;
  /** @type {Numbered[]} */
  pending = [];
  #connection;
  #listener;
  #retryTimer = 0;

  /**
   * @param {string} id
   * @param {import("../live/connection.js").Connection} connection
   * @param {{
   *   onSnapshot: (state: Snapshot) => void, onVerdict: (state: Snapshot, verdict: Verdict) => void,
   *   onRefusal: (reason: string) => void, onClosed: (rest: string) => void}} listener
   */
  constructor(id, connection, listener) {
    this.id = id;
    this.#connection = connection;
    this.#listener = listener;
  }

  resume() {
    this.#connection.send({ type: "resume", attempt: this.id });
  }

  /**
   * A move made before the last one is judged continues the text: the server takes it only if that one was right.
   * @param {Move} move
   */
  play(move) {
    const { state, pending } = this;
    if (
      !state ||
      state.closed ||
      pending.length >= MAX_MOVES_AHEAD ||
      pending.some(({ type }) => type === "give_up")
    )
      return;
    const position = state.turns.length + pending.length;
    if (position >= state.length) return;
    const numbered = {
      ...move,
      attempt: this.id,
      seq: state.seq + pending.length + 1,
      position,
      ahead: !!pending.length,
    };
    pending.push(numbered);
    this.#connection.send(numbered);
  }

  /** @param {Message} message */
  receive(message) {
    if ("attempt" in message && message.attempt !== this.id) return;
    if (message.type === "snapshot") this.#takeSnapshot(message);
    else if (message.type === "verdict") this.#takeVerdict(message);
    else if (message.type === "closed") this.#close(message.rest);
    else if (message.type === "error") this.#takeError(message);
  }

  /** @param {Snapshot} state */
  #takeSnapshot(state) {
    this.state = state;
    const unstored = this.pending.filter((move) => move.seq > state.seq);
    const lastWasRight = !state.misses.length && state.turns[state.turns.length - 1]?.found;
    const next = unstored[0];
    const follows =
      next?.seq === state.seq + 1 && next.position === state.turns.length && (lastWasRight || !next.ahead);
    this.pending = follows && !state.closed ? unstored : [];
    this.pending.forEach((move) => this.#connection.send(move));
    this.#listener.onSnapshot(state);
    if (state.closed) this.#close();
  }

  /** @param {Verdict} verdict */
  #takeVerdict(verdict) {
    const state = this.state;
    if (!state || verdict.seq <= state.seq) return;
    if (verdict.seq > state.seq + 1) return this.resume();
    const { seq, score, opponent_score, points, opponent_points, ghosts, worth, worths } = verdict;
    Object.assign(state, { seq, score, opponent_score, points, opponent_points, ghosts, worth, worths });
    state.misses = verdict.turn ? [] : [...state.misses, verdict];
    if (verdict.turn) state.turns.push(verdict.turn);
    this.pending = verdict.right ? this.pending.slice(1) : [];
    this.#listener.onVerdict(state, verdict);
  }

  /** @param {import("../live/protocol.js").Fault} fault */
  #takeError(fault) {
    if (fault.code === "too_fast" || fault.code === "unavailable") {
      if (fault.code === "unavailable")
        this.#listener.onRefusal(gettext("Saving is slow just now. Your guess will be sent again."));
      clearTimeout(this.#retryTimer);
      this.#retryTimer = setTimeout(() => this.resume(), RETRY_MS);
    } else if (fault.code === "not_found" || fault.code === "not_a_player") {
      refresh();
    } else if (fault.seq === this.pending[0]?.seq) {
      this.pending = [];
      this.#listener.onRefusal(fault.message);
    }
  }

  /** @param {string} rest Of the sentence. */
  #close(rest = "") {
    if (this.state) this.state.closed = true;
    this.pending = [];
    this.#listener.onClosed(rest);
  }
}
