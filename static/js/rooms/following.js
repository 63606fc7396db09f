// What every page of a room does: keep up with it, run its clock, and show the parts that fit the moment.

import { Connection } from "../connection.js";
import { byId, fill } from "../dom.js";

/** @import { Message, Overview, Room } from "../protocol.js" */

const RETRY_MS = 2000;
const CLOCK_MS = 250;

let shownScene = "";
/** @type {() => number | null} */
let secondsLeft = () => null;

/**
 * @param {object} request  The message that asks for this viewer's news.
 * @param {{onRoom: (room: Room & Overview) => void, greet?: () => void, receive?: (message: Message) => void}} listener
 */
export function follow(request, listener, query = "") {
  let version = 0;
  const ask = () => connection.send(request);
  const greet = () => (ask(), listener.greet?.());
  const connection = new Connection({ greet, poll: ask, receive }, query);

  /** @param {Message} message */
  function receive(message) {
    if (message.type === "room") {
      if (message.version < version) return;
      version = message.version;
      const room = /** @type {Room & Overview} */ (message);
      setClock(room.you ? room.you.seconds_left : room.seconds_left, room.paused);
      byId("room-code").textContent = `${room.room.slice(0, 3)} ${room.room.slice(3)}`;
      document.getElementById("curtain")?.toggleAttribute("hidden", !room.paused);
      listener.onRoom(room);
    } else if (message.type === "pong" && (message.version ?? Infinity) > version) {
      ask();
    } else if (message.type === "error" && ["not_found", "not_a_player"].includes(message.code)) {
      location.reload();
    } else if (message.type === "error" && message.seq === null && ["unavailable", "too_fast"].includes(message.code)) {
      setTimeout(greet, RETRY_MS);
    } else {
      listener.receive?.(message);
    }
  }

  setInterval(drawClock, CLOCK_MS);
  return connection;
}

/**
 * Shows the elements whose `data-shown` names the scene. False if it is showing already.
 * @param {string} scene
 * @param {unknown} occasion  What makes the same scene a new one, such as the round's number.
 */
export function enterScene(scene, occasion) {
  if (shownScene === `${scene} ${occasion}`) return false;
  shownScene = `${scene} ${occasion}`;
  for (const part of document.querySelectorAll("[data-shown]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-shown")?.split(" ").includes(scene));
  }
  byId("loading").hidden = scene !== "loading";
  return true;
}

/**
 * Keeps trying for as long as the scene lasts.
 * @param {string} id
 * @param {string} url
 */
export function load(id, url, delayMs = 0, scene = shownScene) {
  setTimeout(async () => scene === shownScene && !(await fill(byId(id), url)) && load(id, url, RETRY_MS, scene), delayMs);
}

/**
 * @param {number | null} seconds
 * @param {boolean} isPaused
 */
function setClock(seconds, isPaused) {
  const setAt = performance.now();
  secondsLeft = () => (seconds === null || isPaused ? seconds : seconds - (performance.now() - setAt) / 1000);
  drawClock();
}

function drawClock() {
  const left = secondsLeft();
  const whole = Math.max(0, Math.ceil(left ?? 0));
  byId("clock").textContent = left === null ? "" : `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
