// A room's players: names in the lobby, the race, and the podium.

import { byId, make } from "../shared/dom.js";

/** @import { Room, Standing } from "../live/protocol.js" */

const PODIUM_STEPS = 3;
const NAMES_ON_A_STEP = 5;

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
const nameOf = (room, row) =>
  make("bdi", "name", row.seat === room.you?.seat ? `${row.name} (you)` : row.name);

/** The rows that everyone is sent, and your own if it is not among them. @param {Room} room */
function withYou({ standings, you }) {
  return !you || standings.some((row) => row.seat === you.seat) ? standings : [...standings, you];
}

/** @param {Room} room */
export const hasPlayed = ({ you }) => Boolean(you && you.score !== null);

/** @param {number} bits */
export const signed = (bits) => `${bits < 0 ? "−" : "+"}${Math.abs(bits).toFixed(1)}`;

/** @param {Room} room */
export function drawLobby(room) {
  // Newest first, so that whoever has just joined sees their name.
  const rows = withYou(room).slice().reverse();
  const others = room.players - rows.length;
  byId("head-count").textContent =
    room.players === 1 && room.you ? "Just you so far" : `${room.players} in the room`;
  byId("names").replaceChildren(
    ...rows.map((row) => item(room, row, nameOf(room, row), row.host ? make("small", "", "host") : "")),
    others > 0 ? make("li", "more", `and ${others} more`) : "",
  );
}

/** @param {Room} room */
export function drawStandings(room) {
  const isOver = room.phase === "podium";
  const rows =
    room.ranks_hidden || room.ballot || room.round?.unranked
      ? []
      : withYou(room).slice(isOver ? podiumRows(room).length : 0);
  byId("standings-label").textContent = isOver || !rows.length ? "" : "Bits saved against the machine";
  document.body.classList.toggle("has-standings", rows.length > 0);
  byId("standings").replaceChildren(
    ...rows.map((row) => {
      const progress = Object.assign(make("progress", ""), { max: room.round?.length, value: row.position });
      progress.setAttribute("aria-label", `${row.name}'s progress`);
      const lead = signed(row.lead_bits);
      const figure = row.place === null ? "–" : isOver ? (row.score?.toFixed(2) ?? "–") : lead;
      const place = make("span", "place", String(row.place ?? ""));
      return item(room, row, place, nameOf(room, row), progress, make("span", "figure", figure));
    }),
  );
}

/** @param {Room} room */
export function drawPodium(room, steps = PODIUM_STEPS) {
  const entrants = room.teams.length
    ? room.teams.map((team) => ({ ...team, isMine: team.name === room.you?.team }))
    : podiumRows(room, steps).map((row) => ({
        ...row,
        figure: row.score ?? 0,
        isMine: row.seat === room.you?.seat,
      }));
  const onSteps = [...new Set(entrants.map(({ place }) => place))].filter(
    (place) => place !== null && place <= steps,
  );
  byId("winner").textContent = headline(
    room,
    entrants.filter((each) => each.place === 1),
  );
  byId("podium").replaceChildren(
    ...onSteps.map((place) => {
      const tied = entrants
        .filter((each) => each.place === place)
        .sort((one, other) => +other.isMine - +one.isMine);
      const names = tied
        .slice(0, NAMES_ON_A_STEP)
        .map(({ name, isMine }) => make("bdi", "name", isMine ? `${name} (you)` : name));
      const isLastSent = !room.teams.length && place === room.standings[room.standings.length - 1].place;
      const others = tied.length - names.length + (isLastSent ? room.more_tied : 0);
      if (others) names.push(make("bdi", "name", `and ${others} more`));
      const step = make(
        "span",
        `step step-${place}`,
        make("b", "", String(place)),
        `${tied[0].figure.toFixed(2)} bits a letter`,
      );
      const entry = make("li", tied[0].isMine ? "you" : "", make("span", "names-on-step", ...names), step);
      entry.classList.toggle("shared", names.length > 1);
      return entry;
    }),
  );
}

/**
 * @param {Room} room
 * @param {{name: string, isMine: boolean}[]} winners
 */
function headline(room, winners) {
  const { ballot, teams, ranks_hidden, standings } = room;
  const unranked = room.round?.unranked;
  if (unranked) return hasPlayed(room) ? unranked.over : "That round is over. You did not play it.";
  if (ballot?.score && ballot.opponent_score) {
    const scores = `${ballot.score.toFixed(2)} bits a letter against ${ballot.opponent_score.toFixed(2)}`;
    if (ballot.score === ballot.opponent_score) return `A dead heat with ${ballot.opponent}!`;
    return ballot.score < ballot.opponent_score
      ? `The room beats ${ballot.opponent}: ${scores}.`
      : `${ballot.opponent} beats the room: ${scores}.`;
  }
  // The winner may have been removed since.
  if (ranks_hidden || (!winners.length && standings.some((row) => row.place))) return "That round is over.";
  if (winners.length !== 1) return winners.length ? "A tie for first place!" : "Nobody played that round.";
  if (teams.length) return winners[0].isMine ? "Your team wins!" : `The ${winners[0].name} win!`;
  return winners[0].isMine ? "You win!" : `${winners[0].name} wins!`;
}

/** @param {Room} room */
const podiumRows = (room, steps = PODIUM_STEPS) =>
  room.teams.length ? [] : room.standings.filter((row) => row.place !== null && row.place <= steps);
