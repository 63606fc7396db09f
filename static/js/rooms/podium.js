// The end of a room's round: who won, and how the machine did.

import { byId, make } from "../shared/dom.js";
import { face } from "../shared/runners.js";
import { number } from "../shared/words.js";
import { hasPlayed, PODIUM_STEPS, podiumRows } from "./standings.js";

/** @import { Ballot, Room } from "../live/protocol.js" */
/** @typedef {{name: string, seat?: number, picture?: string,
 *   place: number | null, points: number | null, isMine: boolean}} Entrant */

const NAMES_ON_A_STEP = 5;

let drawn = "";

/**
 * @param {Room} room
 * @param {(entrant: Entrant) => Node} [badge]  On the projector, in place of a face.
 */
export function drawPodium(room, steps = PODIUM_STEPS, badge = undefined) {
  const entrants = badge && room.ballot?.tiles.length ? sidesOf(room.ballot) : entrantsOf(room, steps);
  const winners = entrants.filter((each) => each.place === 1);
  const [title, remark] = [headline(room, winners), verdict(room, entrants)];
  // The steps rise once, and not again whenever someone asks for a rematch.
  const scene = JSON.stringify([room.round?.number, title, remark, entrants, room.more_tied]);
  if (scene === drawn) return;
  drawn = scene;
  byId("winner").textContent = title;
  const machine = room.machine && entrants.length && !room.ballot ? [face(room.machine.face)] : [];
  byId("podium-note").replaceChildren(...machine, ...(remark ? [remark] : []));
  const places = [...new Set(entrants.map(({ place }) => place))];
  const on = (/** @type {number | null} */ place) => entrants.filter((each) => each.place === place);
  byId("podium").replaceChildren(...places.map((place) => step(room, on(place), badge)));
}

/**
 * @param {Ballot} ballot
 * @returns {Entrant[]}
 */
function sidesOf({ points, opponent, opponent_points: theirs, opponent_face }) {
  return [
    { name: "The room", picture: "you", place: points < theirs ? 2 : 1, points, isMine: false },
    { name: opponent, picture: opponent_face, place: theirs < points ? 2 : 1, points: theirs, isMine: false },
  ].sort((one, other) => one.place - other.place);
}

/**
 * @param {Room} room
 * @param {number} steps
 * @returns {Entrant[]}
 */
function entrantsOf(room, steps) {
  const teams = room.teams.filter(({ place }) => room.has_winner && place <= steps);
  return [...teams, ...podiumRows(room, steps)].map((each) => ({
    name: each.name,
    seat: "seat" in each ? each.seat : undefined,
    place: each.place,
    points: each.points,
    isMine: "seat" in each ? each.seat === room.you?.seat : each.name === room.you?.team,
  }));
}

/**
 * @param {Room} room
 * @param {Entrant[]} tied
 * @param {(entrant: Entrant) => Node} [badge]
 */
function step(room, tied, badge) {
  const [{ place, points, isMine }] = tied.sort((one, other) => +other.isMine - +one.isMine);
  const names = tied
    .slice(0, NAMES_ON_A_STEP)
    .map((each) => make("bdi", "name", each.isMine ? `${each.name} (you)` : each.name));
  const isLastSent = !room.teams.length && place === room.standings[room.standings.length - 1]?.place;
  const others = tied.length - names.length + (isLastSent ? room.more_tied : 0);
  if (others) names.push(make("bdi", "name", `and ${others} more`));
  const total = make("span", "step-points", number(points ?? 0));
  const entry = make(
    "li",
    isMine ? "you" : "",
    badge
      ? make("span", "badges", ...tied.slice(0, NAMES_ON_A_STEP).map(badge))
      : face(isMine ? "you" : "person"),
    make("span", "names-on-step", ...names),
    make("span", `step step-${place}`, make("b", "", String(place)), total, " points"),
  );
  entry.classList.toggle("shared", names.length > 1);
  return entry;
}

/** @param {Room} room */
const anyPlaced = ({ standings, teams }) => teams.length > 0 || standings.some((row) => row.place);

/**
 * @param {Room} room
 * @param {Entrant[]} winners
 */
function headline(room, winners) {
  const { ballot, teams } = room;
  const unranked = room.round?.unranked;
  if (unranked) return hasPlayed(room) ? unranked.over : "That round is over. You did not play it.";
  if (ballot?.tiles.length) {
    const [ours, theirs] = [number(ballot.points), number(ballot.opponent_points)];
    if (ours === theirs) return `A dead heat with ${ballot.opponent}, on ${ours} points!`;
    return ballot.points > ballot.opponent_points
      ? `The room beats ${ballot.opponent}: ${ours} points to ${theirs}.`
      : `${ballot.opponent} beats the room: ${theirs} points to ${ours}.`;
  }
  if (room.ranks_hidden) return "That round is over.";
  if (!room.has_winner) return anyPlaced(room) ? "No winner this time." : "Nobody played that round.";
  // The winner may have been removed since.
  if (winners.length !== 1) return winners.length ? "A tie for first place!" : "That round is over.";
  if (teams.length && winners[0].isMine) return "Your team wins!";
  // In a league's final a team has its class's name, which is no plural.
  if (teams.length && room.round?.format !== "final") return `The ${winners[0].name} win!`;
  return winners[0].isMine ? "You win!" : `${winners[0].name} wins!`;
}

/**
 * @param {Room} room
 * @param {Entrant[]} entrants  Best first.
 */
function verdict(room, entrants) {
  const { machine, you } = room;
  if (!entrants.length) return !room.has_winner && anyPlaced(room) ? "It takes a right guess to win." : "";
  if (!machine || machine.points === null) return "";
  const remarks = [`${machine.name} scored ${number(machine.points)}.`];
  if (you && you.lead_points !== null) remarks.push(againstMachine(you.lead_points));
  const isClose = (/** @type {Entrant} */ one) =>
    entrants.some((other) => other.place !== one.place && other.points === one.points);
  if (entrants.some(isClose)) remarks.push("Less than a point decided a place.");
  if (room.standings.some((row) => row.place && row.position < (room.round?.length ?? 0)))
    remarks.push("Text not reached earns a weak machine’s points at most.");
  return remarks.join(" ");
}

/** @param {number} lead */
function againstMachine(lead) {
  if (lead === 0) return "So did you!";
  return lead > 0 ? `You beat it by ${number(lead)}!` : `It beat you by ${number(-lead)}.`;
}
