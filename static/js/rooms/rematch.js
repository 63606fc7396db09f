// The rematch button in a room for friends: it starts the round for the host, and asks for one for the rest.

import { byId } from "../shared/dom.js";

/** @import { Room } from "../live/protocol.js" */

/**
 * @param {Room} room
 * @param {boolean} hasControls
 */
export function drawRematch(room, hasControls) {
  const isWaiting = !hasControls && Boolean(room.you?.wants_rematch);
  byId("rematch").toggleAttribute("disabled", isWaiting);
  byId("rematch").textContent = hasControls ? "Rematch" : isWaiting ? "You asked ✓" : "Ask for a rematch";
  const [note, words] = [byId("rematch-note"), noteOn(room, isWaiting)];
  // Setting the same words again would have a screen reader repeat them.
  if (note.textContent !== words) note.textContent = words;
  note.classList.toggle("wanted", room.want_rematch > 0 && !isWaiting);
}

/**
 * @param {Room} room
 * @param {boolean} isWaiting
 */
function noteOn({ want_rematch, players, standings, you }, isWaiting) {
  if (isWaiting) return "It starts when the host agrees, or most of you have asked.";
  if (want_rematch > 1) return `${want_rematch} of ${players} want a rematch!`;
  const asker = standings.find((row) => row.wants_rematch && row.seat !== you?.seat);
  if (asker) return `${asker.name} wants a rematch!`;
  return want_rematch && !you?.wants_rematch
    ? "Someone wants a rematch!"
    : "The same game, on a new passage.";
}
