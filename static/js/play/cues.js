// Positions that come with their own text: a trial of Shannon's curve, or a dash in a reduced text.

import { byId, make } from "../shared/dom.js";
import { capitals, spoken } from "./modes/phrases.js";

/** @import { Cue, Snapshot, Verdict } from "../live/protocol.js" */

const SYMBOLS_RECALLED = 8;

/** @param {string} text */
const withVisibleEnds = (text) => text.replace(/^ | $/g, "␣");

/**
 * Draws over the tiles, and returns the tile being played.
 * @param {Snapshot} state
 * @param {Cue} cue
 * @param {string} awaiting
 */
export function drawCue(state, { before, after }, awaiting = "") {
  const tries = state.max_tries > 1 ? String(state.misses.length + 1) : "";
  const cursor = make("span", "tile cursor", make("b", "", awaiting), make("i", "", tries));
  const text = make(
    "p",
    "cue",
    withVisibleEnds(before),
    cursor,
    make("span", "sequel", after.replaceAll(" ", "␣")),
  );
  const amount = before
    ? `${before.length} letters from a random place`
    : "A random place, and no clue at all";
  if (!state.lead_in) byId("lead-in").textContent = `${amount}. What comes next?`;
  byId("tiles").replaceChildren(text);
  byId("text-so-far").textContent = `${before} (blank) ${after}`;
  byId("passage").scrollTop = byId("passage").scrollHeight;
  return cursor;
}

/** @param {Snapshot} state */
export const cuePrompt = ({ lead_in }) =>
  lead_in
    ? "The other half guessed each dash. Can you? One guess each."
    : "Guess until you get it. It may be a space, or the middle of a word.";

/**
 * The next cue is on the screen by now, so this says how the last one ended.
 * @param {Cue} cue
 * @param {Verdict} verdict
 */
export function cueRemark({ before }, { turn, value }) {
  if (!turn) return `Not ${spoken(value)}.`;
  const recalled = capitals(before.slice(-SYMBOLS_RECALLED) + turn.answer).replaceAll(" ", "␣");
  const ending = before.length > SYMBOLS_RECALLED ? `…${recalled}` : recalled;
  if (!turn.found) return `It was ${spoken(turn.answer)}: ${ending}`;
  return turn.misses ? `Yes, in ${turn.misses + 1} guesses: ${ending}` : `Yes, first time: ${ending}`;
}

/** For a screen reader, which does not notice the passage change. @param {Cue} cue */
export const announceCue = ({ before }) =>
  byId("commentary").append(
    make(
      "span",
      "unseen",
      `. ${before ? `The next follows: ${before.replace(/ $/, ", space")}` : "The next has no clue."}`,
    ),
  );
