// What every page of a room does: keep up with it, run its clock, and show the parts that fit the moment.

import { Connection } from "../live/connection.js";
import { byId, fill } from "../shared/dom.js";
import { refresh } from "../accounts/here.js";
import { keepAwake } from "./awake.js";
import { Countdown } from "./countdown.js";

/** @import { Message, Overview, Room } from "../live/protocol.js" */

const RETRY_MS = 2000;
const BUSY_MS = 200;

let shownScene = "";

/**
 * @param {{type: string, room?: string, lesson?: number}} request  The message that asks for this viewer's news.
 * @param {{
 *   onRoom: (room: Room & Overview) => void, onClock?: (secondsLeft: number | null) => void, greet?: () => void,
 *   receive?: (message: Message) => void, isSending?: () => boolean}} listener
 */
export function follow(request, listener, query = "") {
  let version = 0;
  let redrawTimer = 0;
  const isPlayer = request.type === "watch";
  const clock = new Countdown((left) => (drawClock(left), listener.onClock?.(left)));
  const ask = () => connection.send(isPlayer ? { ...request, showing: !document.hidden } : request);
  const greet = () => (ask(), listener.greet?.());
  const connection = new Connection({ greet, poll: ask, receive }, query);

  /** @param {Message} message */
  function receive(message) {
    if (message.type === "room") {
      if (message.version < version) return;
      version = message.version;
      const room = /** @type {Room & Overview} */ (message);
      const own = room.you ?? room;
      clock.set(room.you && room.ballot ? own.ballot_seconds : own.seconds_left, room.paused);
      keepAwake(isPlayer ? room.phase === "playing" : room.phase !== "ended");
      byId("room-code").textContent = `${room.room.slice(0, 3)} ${room.room.slice(3)}`;
      document.getElementById("curtain")?.toggleAttribute("hidden", !room.paused);
      listener.onRoom(room);
      if (hasChangedLanguage(room)) redrawOnceSent();
    } else if (message.type === "pong" && (message.version ?? Infinity) > version) {
      ask();
    } else if (message.type === "error" && ["not_found", "not_a_player"].includes(message.code)) {
      refresh();
    } else if (
      message.type === "error" &&
      message.seq === null &&
      ["unavailable", "too_fast"].includes(message.code)
    ) {
      setTimeout(greet, RETRY_MS);
    } else {
      listener.receive?.(message);
    }
  }

  function redrawOnceSent() {
    clearTimeout(redrawTimer);
    if (listener.isSending?.()) redrawTimer = setTimeout(redrawOnceSent, BUSY_MS);
    else refresh();
  }

  // So that no vote waits for a phone in a pocket. On coming back, the connection greets afresh.
  document.addEventListener("visibilitychange", () => isPlayer && document.hidden && ask());
  return connection;
}

/** News can be older than the page that it reaches. @param {Room} room */
function hasChangedLanguage(room) {
  const { pageLanguage, version } = byId("as-drawn").dataset;
  return room.version > Number(version) && (room.page_language ?? "") !== pageLanguage;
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
  setTimeout(async () => {
    if (scene !== shownScene) return;
    const isFilled = await fill(byId(id), url);
    if (!isFilled) load(id, url, RETRY_MS, scene);
  }, delayMs);
}

/** @param {number | null} left */
function drawClock(left) {
  byId("clock").textContent =
    left === null ? "" : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
}
