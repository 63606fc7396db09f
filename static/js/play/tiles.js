// The text as tiles, with the guess number under each that took more than one, and its worth under the open one.

import { make } from "../shared/dom.js";
import { gettext, number, pageLanguage } from "../shared/words.js";

const FIRST_GUESS_MARK = "·";

/**
 * @typedef {{
 *   turns: {answer: string, mark: string, heat: number}[], length: number,
 *   closed?: boolean, worth?: number | null}} Text
 */

/**
 * Draws the finished turns, then the keys awaiting a verdict or else the cursor. Returns the tile being played.
 * @param {HTMLElement} element
 * @param {Text} state
 * @param {string[]} awaiting
 * @param {boolean} lastIsNew
 * @param {boolean} wholeWords
 */
export function drawTiles(element, state, awaiting = [], lastIsNew = false, wholeWords = false) {
  const words = [make("span", "word")];
  /**
   * @param {string} text
   * @param {string} mark
   * @param {string} className
   */
  const add = (text, mark, className) => {
    const tile = make(
      "span",
      ["tile", className, wholeWords ? "whole-word" : text === " " ? "gap" : ""].join(" "),
      make("b", "", text),
      Object.assign(make("i", "", mark === FIRST_GUESS_MARK ? "" : mark), { lang: pageLanguage }),
    );
    words[words.length - 1].append(tile);
    if (wholeWords || text === " ") words.push(make("span", "word"));
    return tile;
  };

  const done = state.turns.map((turn) => add(turn.answer, gettext(turn.mark), `heat-${turn.heat}`));
  if (lastIsNew) done[done.length - 1]?.classList.add("landed");
  const open = state.turns.length < state.length && !state.closed ? (awaiting.length ? awaiting : [""]) : [];
  const worth = typeof state.worth === "number" ? number(state.worth) : "";
  const [cursor] = open.map((text, index) => (index ? add(text, "", "ahead") : add(text, worth, "cursor")));
  element.replaceChildren(...words);
  return cursor;
}

/**
 * @param {import("../live/protocol.js").Ballot} ballot
 * @param {number} length
 * @returns {Text}
 */
export const ballotText = (ballot, length) => ({
  turns: ballot.tiles.map(([answer, mark, heat]) => ({ answer, mark, heat })),
  length,
});
