// The text as tiles, each with its guess number underneath.

import { make } from "../shared/dom.js";

/**
 * @typedef {{
 *   turns: {answer: string, mark: string, heat: number}[], length: number,
 *   closed?: boolean, misses?: unknown[], max_tries?: number}} Text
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
      `tile ${className} ${wholeWords ? "whole-word" : ""}`,
      make("b", "", text),
      make("i", "", mark),
    );
    words[words.length - 1].append(tile);
    if (wholeWords || text === " ") words.push(make("span", "word"));
    return tile;
  };

  const done = state.turns.map((turn) => add(turn.answer, turn.mark, `heat-${turn.heat}`));
  if (lastIsNew) done[done.length - 1]?.classList.add("landed");
  const open = state.turns.length < state.length && !state.closed ? (awaiting.length ? awaiting : [""]) : [];
  const [cursor] = open.map((text, index) =>
    index ? add(text, "", "ahead") : add(text, cursorMark(state, wholeWords), "cursor"),
  );
  element.replaceChildren(...words);
  return cursor;
}

/**
 * @param {Text} state
 * @param {boolean} wholeWords
 */
function cursorMark({ misses, max_tries }, wholeWords) {
  if (!misses || max_tries === 1) return "";
  return wholeWords ? `try ${misses.length + 1}` : `${misses.length + 1}`;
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
