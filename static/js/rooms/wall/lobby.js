// The names of those who have joined.

import { byId, make } from "../../shared/dom.js";
import { badgeOf } from "./badges.js";
import { keepItems } from "./keeping.js";
import { gettext } from "../../shared/words.js";
import { headCount } from "../wording.js";

/** @import { Overview, Room } from "../../live/protocol.js" */

const NAMES_A_SIZE = 10;
const [FEWEST_ROWS, MOST_ROWS] = [3, 6];

/** @param {Room & Overview} room */
export function drawArrivals(room) {
  byId("head-count").textContent = room.players ? headCount(room) : gettext("Who will be first?");
  const rows = Math.min(MOST_ROWS, FEWEST_ROWS + Math.floor(room.players / NAMES_A_SIZE));
  byId("names").style.setProperty("--rows", String(rows));
  // Newest first, so that whoever has just joined sees their name.
  const arrivals = room.standings.map((row) => ({ ...row, key: `${row.seat} ${row.name}` })).reverse();
  keepItems(byId("names"), arrivals, (row) => make("li", "", badgeOf(room, row), make("bdi", "", row.name)));
}
