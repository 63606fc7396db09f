// Wording that the modes share.

import { gettext } from "../../shared/words.js";

/** The capital of ß would be two other letters. @param {string} text */
export const capitals = (text) => text.replace(/[^ß]+/g, (run) => run.toUpperCase());

/** Sets the text's own words apart, so that `say` can mark their language. @param {string} words */
export const ofTheText = (words) => `\u2068${words}\u2069`;

/** A word, or the name of a key, in quotes, so that no language need decline it. @param {string} answer */
export function spoken(answer) {
  const key = capitals(answer === " " ? gettext("space") : answer);
  return gettext("“{guess}”", { guess: answer.length > 1 ? ofTheText(answer) : key });
}

/** @param {string} guess */
export const saysWrong = (guess) =>
  guess === " " ? gettext("Not a space.") : gettext("Not {guess}.", { guess: spoken(guess) });

/** @param {string} answer */
export const saysAnswer = (answer) =>
  answer === " " ? gettext("It was a space.") : gettext("It was {answer}.", { answer: spoken(answer) });

/** @param {string} letter */
export const saysForeign = (letter) =>
  gettext("{letter} is not in this text’s alphabet. Switch your keyboard, or use the keys here.", {
    letter: spoken(letter),
  });

/** @param {(string | false)[]} said  Whole sentences, or false for one left unsaid. */
export const sentences = (...said) => said.filter(Boolean).join(" ");

/** A mode explains itself for this many turns. @param {import("../../live/protocol.js").Snapshot} state */
export const isLearning = (state) => state.turns.length < 3;
