// When the machine speaks, and which of its lines it says.

import { gettext } from "../shared/words.js";

/** @import { Occasion, Outcome, Snapshot } from "../live/protocol.js" */

const TURNS_A_LINE_STAYS = 2;
const QUIET_TURNS_BEFORE_A_REMARK = 7;
const QUIET_TURNS_BEFORE_A_NEW_LEAD = 3;

/** @param {Outcome} outcome */
export const isFirstGuess = ({ found, misses }) => found && !misses;

/**
 * What the machine is saying now. It follows from the turns alone, so a reload changes nothing.
 * @param {Snapshot} state
 */
export function machineLine(state) {
  const voice = state.opponent_voice;
  if (!voice) return "";
  const spoken = occasions(state);
  const { occasion, reached } = spoken[spoken.length - 1];
  if (state.turns.length - reached >= (reached ? TURNS_A_LINE_STAYS : 1)) return "";
  // Each round starts at its own line, and says them all before any comes again.
  const count =
    parseInt(state.attempt.slice(0, 4), 16) + spoken.filter((each) => each.occasion === occasion).length;
  return gettext(voice[occasion][count % voice[occasion].length]);
}

/** @param {Snapshot} state */
function occasions({ turns, length }) {
  /** @type {{occasion: Occasion, reached: number}[]} */
  const spoken = [{ occasion: "start", reached: 0 }];
  let [itsLead, lastLeader] = [0, 0];
  turns.forEach((turn, position) => {
    const reached = position + 1;
    const quiet = reached - spoken[spoken.length - 1].reached;
    itsLead += turn.opponent.points - turn.points;
    const isNewLead = itsLead !== 0 && Math.sign(itsLead) !== lastLeader;
    if (isNewLead) lastLeader = Math.sign(itsLead);
    if (reached === length)
      spoken.push({ occasion: itsLead > 0 ? "won" : itsLead < 0 ? "lost" : "tied", reached });
    else if (isNewLead && quiet >= QUIET_TURNS_BEFORE_A_NEW_LEAD)
      spoken.push({ occasion: itsLead > 0 ? "leads" : "trails", reached });
    else if (isFirstGuess(turn) !== isFirstGuess(turn.opponent) && quiet >= QUIET_TURNS_BEFORE_A_REMARK)
      spoken.push({ occasion: isFirstGuess(turn) ? "wrong" : "right", reached });
  });
  return spoken;
}
