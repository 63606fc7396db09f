// A race: lanes that run either side of the machine's line. How far anyone has read moves nobody.

import { byId, make } from "../../shared/dom.js";
import { face, signed } from "../../shared/runners.js";
import { badgeOf } from "./badges.js";
import { keepItems } from "./keeping.js";
import { gettext, ngettext } from "../../shared/words.js";
import { howManyFinished, teamName } from "../wording.js";

/** @import { Overview, Room } from "../../live/protocol.js" */
/** @typedef {{key: string, name: string, lead: number | null, note: string, badge: HTMLElement}} Lane */

const NARROWEST_SCALE_POINTS = 100;
const MOST_LANES = 10;
// With fewer, the class's mean would give away how the unnamed are doing.
const FEWEST_UNNAMED = 3;

/** @param {Room & Overview} room */
export function drawRace(room) {
  byId("finished").textContent = howManyFinished(room);
  const task = room.round?.unranked?.task;
  byId("task").textContent = task ? gettext(task) : "";
  byId("experiment").hidden = !task;
  byId("leading").hidden = Boolean(task);
  byId("race-rule").textContent = task
    ? gettext("Nobody is ranked.")
    : gettext("Good guesses score. Speed earns nothing.");
  const value = room.positions.reduce((sum, position) => sum + position, 0);
  Object.assign(byId("class-progress"), {
    max: room.positions.length * (room.round?.length ?? 0) || 1,
    value,
  });
  if (!room.machine) return;

  const [name, picture] = [gettext(room.machine.name), room.machine.face];
  byId("race-news").textContent = news(room, name.replace("-", "\u2011")); // No break in a name.
  byId("behind").textContent = `← ${gettext("Behind {machine}", { machine: name })}`;
  byId("ahead").textContent = `${gettext("Ahead of {machine}", { machine: name })} →`;
  const machine = { key: `machine:${name}`, name, lead: 0, note: "", badge: face(picture) };
  const lanes = [...(hasTeams(room) ? teamLanes(room) : pupilLanes(room)), machine];
  drawLanes(lanes.sort((one, other) => (other.lead ?? -1e9) - (one.lead ?? -1e9)));
}

/** @param {Room & Overview} room */
const hasTeams = (room) => room.team_progress.length > 0 && !room.ranks_hidden;

/**
 * @param {Room & Overview} room
 * @returns {Lane[]}
 */
function teamLanes(room) {
  const waiting = room.team_progress.filter(({ name }) => !room.teams.some((team) => team.name === name));
  return [...room.teams, ...waiting].slice(0, MOST_LANES).map((team) => {
    const progress = room.team_progress.find(({ name }) => name === team.name);
    return {
      key: `team:${team.name}:${room.team_progress.length}`,
      name: teamName(room, team.name),
      lead: "lead_points" in team ? team.lead_points : null,
      note: progress ? gettext("{finished} of {players} done", progress) : "",
      badge: badgeOf(room, { name: team.name, team: team.name }),
    };
  });
}

/**
 * @param {Room & Overview} room
 * @returns {Lane[]}
 */
function pupilLanes(room) {
  const lanes = room.standings.map((row) => ({
    key: `seat:${row.seat}:${row.name}`,
    name: row.name,
    lead: row.lead_points,
    note: "",
    badge: badgeOf(room, row),
  }));
  const { started, lead_points: lead } = room.class_lead;
  if (lanes.length && started - lanes.length < FEWEST_UNNAMED) return lanes;
  return [...lanes, { key: "class", name: gettext("Class average"), lead, note: "", badge: face("you") }];
}

/** @param {Lane[]} lanes  Best first. */
function drawLanes(lanes) {
  const scale = Math.max(NARROWEST_SCALE_POINTS, ...lanes.map(({ lead }) => Math.abs(lead ?? 0)));
  byId("leaders").style.setProperty("--lanes", String(lanes.length));
  // An item that is moved in the page jumps, so they keep one order there and slide to their places.
  const inPage = [...lanes].sort((one, other) => one.key.localeCompare(other.key));
  keepItems(byId("leaders"), inPage, newLane).forEach((item, index) => {
    const lane = inPage[index];
    item.style.setProperty("--row", String(lanes.indexOf(lane)));
    item.style.setProperty("--ahead", String(Math.max(0, lane.lead ?? 0) / scale));
    item.style.setProperty("--behind", String(Math.max(0, -(lane.lead ?? 0)) / scale));
    const [, , figure, note] = item.children;
    figure.textContent = lane.lead === null ? "–" : signed(lane.lead);
    note.textContent = lane.note;
  });
}

/** @param {Lane} lane */
function newLane({ key, name, badge }) {
  const colour = [...badge.classList].find((each) => each.startsWith("colour-")) ?? "";
  const track = make("span", "course", make("span", "trail"), badge);
  const parts = [make("bdi", "name", name), track, make("b", "figure"), make("small", "")];
  return make("li", `${colour} ${key.split(":")[0]}-lane`, ...parts);
}

/**
 * @param {Room & Overview} room
 * @param {string} machine
 */
function news(room, machine) {
  const { started, ahead, lead_points: lead } = room.class_lead;
  if (!started) return gettext("Can you beat {machine}?", { machine });
  if (room.ranks_hidden) {
    if (!lead) return gettext("The class is level with {machine}.", { machine });
    return lead > 0
      ? gettext("The class is beating {machine}!", { machine })
      : gettext("{machine} is ahead of the class.", { machine });
  }
  const runners = hasTeams(room) ? room.teams : room.standings;
  const first = runners.filter(({ place }) => place === 1);
  const tie = gettext("It’s a tie at the top.");
  if (hasTeams(room)) {
    const count = room.teams.filter((team) => team.lead_points > 0).length;
    const leader =
      first.length === 1 ? gettext("{team} lead.", { team: teamName(room, first[0].name) }) : tie;
    if (!count) return `${leader} ${gettext("Can any team catch {machine}?", { machine })}`;
    return count === 1
      ? `${leader} ${gettext("One team is beating {machine}!", { machine })}`
      : `${leader} ${ngettext("{count} team is beating {machine}!", "{count} teams are beating {machine}!", count, { machine })}`;
  }
  if (!first.length) return gettext("Can you beat {machine}?", { machine });
  const leader = first.length === 1 ? gettext("{name} leads.", { name: first[0].name }) : tie;
  if (!ahead) return `${leader} ${gettext("Can anyone catch {machine}?", { machine })}`;
  return ahead === 1
    ? `${leader} ${gettext("One of you is beating {machine}!", { machine })}`
    : `${leader} ${ngettext("{count} of you is beating {machine}!", "{count} of you are beating {machine}!", ahead, { machine })}`;
}
