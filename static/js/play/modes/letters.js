import { letterRows, SHOW_ME_KEY, SPACE_KEY } from "../keyboard.js";
import { isLearning, saysAnswer, saysWrong, sentences, spoken } from "./phrases.js";
import { gettext, ngettext } from "../../shared/words.js";

const MISSES_BEFORE_A_HINT = 6;

/** @import { Outcome } from "../../live/protocol.js" */

/** @param {string} name @param {Outcome} outcome */
function theirEffort(name, { misses, found }) {
  if (!found) return gettext("{name} never found it.", { name });
  if (!misses) return gettext("{name} got it first time.", { name });
  return ngettext("{name} took {count} guess.", "{name} took {count} guesses.", misses + 1, { name });
}

/** @param {string} letter @param {Outcome} outcome */
const ownEffort = (letter, { misses }) =>
  misses
    ? ngettext("{letter}: you took {count} guess.", "{letter}: you took {count} guesses.", misses + 1, {
        letter,
      })
    : gettext("{letter}: you got it first time.", { letter });

/** @param {string} letter @param {Outcome} outcome */
const sharedEffort = (letter, { misses }) =>
  misses
    ? ngettext(
        "{letter}: you both took {count} guess.",
        "{letter}: you both took {count} guesses.",
        misses + 1,
        { letter },
      )
    : gettext("{letter}: you both got it first time.", { letter });

/** @type {import("./registry.js").Mode} */
export const letters = {
  keys: (state) => [...letterRows(state), [SPACE_KEY, SHOW_ME_KEY]],
  press: (_draft, key) => ({ draft: "", move: { type: "guess", value: key } }),
  prompt: (state) => {
    const patience =
      state.max_tries < state.alphabet.length
        ? ngettext("You have {count} guess a letter.", "You have {count} guesses a letter.", state.max_tries)
        : gettext("Keep guessing until you get it.");
    return state.seq ? undefined : sentences(gettext("Guess the first letter of the next word."), patience);
  },
  remark(state, { turn, value }) {
    if (!turn) {
      if (state.misses.length >= MISSES_BEFORE_A_HINT)
        return sentences(saysWrong(value), gettext("Stuck? Show me gives it away."));
      return sentences(saysWrong(value), isLearning(state) && gettext("Guess again."));
    }
    const [letter, theirs] = [spoken(turn.answer), theirEffort(state.opponent, turn.opponent)];
    if (!turn.found) return sentences(saysAnswer(turn.answer), theirs);
    return turn.bits === turn.opponent.bits
      ? sharedEffort(letter, turn)
      : sentences(ownEffort(letter, turn), theirs);
  },
};
