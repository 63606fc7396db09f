import { letterRows, SPACE_KEY } from "../keyboard.js";
import { letters } from "./letters.js";
import { isLearning, sentences, spoken } from "./phrases.js";
import { gettext } from "../../shared/words.js";

/** @type {import("./registry.js").Mode} */
export const betty = {
  // No Show me: a guess is never worse.
  keys: (state) => [...letterRows(state), [SPACE_KEY]],
  press: letters.press,
  prompt: (state) =>
    state.seq ? undefined : gettext("You get one guess at each letter, then the answer. What comes next?"),
  remark(state, { turn, value }) {
    if (!turn) return "";
    const { found, tries } = turn.opponent;
    const [name, guess] = [state.opponent, spoken(value)];
    if (turn.found) {
      const theirs = found
        ? gettext("{name} got it too.", { name })
        : gettext("{name} said {guess}!", { name, guess: spoken(tries[0].value) });
      return sentences(gettext("Yes, {guess}.", { guess }), theirs);
    }
    const theirs = found ? gettext("{name} got it.", { name }) : gettext("{name} missed too.", { name });
    return sentences(
      gettext("It was {answer}, not {guess}.", { answer: spoken(turn.answer), guess }),
      isLearning(state) ? gettext("Now guess the one after it.") : theirs,
    );
  },
};
