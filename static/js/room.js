// The page of a room, through lobby, round and podium.

import { Board } from "./board.js";
import { Connection } from "./connection.js";
import { byId, fill } from "./dom.js";
import { MODES } from "./modes/registry.js";
import "./result.js";
import "./sharing.js";
import { drawLobby, drawPodium, drawStandings } from "./standings.js";

/** @import { Room } from "./protocol.js" */

const RETRY_MS = 2000;

const code = byId("room").dataset.code;
const board = new Board();
/** @type {Room | null} */
let room = null;
/** @type {number | null} */
let deadlineMs = null;
let shownScene = "";

const watch = () => connection.send({ type: "watch", room: code });
const connection = new Connection({
  greet() {
    watch();
    board.attempt?.resume();
  },
  poll: watch,
  receive(message) {
    if (message.type === "room") return takeRoom(message);
    if (message.type === "pong" && room && (message.version ?? Infinity) > room.version) return watch();
    if (message.type === "error" && message.seq === null) {
      return ["not_found", "not_a_player"].includes(message.code) ? location.reload() : setTimeout(watch, RETRY_MS);
    }
    board.attempt?.receive(message);
  },
});

/** @param {Room} latest */
function takeRoom(latest) {
  if (room && latest.version < room.version) return;
  room = latest;
  const { attempt = null, seconds_left = null } = room.you ?? {};
  deadlineMs = room.phase === "playing" && seconds_left !== null ? performance.now() + seconds_left * 1000 : null;
  if (attempt && attempt !== board.attempt?.id) board.open(attempt, connection, { onReady: draw, onClosed: draw });
  if (room.phase === "playing" && !board.attempt?.state) board.attempt?.resume();
  draw();
}

/** @param {Room} room */
function sceneOf(room) {
  if (room.phase !== "playing") return room.phase;
  if (room.you?.closed || board.attempt?.state?.closed) return "waiting";
  return board.attempt?.state ? "playing" : "loading";
}

function draw() {
  if (!room) return;
  const scene = sceneOf(room);
  byId("round-number").textContent = room.round ? ` · round ${room.round.number}` : "";
  if (scene === "lobby") drawLobby(room);
  else drawStandings(room);
  if (scene === "podium") drawPodium(room);
  drawClock();
  if (shownScene !== `${scene} ${room.round?.number}`) enter(room, scene);
}

/**
 * @param {Room} room
 * @param {string} scene
 */
function enter(room, scene) {
  shownScene = `${scene} ${room.round?.number}`;
  for (const part of document.querySelectorAll("[data-shown]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-shown")?.split(" ").includes(scene));
  }
  byId("loading").hidden = scene !== "loading";
  byId("board").hidden = scene !== "playing";
  document.body.classList.toggle("playing", scene === "playing");
  document.getElementById("start")?.replaceChildren(room.round ? "Another round" : "Start");
  const hasOverall = scene === "podium" && (room.round?.number ?? 0) > 1;
  byId("overall-section").hidden = !hasOverall;
  if (hasOverall) void load("overall", `/r/${code}/table/`);
  if (scene === "playing") byId("board").focus();
  if (scene === "podium") byId("winner").focus();
  const resultOf = ["waiting", "podium"].includes(scene) ? (room.you?.attempt ?? "") : "";
  if (byId("own-result").dataset.attempt !== resultOf) {
    byId("own-result").dataset.attempt = resultOf;
    byId("own-result").replaceChildren();
  }
  if (resultOf && !byId("own-result").hasChildNodes()) void load("own-result", `/rounds/${resultOf}/result/`);
}

/**
 * @param {string} id
 * @param {string} url
 */
async function load(id, url, scene = shownScene) {
  if (scene === shownScene && !(await fill(byId(id), url))) setTimeout(() => load(id, url, scene), RETRY_MS);
}

function drawClock() {
  const seconds = deadlineMs === null ? null : Math.max(0, Math.ceil((deadlineMs - performance.now()) / 1000));
  byId("clock").textContent = seconds === null ? "" : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

// A round of whole words has its own length.
function offerLength() {
  const mode = /** @type {HTMLSelectElement | null} */ (document.getElementById("id_mode"));
  if (mode) byId("id_length").closest("label")?.toggleAttribute("hidden", Boolean(MODES[mode.value].wholeWords));
}

offerLength();
document.addEventListener("change", offerLength);
setInterval(drawClock, 250);
document.getElementById("end-round")?.addEventListener("submit", (event) => {
  if (!confirm("End the round for everyone? Letters not reached are charged.")) event.preventDefault();
});
