// The rematch button in a room for friends: it starts the round for the host, and asks for one for the rest.

import { byId } from "../shared/dom.js";
import { gettext } from "../shared/words.js";

/** @import { Room } from "../live/protocol.js" */

/**
 * @param {Room} room
 * @param {boolean} hasControls
 */
export function drawRematch(room, hasControls) {
  const isWaiting = !hasControls && Boolean(room.you?.wants_rematch);
  byId("rematch").toggleAttribute("disabled", isWaiting);
  byId("rematch").textContent = hasControls
    ? gettext("Rematch")
    : isWaiting
      ? gettext("You asked ✓")
      : gettext("Ask for a rematch");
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
  if (isWaiting) return gettext("It starts when the host agrees, or most of you have asked.");
  if (want_rematch > 1)
    return gettext("{askers} of {players} want a rematch!", { askers: want_rematch, players });
  const asker = standings.find((row) => row.wants_rematch && row.seat !== you?.seat);
  if (asker) return gettext("{name} wants a rematch!", { name: asker.name });
  return want_rematch && !you?.wants_rematch
    ? gettext("Someone wants a rematch!")
    : gettext("The same game, on a new passage.");
}
