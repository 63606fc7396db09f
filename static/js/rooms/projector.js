// The projector.

import { byId, make } from "../shared/dom.js";
import { Countdown } from "./countdown.js";
import "./fitting.js";
import { enterScene, follow, load } from "./following.js";
import { drawPodium } from "./podium.js";
import { grouped, signed } from "../shared/runners.js";
import { drawLobby, leadLabel } from "./standings.js";
import { ballotText, drawTiles } from "../play/tiles.js";

/** @import { Ballot, Overview, Room } from "../live/protocol.js" */

const PODIUM_STEPS = 5;
const MOST_DOTS = 300;
const GOLDEN_RATIO = 0.618034;

const { key } = byId("screen").dataset;
const title = byId("title").textContent;
const ballotClock = new Countdown(
  (left) => (byId("ballot-clock").textContent = left === null ? "" : ` · ${left} s`),
);
let drawnTiles = "";

follow({ type: "project" }, { onRoom: draw }, `?screen=${key}`);

/** @param {Room & Overview} room */
function sceneOf(room) {
  if (room.phase === "playing") return room.ballot ? "vote" : "race";
  if (room.phase === "lobby" && room.locked) return "locked";
  return room.phase === "podium" && (!room.shows_podium || room.round?.unranked) ? "debrief" : room.phase;
}

/** @param {Room & Overview} room */
function draw(room) {
  const scene = sceneOf(room);
  byId("title").textContent = titleOf(room, scene);
  byId("join-line").hidden = room.locked || scene === "ended";
  if (room.phase === "lobby") drawLobby(room);
  if (scene === "race") drawRace(room);
  if (scene === "vote" && room.ballot) drawVote(room, room.ballot);
  if (scene === "podium") drawPodium(room, PODIUM_STEPS);
  const occasion = [room.round?.number, room.room, room.ranks_hidden, scene === "ended" && room.players];
  if (!enterScene(scene, occasion)) return;
  if (scene === "lobby") load("joining", `/screen/${key}/joining/`);
  if (scene === "ended") load("finale", `/screen/${key}/finale/`);
  byId("debrief").replaceChildren();
  if (scene === "debrief") load("debrief", `/screen/${key}/debrief/`);
}

/**
 * @param {Room} room
 * @param {string} scene
 */
function titleOf({ round, ballot }, scene) {
  if (scene === "vote") {
    const letter = Math.min((ballot?.tiles.length ?? 0) + 1, round?.length ?? 0);
    return `The room against the machine · letter ${letter}`;
  }
  if (!round || scene === "ended") return title;
  return `${round.unranked?.title ?? title} · round ${round.number}`;
}

/** @param {Ballot} ballot */
function lastTurnInWords({ last, opponent }) {
  if (!last) return "Vote for the next letter";
  const theirs = last.opponent.misses + 1;
  if (!last.misses) return `The room took 1 guess; ${opponent} took ${theirs}`;
  return `The room took ${last.misses + 1} guesses; ${opponent} took ${theirs}`;
}

/** @param {Room & Overview} room */
function drawRace(room) {
  byId("finished").textContent = `${room.finished} of ${room.players} have finished`;
  const every = Math.ceil(room.positions.length / MOST_DOTS);
  const positions = room.positions.filter((_, index) => index % every === 0);
  const lanes = byId("lanes");
  while (lanes.children.length < positions.length) lanes.append(make("span", ""));
  while (lanes.children.length > positions.length) lanes.lastChild?.remove();
  positions.forEach((position, index) => {
    const { style } = /** @type {HTMLElement} */ (lanes.children[index]);
    style.left = `${(100 * position) / (room.round?.length ?? 1)}%`;
    style.top = `${100 * ((index * GOLDEN_RATIO) % 1)}%`;
  });
  const leaders = room.teams.length ? room.teams : room.standings;
  byId("leaders-label").textContent = leadLabel(room);
  const task = room.round?.unranked?.task;
  Object.assign(byId("task"), { textContent: task ?? "", hidden: !task });
  byId("leading").hidden = room.ranks_hidden || Boolean(task);
  byId("leaders").replaceChildren(
    ...leaders.map(({ place, name, lead_points }) =>
      make(
        "li",
        "",
        make("span", "place", String(place)),
        make("bdi", "name", name),
        make("span", "figure", signed(lead_points ?? 0)),
      ),
    ),
  );
}

/**
 * @param {Room & Overview} room
 * @param {Ballot} ballot
 */
function drawVote(room, ballot) {
  ballotClock.set(room.ballot_seconds, room.paused);
  byId("voted").textContent = `${room.voted} of ${room.players} voted`;
  if (drawnTiles === `${room.round?.number} ${ballot.tiles.length}`) return;
  drawnTiles = `${room.round?.number} ${ballot.tiles.length}`;
  document.body.dataset.language = ballot.language;
  byId("lead-in").textContent = ballot.lead_in;
  byId("model-written").hidden = !ballot.model_written;
  byId("lead-in").lang = byId("tiles").lang = ballot.language;
  drawTiles(byId("tiles"), ballotText(ballot, room.round?.length ?? 0), [], true);
  const { last } = ballot;
  byId("last-turn").textContent = lastTurnInWords(ballot);
  byId("my-score").textContent = grouped(ballot.points);
  byId("their-score").textContent = grouped(ballot.opponent_points);
  byId("opponent").textContent = ballot.opponent;
  const most = Math.max(1, ...ballot.tally.map(([, votes]) => votes));
  byId("tally").replaceChildren(
    ...ballot.tally.map(([symbol, votes]) => {
      const bar = make("span", "column");
      bar.style.setProperty("--share", String(votes / most));
      const isRight = symbol === last?.answer;
      const label = make("b", "", symbol.replace(" ", "␣"));
      return make(
        "li",
        isRight ? "right" : "",
        make("span", "figure", `${isRight ? "✓ " : ""}${votes}`),
        bar,
        label,
      );
    }),
  );
}
