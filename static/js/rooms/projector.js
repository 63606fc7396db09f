// The projector: which scene it shows. The live ones are drawn in wall/, and the rest come from the server.

import "../classroom/answered.js";
import { byId } from "../shared/dom.js";
import "./fitting.js";
import { enterScene, follow, load } from "./following.js";
import { drawPodium } from "./podium.js";
import { badgeOf } from "./wall/badges.js";
import { drawArrivals } from "./wall/lobby.js";
import { drawRace } from "./wall/race.js";
import { drawVote } from "./wall/vote.js";
import { gettext } from "../shared/words.js";

/** @import { Overview, Room } from "../live/protocol.js" */

const PODIUM_STEPS = 5;
/** @type {Record<string, string | undefined>} Each is the id of a section, and the end of its address. */
const FRAGMENTS = { lobby: "joining", scene: "scene", debrief: "debrief", ended: "finale" };

const { key } = byId("screen").dataset;
const title = byId("title").textContent;
let debriefStep = 0;

new MutationObserver(showDebriefStep).observe(byId("debrief"), { childList: true });
follow({ type: "project" }, { onRoom: draw }, `?screen=${key}`);

/** @param {Room & Overview} room */
function sceneOf(room) {
  if (room.phase === "playing") return room.ballot ? "vote" : "race";
  if (room.scene && room.phase !== "ended") return "scene";
  if (room.phase === "lobby" && room.locked) return "locked";
  return room.phase === "podium" && (!room.shows_podium || room.round?.unranked) ? "debrief" : room.phase;
}

/** @param {Room & Overview} room */
function draw(room) {
  const scene = sceneOf(room);
  byId("title").textContent = titleOf(room, scene);
  byId("join-line").hidden = room.locked || scene === "ended" || scene === "lobby";
  byId("confetti").hidden = !(scene === "ended" || (scene === "podium" && isWon(room)));
  if (room.phase === "lobby") drawArrivals(room);
  if (scene === "race") drawRace(room);
  if (scene === "vote" && room.ballot) drawVote(room, room.ballot);
  if (scene === "podium") drawPodium(room, PODIUM_STEPS, (entrant) => badgeOf(room, entrant));
  debriefStep = room.debrief_step;
  showDebriefStep();
  const occasion = [
    room.round?.number,
    room.room,
    room.ranks_hidden,
    room.scene,
    scene === "ended" && room.players,
  ];
  if (!enterScene(scene, occasion)) return;
  for (const id of ["debrief", "scene"]) byId(id).replaceChildren();
  const fragment = FRAGMENTS[scene];
  if (fragment) load(fragment, `/screen/${key}/${fragment}/`);
}

/** @param {Room} room */
const isWon = ({ ballot, has_winner }) => (ballot ? ballot.points > ballot.opponent_points : has_winner);

function showDebriefStep() {
  const steps = document.querySelectorAll(".debrief-step");
  const shown = Math.min(debriefStep, steps.length - 1);
  steps.forEach((step, index) => step.toggleAttribute("hidden", index !== shown));
}

/**
 * @param {Room} room
 * @param {string} scene
 */
function titleOf({ round, ballot }, scene) {
  if (scene === "vote" && round && ballot) {
    const letter = Math.min(ballot.tiles.length + 1, round.length);
    return gettext("Letter {letter} of {length}", { letter, length: round.length });
  }
  if (!round || scene === "ended" || scene === "scene") return title;
  if (round.unranked) return gettext(round.unranked.title);
  return `${title} · ${gettext("round {number}", { number: round.number })}`;
}
