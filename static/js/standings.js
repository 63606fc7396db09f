// A room's players: names in the lobby, the race, and the podium.

import { byId, make } from "./dom.js";

/** @import { Room, Standing } from "./protocol.js" */

const PODIUM_STEPS = 3;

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
const nameOf = (room, row) => make("bdi", "name", row.seat === room.you?.seat ? `${row.name} (you)` : row.name);

/** The rows that everyone is sent, and your own if it is not among them. @param {Room} room */
function withYou({ standings, you }) {
  return !you || standings.some((row) => row.seat === you.seat) ? standings : [...standings, you];
}

/** @param {Room} room */
export function drawLobby(room) {
  const rows = withYou(room);
  const others = room.players - rows.length;
  byId("head-count").textContent = room.players === 1 ? "Just you so far" : `${room.players} players`;
  byId("names").replaceChildren(
    ...rows.map((row) => item(room, row, nameOf(room, row), row.host ? make("small", "", "host") : "")),
    others > 0 ? make("li", "more", `and ${others} more`) : "",
  );
}

/** @param {Room} room */
export function drawStandings(room) {
  const isOver = room.phase === "podium";
  const rows = withYou(room).slice(isOver ? podiumRows(room).length : 0);
  byId("standings-label").textContent = isOver ? "" : "Bits saved against the machine";
  byId("waiting").textContent = `${room.finished} of ${room.players} have finished`;
  byId("standings").replaceChildren(
    ...rows.map((row) => {
      const progress = Object.assign(make("progress", ""), { max: room.round?.length, value: row.position });
      progress.setAttribute("aria-label", `${row.name}'s progress`);
      const lead = `${row.lead_bits < 0 ? "−" : "+"}${Math.abs(row.lead_bits).toFixed(1)}`;
      const figure = row.place === null ? "–" : isOver ? (row.score?.toFixed(2) ?? "–") : lead;
      const place = make("span", "place", String(row.place ?? ""));
      return item(room, row, place, nameOf(room, row), progress, make("span", "figure", figure));
    }),
  );
}

/** @param {Room} room */
export function drawPodium(room) {
  const rows = podiumRows(room);
  const winners = room.standings.filter((row) => row.place === 1);
  byId("winner").textContent =
    winners.length > 1 ? `A tie for first place!`
    : room.you?.place === 1 ? "You win!"
    : winners.length ? `${winners[0].name} wins!`
    : "Nobody played that round.";
  byId("podium").replaceChildren(
    ...rows.map((row) => {
      const step = make("span", `step step-${row.place}`, make("b", "", String(row.place)), `${row.score?.toFixed(2)} bits`);
      return item(room, row, nameOf(room, row), step);
    }),
  );
}

/** @param {Room} room */
const podiumRows = (room) => room.standings.filter((row) => row.place !== null).slice(0, PODIUM_STEPS);
