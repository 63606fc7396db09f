import { letterRows, SPACE_KEY } from "../keyboard.js";
import { letters } from "./letters.js";
import { isLearning, spoken } from "./phrases.js";

/** @type {import("./registry.js").Mode} */
export const betty = {
  // No Show me: a guess is never worse.
  keys: (state) => [...letterRows(state), [SPACE_KEY]],
  press: letters.press,
  prompt: (state) =>
    state.seq ? undefined : "You get one guess at each letter, then the answer. What comes next?",
  remark(state, { turn, value }) {
    if (!turn) return "";
    const { found, tries } = turn.opponent;
    if (turn.found) {
      const theirs = found
        ? `${state.opponent} got it too.`
        : `${state.opponent} said ${spoken(tries[0].value)}!`;
      return `Yes, ${spoken(value)}. ${theirs}`;
    }
    const advice = isLearning(state)
      ? "Now guess the one after it."
      : `${state.opponent} ${found ? "got it" : "missed too"}.`;
    return `It was ${spoken(turn.answer)}, not ${spoken(value)}. ${advice}`;
  },
};
