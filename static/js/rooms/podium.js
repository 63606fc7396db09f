// The end of a room's round: who won, and how the machine did.

import { byId, make } from "../shared/dom.js";
import { face } from "../shared/runners.js";
import { hasPlayed, PODIUM_STEPS, podiumRows } from "./standings.js";
import { gettext, ngettext, number } from "../shared/words.js";
import { andMore, playerName, teamName } from "./wording.js";

/** @import { Ballot, Room } from "../live/protocol.js" */
/** @typedef {{name: string, seat?: number, team?: string, picture?: string,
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
    { name: gettext("The room"), picture: "you", place: points < theirs ? 2 : 1, points, isMine: false },
    {
      name: gettext(opponent),
      picture: opponent_face,
      place: theirs < points ? 2 : 1,
      points: theirs,
      isMine: false,
    },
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
    name: "seat" in each ? each.name : teamName(room, each.name),
    team: "seat" in each ? undefined : each.name,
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
    .map((each) => make("bdi", "name", playerName(each.name, each.isMine)));
  const isLastSent = !room.teams.length && place === room.standings[room.standings.length - 1]?.place;
  const others = tied.length - names.length + (isLastSent ? room.more_tied : 0);
  if (others) names.push(make("bdi", "name", andMore(others)));
  const total = make("span", "step-points", number(points ?? 0));
  // Translators: it stands under a figure.
  const unit = ngettext("point", "points", points ?? 0);
  const entry = make(
    "li",
    isMine ? "you" : "",
    badge
      ? make("span", "badges", ...tied.slice(0, NAMES_ON_A_STEP).map(badge))
      : face(isMine ? "you" : "person"),
    make("span", "names-on-step", ...names),
    make("span", `step step-${place}`, make("b", "", String(place)), total, " ", unit),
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
  if (unranked)
    return hasPlayed(room) ? gettext(unranked.over) : gettext("That round is over. You did not play it.");
  if (ballot?.tiles.length) return roomAgainstMachine(ballot);
  if (room.ranks_hidden) return gettext("That round is over.");
  if (!room.has_winner)
    return anyPlaced(room) ? gettext("No winner this time.") : gettext("Nobody played that round.");
  // The winner may have been removed since.
  if (winners.length !== 1)
    return winners.length ? gettext("A tie for first place!") : gettext("That round is over.");
  const [{ name, isMine }] = winners;
  if (teams.length && isMine) return gettext("Your team wins!");
  // In a league's final a team has its class's name, which is no plural.
  if (teams.length && room.round?.format !== "final") return gettext("The {team} win!", { team: name });
  const lead = leadOfOnlyPlayer(room);
  if (room.machine && lead !== null && lead <= 0) {
    const machine = gettext(room.machine.name);
    return lead ? gettext("{name} wins!", { name: machine }) : gettext("A tie for first place!");
  }
  return isMine ? gettext("You win!") : gettext("{name} wins!", { name });
}

/** Someone who played alone had only the machine to beat. @param {Room} room */
function leadOfOnlyPlayer({ standings, players, teams }) {
  const placed = standings.filter((row) => row.place);
  return !teams.length && standings.length === players && placed.length === 1 ? placed[0].lead_points : null;
}

/** @param {Ballot} ballot */
function roomAgainstMachine({ points: ours, opponent_points: theirs, opponent }) {
  const data = { machine: gettext(opponent), fewer: Math.min(ours, theirs) };
  if (ours === theirs)
    return ngettext(
      "A dead heat with {machine}, on {count} point!",
      "A dead heat with {machine}, on {count} points!",
      ours,
      data,
    );
  return ours > theirs
    ? ngettext(
        "The room beats {machine}: {count} point to {fewer}.",
        "The room beats {machine}: {count} points to {fewer}.",
        ours,
        data,
      )
    : ngettext(
        "{machine} beats the room: {count} point to {fewer}.",
        "{machine} beats the room: {count} points to {fewer}.",
        theirs,
        data,
      );
}

/**
 * @param {Room} room
 * @param {Entrant[]} entrants  Best first.
 */
function verdict(room, entrants) {
  const { machine, you } = room;
  if (!entrants.length)
    return !room.has_winner && anyPlaced(room) ? gettext("It takes a right guess to win.") : "";
  if (!machine || machine.points === null) return "";
  const remarks = [
    gettext("{machine} scored {points}.", { machine: gettext(machine.name), points: machine.points }),
  ];
  if (you && you.lead_points !== null) remarks.push(againstMachine(you.lead_points));
  const isClose = (/** @type {Entrant} */ one) =>
    entrants.some((other) => other.place !== one.place && other.points === one.points);
  if (entrants.some(isClose)) remarks.push(gettext("Less than a point decided a place."));
  if (room.standings.some((row) => row.place && row.position < (room.round?.length ?? 0)))
    remarks.push(gettext("Text not reached earns a weak machine’s points at most."));
  return remarks.join(" ");
}

/** @param {number} lead */
function againstMachine(lead) {
  // Translators: this and the next two follow “{machine} scored {points}.”
  if (lead === 0) return gettext("So did you!");
  return lead > 0
    ? gettext("You beat it by {points}!", { points: lead })
    : gettext("It beat you by {points}.", { points: -lead });
}
