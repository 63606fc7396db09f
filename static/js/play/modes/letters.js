import { letterRows, SHOW_ME_KEY, SPACE_KEY } from "../keyboard.js";
import { isLearning, spoken, spokenFirst } from "./phrases.js";

const MISSES_BEFORE_A_HINT = 6;

/** @param {import("../../live/protocol.js").Outcome} outcome */
function effort({ misses, found }) {
  if (!found) return "never found it";
  return misses ? `took ${misses + 1} guesses` : "got it first time";
}

/** @type {import("./registry.js").Mode} */
export const letters = {
  keys: (state) => [...letterRows(state), [SPACE_KEY, SHOW_ME_KEY]],
  press: (_draft, key) => ({ draft: "", move: { type: "guess", value: key } }),
  prompt: (state) => {
    const patience =
      state.max_tries < state.alphabet.length
        ? `You have ${state.max_tries} guesses a letter.`
        : "Keep guessing until you get it.";
    return state.seq ? undefined : `Guess the first letter of the next word. ${patience}`;
  },
  remark(state, { turn, value }) {
    if (!turn) {
      const miss = `Not ${spoken(value)}.`;
      if (state.misses.length >= MISSES_BEFORE_A_HINT) return `${miss} Stuck? Show me gives it away.`;
      return isLearning(state) ? `${miss} Guess again.` : miss;
    }
    const theirs = `${state.opponent} ${effort(turn.opponent)}`;
    if (!turn.found) return `It was ${spoken(turn.answer)}. ${theirs}.`;
    if (turn.bits === turn.opponent.bits) return `${spokenFirst(turn.answer)}: you both ${effort(turn)}.`;
    const stop = turn.bits < turn.opponent.bits ? "!" : ".";
    return `${spokenFirst(turn.answer)}: you ${effort(turn)}; ${theirs}${stop}`;
  },
};
