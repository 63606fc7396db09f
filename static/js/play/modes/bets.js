// Bets: how sure you are is a stake that stays selected, so that one tap on a letter places a bet.

import { letterRows, SHOW_ME_KEY, SPACE_KEY } from "../keyboard.js";
import { spoken } from "./phrases.js";

/** @import { Snapshot } from "../../live/protocol.js" */

const FEELINGS = ["A long shot", "Maybe", "Likely", "Sure", "Certain"];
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
        name: `${percent}% sure: ${right} if right, ${wrong} if wrong`,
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
    const [worth, loss] = [signed(worthAt(state, percent)), lossAt(percent)];
    if (!state.seq && choice.attempt !== state.attempt) {
      const how = matchMedia("(pointer: coarse)").matches ? "The top row says" : "Keys 1 to 5 say";
      return `Bet on the next letter. ${how} how sure you are. At ${percent}%, right pays ${worth} and wrong takes ${loss} off.`;
    }
    const feeling = `${FEELINGS[state.confidences.indexOf(percent)]}: ${percent}%.`;
    return betsLeft(state) > 1
      ? `${feeling} Right pays ${worth}. Wrong takes ${loss} off.`
      : `${feeling} Right pays ${worth}. Wrong takes ${loss} off, and more to show you the letter.`;
  },
  remark(state, { turn, value, confidence, right }) {
    const percent = confidence ?? 0;
    const fall = !right && stake(state) < percent ? ` You are back to ${stake(state)}% sure.` : "";
    if (!turn) {
      const left = betsLeft(state) > 1 ? `${betsLeft(state)} bets left.` : "Last bet.";
      return `Not ${spoken(value)}: ${lossAt(percent)} points off. ${left}${fall}`;
    }
    const [first] = turn.opponent.tries;
    const mine = right
      ? `Yes, ${spoken(turn.answer)} at ${percent}%: ${signed(turn.points)}.`
      : `It was ${spoken(turn.answer)}: ${signed(turn.points)}.`;
    const theirs = `${state.opponent} bet ${first.confidence}% on ${spoken(first.value)}`;
    return `${mine}${fall} ${theirs}, and ended with ${signed(turn.opponent.points)}.`;
  },
};
