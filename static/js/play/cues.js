// Positions that come with their own text: a trial of Shannon's curve, or a dash in a reduced text.

import { byId, make } from "../shared/dom.js";
import { SPACE_KEY } from "./keyboard.js";
import { capitals, ofTheText, saysWrong, sentences, spoken } from "./modes/phrases.js";
import { gettext, ngettext, pageLanguage } from "../shared/words.js";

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
    ? ngettext("{count} letter from a random place.", "{count} letters from a random place.", before.length)
    : gettext("A random place, and no clue at all.");
  if (!state.lead_in)
    Object.assign(byId("lead-in"), {
      textContent: sentences(amount, gettext("What comes next?")),
      lang: pageLanguage,
    });
  byId("tiles").replaceChildren(text);
  byId("text-so-far").textContent = gettext("{before} (blank) {after}", { before, after });
  byId("passage").scrollTop = byId("passage").scrollHeight;
  return cursor;
}

/** @param {Snapshot} state */
export const cuePrompt = ({ lead_in }) =>
  lead_in
    ? gettext("The other half guessed each dash. Can you? One guess each.")
    : gettext("Guess until you get it. It may be a space, or the middle of a word.");

/**
 * The next cue is on the screen by now, so this says how the last one ended.
 * @param {Cue} cue
 * @param {Verdict} verdict
 */
export function cueRemark({ before }, { turn, value }) {
  if (!turn) return saysWrong(value);
  const recalled = capitals(before.slice(-SYMBOLS_RECALLED) + turn.answer).replaceAll(" ", "␣");
  const ending = ofTheText(before.length > SYMBOLS_RECALLED ? `…${recalled}` : recalled);
  if (!turn.found) return gettext("It was {answer}: {ending}", { answer: spoken(turn.answer), ending });
  return turn.misses
    ? ngettext("Yes, in {count} guess: {ending}", "Yes, in {count} guesses: {ending}", turn.misses + 1, {
        ending,
      })
    : gettext("Yes, first time: {ending}", { ending });
}

/** For a screen reader, which does not notice the passage change. @param {Cue} cue */
export function announceCue({ before }) {
  const text = before.replace(/ $/, `, ${SPACE_KEY.label}`);
  const next = before ? gettext("The next follows: {text}", { text }) : gettext("The next has no clue.");
  byId("commentary").append(make("span", "unseen", `. ${next}`));
}
