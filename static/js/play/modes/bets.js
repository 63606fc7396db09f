// Bets: how sure you are is a stake that stays selected, so that one tap on a letter places a bet.

import { letterRows, SHOW_ME_KEY, SPACE_KEY } from "../keyboard.js";
import { sentences, spoken } from "./phrases.js";
import { gettext, ngettext } from "../../shared/words.js";

/** @import { Snapshot } from "../../live/protocol.js" */

// Translators: How sure a bet is, from 15 to 98 per cent.
const FEELINGS = [
  gettext("A long shot"),
  gettext("Maybe"),
  gettext("Likely"),
  gettext("Sure"),
  gettext("Certain"),
];
const USUAL_PERCENT = 60;
const POINTS_A_BIT = 10;

let choice = { attempt: "", percent: USUAL_PERCENT, missesBefore: 0 };

/** @param {Snapshot} state */
const missesSoFar = (state) => state.turns.reduce((sum, turn) => sum + turn.misses, state.misses.length);

/**
 * A miss brings a high stake down, or the next quick tap would lose as much again. It never rises by itself.
 * @param {Snapshot} state
 */
function stake(state) {
  if (choice.attempt !== state.attempt) return USUAL_PERCENT;
  return missesSoFar(state) > choice.missesBefore ? Math.min(choice.percent, USUAL_PERCENT) : choice.percent;
}

/** @param {Snapshot} state @param {number} percent */
const worthAt = (state, percent) => state.worths?.[state.confidences.indexOf(percent)] ?? 0;

/** What a miss takes off the open letter's worth. @param {number} percent */
const lossAt = (percent) => Math.round(-POINTS_A_BIT * Math.log2(1 - percent / 100));

/** @param {number} points */
const signed = (points) => (points < 0 ? `−${-points}` : `+${points}`);

/** @param {Snapshot} state */
const betsLeft = (state) => state.max_tries - state.misses.length;

/** @type {import("./registry.js").Mode} */
export const bets = {
  keys: (state) => [
    state.confidences.map((percent, index) => {
      const [right, wrong] = [worthAt(state, percent), -lossAt(percent)].map(signed);
      return {
        key: String(index + 1),
        label: `${percent}%`,
        note: `${right} ${wrong}`,
        name: gettext("{percent}% sure: {right} if right, {wrong} if wrong", { percent, right, wrong }),
        kind: "stake",
        selected: percent === stake(state),
      };
    }),
    ...letterRows(state),
    [SPACE_KEY, SHOW_ME_KEY],
  ],
  worth: (state) => worthAt(state, stake(state)),
  press(_draft, key, state) {
    const percent = state.confidences[Number(key) - 1];
    if (!percent) return { draft: "", move: { type: "guess", value: key, confidence: stake(state) } };
    choice = { attempt: state.attempt, percent, missesBefore: missesSoFar(state) };
    return { draft: "" };
  },
  prompt(state) {
    const percent = stake(state);
    const figures = { percent, worth: signed(worthAt(state, percent)), loss: lossAt(percent) };
    if (!state.seq && choice.attempt !== state.attempt) {
      return sentences(
        gettext("Bet on the next letter."),
        matchMedia("(pointer: coarse)").matches
          ? gettext("The top row says how sure you are.")
          : gettext("Keys 1 to 5 say how sure you are."),
        gettext("At {percent}%, right pays {worth} and wrong takes {loss} off.", figures),
      );
    }
    return sentences(
      `${FEELINGS[state.confidences.indexOf(percent)]}: ${percent}%.`,
      betsLeft(state) > 1
        ? gettext("Right pays {worth}. Wrong takes {loss} off.", figures)
        : gettext("Right pays {worth}. Wrong takes {loss} off, and more to show you the letter.", figures),
    );
  },
  remark(state, { turn, value, confidence, right }) {
    const percent = confidence ?? 0;
    const fall =
      !right &&
      stake(state) < percent &&
      gettext("You are back to {percent}% sure.", { percent: stake(state) });
    if (!turn) {
      return sentences(
        ngettext("Not {guess}: {count} point off.", "Not {guess}: {count} points off.", lossAt(percent), {
          guess: spoken(value),
        }),
        betsLeft(state) > 1
          ? ngettext("{count} bet left.", "{count} bets left.", betsLeft(state))
          : gettext("Last bet."),
        fall,
      );
    }
    const [first] = turn.opponent.tries;
    const mine = { answer: spoken(turn.answer), percent, points: signed(turn.points) };
    return sentences(
      right
        ? gettext("Yes, {answer} at {percent}%: {points}.", mine)
        : gettext("It was {answer}: {points}.", mine),
      fall,
      gettext("{name} bet {percent}% on {guess}, and ended with {points}.", {
        name: state.opponent,
        percent: first.confidence ?? 0,
        guess: spoken(first.value),
        points: signed(turn.opponent.points),
      }),
    );
  },
};
