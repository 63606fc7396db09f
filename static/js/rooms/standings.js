// A room's players: names in the lobby, and the race.

import { byId, make } from "../shared/dom.js";
import { face, signed } from "../shared/runners.js";
import { gettext, number } from "../shared/words.js";
import { andMore, headCount, playerName } from "./wording.js";

/** @import { Room, Standing } from "../live/protocol.js" */

export const PODIUM_STEPS = 3;
const LEADERS_ON_A_PHONE = 2;

/**
 * @param {Room} room
 * @param {Standing} row
 * @param {(Node | string)[]} children
 */
const item = (room, row, ...children) => make("li", row.seat === room.you?.seat ? "you" : "", ...children);

/**
 * @param {Room} room
 * @param {Standing} row
 */
const nameOf = (room, row) => make("bdi", "name", playerName(row.name, row.seat === room.you?.seat));

/** The rows that everyone is sent, and your own if it is not among them. @param {Room} room */
function withYou({ standings, you }) {
  return !you || standings.some((row) => row.seat === you.seat) ? standings : [...standings, you];
}

/** @param {Room} room */
export const hasPlayed = ({ you }) => Boolean(you && you.score !== null);

/**
 * @param {Room} room
 * @param {Standing} row
 */
const faceOf = (room, row) => face(row.seat === room.you?.seat ? "you" : "person");

/** @param {Room} room */
const leadLabel = ({ machine }) =>
  machine ? gettext("Points ahead of {machine}", { machine: gettext(machine.name) }) : "";

/** Those whom the podium shows by name. @param {Room} room */
export const podiumRows = (room, steps = PODIUM_STEPS) =>
  room.teams.length || !room.has_winner
    ? []
    : room.standings.filter((row) => row.place !== null && row.place <= steps);

/** @param {Room} room */
export function drawLobby(room) {
  // Newest first, so that whoever has just joined sees their name.
  const rows = withYou(room).slice().reverse();
  const others = room.players - rows.length;
  byId("head-count").textContent =
    room.players === 1 && room.you ? gettext("Just you so far") : headCount(room);
  byId("names").replaceChildren(
    ...rows.map((row) =>
      item(
        room,
        row,
        faceOf(room, row),
        nameOf(room, row),
        row.host ? make("small", "", gettext("host")) : "",
      ),
    ),
    others > 0 ? make("li", "more", andMore(others)) : "",
  );
}

/** @param {Room} room */
export function drawStandings(room) {
  const isOver = room.phase === "podium";
  const rows =
    room.ranks_hidden || room.ballot || room.round?.unranked
      ? []
      : withYou(room).slice(isOver ? podiumRows(room).length : 0);
  byId("standings-label").textContent = !rows.length ? "" : isOver ? gettext("Points") : leadLabel(room);
  document.body.classList.toggle("has-standings", rows.length > 0);
  const lanes = rows.map((row) => lane(room, row, isOver));
  for (const each of lanes.slice(0, LEADERS_ON_A_PHONE)) each.classList.add("leading");
  if (room.machine && rows.length && !isOver) {
    const { face: picture, name } = room.machine;
    const parts = [
      make("span", "place"),
      face(picture),
      make("span", "name", gettext(name)),
      make("span", "figure", "0"),
    ];
    const ahead = rows.filter((row) => (row.lead_points ?? -1) >= 0).length;
    lanes.splice(ahead, 0, make("li", "machine", ...parts));
  }
  byId("standings").replaceChildren(...lanes);
}

/**
 * @param {Room} room
 * @param {Standing} row
 * @param {boolean} isOver
 */
function lane(room, row, isOver) {
  const progress = Object.assign(make("progress", ""), { max: room.round?.length, value: row.position });
  progress.setAttribute("aria-label", gettext("{name}'s progress", { name: row.name }));
  const place = make("span", "place", String(row.place ?? ""));
  const shown = row.points === null ? "–" : isOver ? number(row.points) : signed(row.lead_points ?? 0);
  const figure = make("span", "figure", shown);
  figure.classList.toggle("ahead", !isOver && (row.lead_points ?? 0) > 0);
  return item(room, row, place, faceOf(room, row), nameOf(room, row), progress, figure);
}
