// What several of a room's pages say. Its news is the same for every reader, so the game's own names come in English.

import { gettext } from "../shared/words.js";

/** @import { Room } from "../live/protocol.js" */

/**
 * A league's teams have names of their own, and only they have one before the first round.
 * @param {Room} room
 * @param {string} name
 */
export const teamName = ({ round }, name) => (round && round.format !== "final" ? gettext(name) : name);

/**
 * @param {string} name
 * @param {boolean} isMine
 */
export const playerName = (name, isMine) => (isMine ? gettext("{name} (you)", { name }) : name);

/** @param {Room} room */
export const howManyFinished = ({ finished, players }) =>
  gettext("{finished} of {players} have finished", { finished, players });

/** @param {Room} room */
export const headCount = ({ players }) => gettext("{players} in the room", { players });

/** @param {number} others */
export const andMore = (others) => gettext("and {others} more", { others });
