import { letterRows, SHOW_ME_KEY } from "../keyboard.js";
import { isLearning, saysAnswer, saysWrong, sentences, spoken } from "./phrases.js";
import { gettext, ngettext } from "../../shared/words.js";

const LONGEST_WORD = 30;
const DELETE_KEY = { key: "backspace", label: "⌫", kind: "command", name: gettext("Delete") };
// Translators: The key that sends a typed word.
const GUESS_KEY = { key: "enter", label: gettext("Guess"), kind: "submit", also: " " };

/** @param {import("../../live/protocol.js").Snapshot} state */
function triedSoFar(state) {
  const left = state.max_tries - state.misses.length;
  const [first, second] = state.misses.map((miss) => miss.value);
  return sentences(
    second
      ? gettext("Not {first} or {second}.", { first: spoken(first), second: spoken(second) })
      : saysWrong(first),
    left > 1 ? ngettext("{count} try left.", "{count} tries left.", left) : gettext("Last try."),
    isLearning(state) && gettext("Wrong tries are nearly free."),
  );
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
      ? gettext("Press Guess, or Enter. Leave out apostrophes.")
      : gettext("Type the word that comes next. You have three tries.");
  },
  remark(state, { turn, value }) {
    if (!turn) return triedSoFar(state);
    const [name, tried] = [state.opponent, turn.opponent.tries.map((each) => each.value).join(", ")];
    return sentences(
      turn.found ? gettext("Yes, {guess}!", { guess: spoken(value) }) : saysAnswer(turn.answer),
      turn.opponent.found && !turn.opponent.misses
        ? gettext("{name} got it first time.", { name })
        : gettext("{name} tried: {words}.", { name, words: tried }),
    );
  },
};
