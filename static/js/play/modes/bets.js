import { letterRows, SHOW_ME_KEY, SPACE_KEY } from "../keyboard.js";
import { isLearning, spoken, spokenFirst } from "./phrases.js";

const FEELINGS = ["long shot", "maybe", "likely", "sure", "certain"];

/** @param {number} percent */
const bitsFor = (percent) => (-Math.log2(percent / 100)).toFixed(percent > 90 ? 2 : 1);

/** @type {import("./registry.js").Mode} */
export const bets = {
  keys: (state) => [
    state.confidences.map((percent, index) => ({
      key: String(index + 1),
      label: `${percent}%`,
      note: FEELINGS[index],
      kind: "confidence",
    })),
    ...letterRows(state),
    [SPACE_KEY, SHOW_ME_KEY],
  ],
  press(draft, key, state) {
    const confidence = state.confidences[Number(key) - 1];
    if (!confidence) return { draft: key };
    return draft ? { draft: "", move: { type: "guess", value: draft, confidence } } : { draft };
  },
  prompt(state, draft) {
    if (!draft)
      return state.seq ? undefined : "Pick the letter that you think comes next. Then say how sure you are.";
    if (!isLearning(state)) return `${spokenFirst(draft)}: how sure?`;
    const keys = matchMedia("(pointer: coarse)").matches ? "" : " (Keys 1 to 5.)";
    return `${spokenFirst(draft)}: how sure?${keys} 85% costs ${bitsFor(85)} bits if right and ${bitsFor(15)} if wrong.`;
  },
  remark(state, { turn, value, confidence }) {
    if (!turn) {
      const left = state.max_tries - state.misses.length;
      const cost = bitsFor(100 - (confidence ?? 0));
      return `Not ${spoken(value)}: that cost ${cost} bits. ${left > 1 ? `${left} bets left.` : "Last bet."}`;
    }
    const [first] = turn.opponent.tries;
    const theirs = `${state.opponent} bet ${first.confidence}% on ${spoken(first.value)} and paid ${turn.opponent.bits.toFixed(1)}.`;
    return `${turn.found ? "Yes," : "It was"} ${spoken(turn.answer)}: ${turn.bits.toFixed(1)} bits. ${theirs}`;
  },
};
