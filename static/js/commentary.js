// The line under the tiles: how the last guess went, for you and for the machine.

/** @import { Outcome, Snapshot, Verdict } from "./protocol.js" */

/** @param {string} symbol */
export const spoken = (symbol) => (symbol === " " ? "a space" : `“${symbol.toUpperCase()}”`);

/** @param {Outcome} outcome */
function effort({ misses, found }) {
  if (!found) return "never found it";
  return misses ? `took ${misses + 1} guesses` : "got it first time";
}

/** @param {Snapshot} state */
export function opening(state) {
  if (state.seq) return "Carry on from where you were.";
  return "Guess the first letter of the next word. Keep guessing until you get it.";
}

/**
 * @param {Snapshot} state
 * @param {Verdict} verdict
 * @returns {{text: string, tone: string}}
 */
export function remarkOn(state, { turn, value }) {
  if (!turn) {
    const hint = state.misses.length >= 6 ? "Stuck? Show me gives it away." : state.turns.length < 3 ? "Guess again." : "";
    return { text: `Not ${spoken(value)}. ${hint}`, tone: "" };
  }
  const lead = turn.opponent.bits - turn.bits;
  const answer = spoken(turn.answer).replace(/^a/, "A");
  const tone = lead > 0 ? "won" : lead < 0 ? "lost" : "";
  if (!turn.found) return { text: `It was ${spoken(turn.answer)}. ${state.opponent} ${effort(turn.opponent)}.`, tone };
  if (!lead) return { text: `${answer}: you both ${effort(turn)}.`, tone };
  return { text: `${answer}: you ${effort(turn)}; ${state.opponent} ${effort(turn.opponent)}${lead > 0 ? "!" : "."}`, tone };
}
