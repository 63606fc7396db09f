// The top of the play screen: your points, your run, and a lane for everyone in the race.

import { byId, make, replay } from "../shared/dom.js";
import { face, signed } from "../shared/runners.js";
import { gettext, ngettext, number } from "../shared/words.js";

/** @typedef {{name: string, face: string, points: number}} Runner */
/**
 * @typedef {import("../live/protocol.js").Scores & {
 *   opponent: string, opponent_face: string, ghosts?: import("../live/protocol.js").Ghost[]}} Race
 */

const SHORTEST_BAR_POINTS = 400;
const SHORTEST_RUN = 3;
const RUN_BETWEEN_CHEERS = 5;
const OVERTAKING_MS = 300;

/** @type {HTMLElement[]} In the order of the runners, whoever leads. */
let lanes = [];
let lineUp = "";

/** @param {number} run */
export const isCheered = (run) => run > 0 && run % RUN_BETWEEN_CHEERS === 0;

/**
 * @param {Race} race
 * @param {number} run  First guesses in a row.
 */
export function drawScoreboard(race, run, ownName = gettext("You")) {
  byId("points").textContent = number(race.points);
  // Translators: It follows a large figure.
  byId("points-unit").textContent = ngettext("point", "points", race.points);
  byId("run").textContent = run >= SHORTEST_RUN ? gettext("{run} in a row", { run }) : "";
  byId("run").classList.toggle("long", run >= 2 * RUN_BETWEEN_CHEERS);
  drawLanes([
    { name: ownName, face: "you", points: race.points },
    { name: race.opponent, face: race.opponent_face, points: race.opponent_points },
    ...(race.ghosts ?? []).map((ghost) => ({ ...ghost, face: "person" })),
  ]);
}

/** @param {{points: number, heat: number} | null} turn  The one just finished, if any. */
export function showGain(turn, run = 0) {
  byId("gain").textContent = turn ? signed(turn.points) : "";
  if (!turn) return;
  byId("gain").classList.toggle("full", turn.heat === 0);
  replay(byId("gain"), "risen");
  if (isCheered(run)) replay(byId("run"), "cheered");
  else byId("run").classList.remove("cheered");
}

/** For a screen reader. */
export const standingsInWords = () =>
  [...byId("lanes").children]
    .map((lane) => `${lane.children[1].textContent}: ${lane.children[3].textContent}.`)
    .join(" ");

/** @param {Runner[]} runners */
function drawLanes(runners) {
  const names = JSON.stringify(runners, ["name", "face"]);
  if (names !== lineUp) {
    [lineUp, lanes] = [names, runners.map(makeLane)];
    byId("lanes").replaceChildren(...lanes);
  }
  // The bars show only the last stretch before the leader, so that a small lead shows.
  const totals = runners.map((runner) => runner.points);
  const most = Math.max(...totals);
  const max = Math.max(SHORTEST_BAR_POINTS, 1.25 * (most - Math.min(...totals)));
  const start = Math.max(0, most - max);
  lanes.forEach((lane, index) => {
    Object.assign(lane.children[2], { max, value: totals[index] - start });
    lane.children[3].textContent = number(totals[index]);
  });
  reorder([...lanes.keys()].sort((a, b) => totals[b] - totals[a]).map((index) => lanes[index]));
}

/** @param {Runner} runner */
function makeLane(runner) {
  const bar = make("progress", "");
  bar.setAttribute("aria-hidden", "true");
  const name = make("span", "lane-name", make("bdi", "", runner.name));
  const className = runner.face === "you" ? "lane you" : "lane";
  return make("li", className, face(runner.face), name, bar, make("b", "lane-points"));
}

/** @param {HTMLElement[]} ranked */
function reorder(ranked) {
  if (ranked.every((lane, place) => lane === byId("lanes").children[place])) return;
  const before = ranked.map((lane) => [lane.offsetLeft, lane.offsetTop]);
  byId("lanes").replaceChildren(...ranked);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  ranked.forEach((lane, place) => {
    const [left, top] = before[place];
    const from = `translate(${left - lane.offsetLeft}px, ${top - lane.offsetTop}px)`;
    lane.animate({ transform: [from, "none"] }, { duration: OVERTAKING_MS, easing: "ease-out" });
  });
}
