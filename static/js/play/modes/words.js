import { letterRows, SHOW_ME_KEY } from "../keyboard.js";
import { isLearning, spoken } from "./phrases.js";

const LONGEST_WORD = 30;
const DELETE_KEY = { key: "backspace", label: "⌫", kind: "command", name: "Delete" };
const GUESS_KEY = { key: "enter", label: "Guess", kind: "submit", also: " " };

/** @param {import("../../live/protocol.js").Snapshot} state */
function triedSoFar(state) {
  const left = state.max_tries - state.misses.length;
  const tried = state.misses.map((miss) => spoken(miss.value)).join(" or ");
  const remark = left > 1 ? `Not ${tried}. ${left} tries left.` : `Not ${tried}. Last try.`;
  return isLearning(state) ? `${remark} Wrong tries are nearly free.` : remark;
}

/** @type {import("./registry.js").Mode} */
export const words = {
  wholeWords: true,
  keys: (state) => [...letterRows(state), [SHOW_ME_KEY, GUESS_KEY, DELETE_KEY]],
  press(draft, key) {
    if (key === DELETE_KEY.key) return { draft: draft.slice(0, -1) };
    if (key !== GUESS_KEY.key) return { draft: (draft + key).slice(0, LONGEST_WORD) };
    return draft ? { draft: "", move: { type: "guess", value: draft } } : { draft };
  },
  prompt(state, draft) {
    if (state.misses.length) return triedSoFar(state);
    if (state.seq) return undefined;
    return draft
      ? "Press Guess, or Enter. Leave out apostrophes."
      : "Type the word that comes next. You have three tries.";
  },
  remark(state, { turn, value }) {
    if (!turn) return triedSoFar(state);
    const theirs = turn.opponent.tries.map((attempt) => attempt.value).join(", ");
    const machine = `${state.opponent} ${turn.opponent.found && !turn.opponent.misses ? "got it first time" : `tried: ${theirs}`}.`;
    return `${turn.found ? `Yes, ${spoken(value)}!` : `It was ${spoken(turn.answer)}.`} ${machine}`;
  },
};
