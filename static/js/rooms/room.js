// A player's page in a room, through lobby, round and podium.

import { isAnswering } from "../classroom/exit-question.js";
import { Board } from "../play/board.js";
import { byId } from "../shared/dom.js";
import { whenSeatedBy } from "./door.js";
import { enterScene, follow, load } from "./following.js";
import { MODES } from "../play/modes/registry.js";
import { say, scrollToCursor, showStage } from "../play/stage.js";
import { practise } from "./practice.js";
import "../play/result.js";
import { drawPodium } from "./podium.js";
import { drawRematch } from "./rematch.js";
import { drawLobby, drawStandings, hasPlayed } from "./standings.js";
import { Voter } from "./voter.js";
import { gettext, inPageLanguage } from "../shared/words.js";
import { howManyFinished, teamName } from "./wording.js";

/** @import { Room } from "../live/protocol.js" */

const { code, kind } = byId("room").dataset;
const isLesson = kind !== "friends";
const board = new Board();
/** @type {Room | null} */
let room = null;
let isTimeUp = false;

void whenSeatedBy(document.getElementById("rename"), code);
const door = document.getElementById("door");
if (door) {
  await whenSeatedBy(document.getElementById("join"), code);
  door.remove();
}

const connection = follow(
  { type: "watch", room: code },
  {
    greet() {
      board.attempt?.resume();
      voter.resend();
    },
    receive(message) {
      board.attempt?.receive(message);
      voter.receive(message);
    },
    isSending,
    onClock(secondsLeft) {
      if (isTimeUp === (secondsLeft === 0)) return;
      isTimeUp = secondsLeft === 0;
      draw();
    },
    onRoom(latest) {
      room = latest;
      // The last to finish reads the end of the sentence too, before the podium.
      const isOnStage = room.phase === "playing" || (room.phase === "podium" && board.ending);
      const attempt = isOnStage && room.you?.attempt;
      if (!attempt) board.leave();
      else if (attempt !== board.attempt?.id)
        board.open(attempt, connection, {
          onReady: draw,
          onClosed: draw,
          onEnding: () => readyResult(attempt),
        });
      // Another tab may have played on.
      const { state, pending } = board.attempt ?? {};
      if (!state || (!pending?.length && (room.you?.position ?? 0) > state.turns.length))
        board.attempt?.resume();
      draw();
    },
  },
);
const voter = new Voter(connection);

/** Whether drawing the page afresh would lose a guess, even one half typed. @returns {boolean} */
function isSending() {
  if (room?.phase !== "playing") return isAnswering();
  const isTyping = !byId("board").hidden && byId("keyboard").classList.contains("has-draft");
  return Boolean(board.attempt?.pending.length) || isTyping || (Boolean(room.ballot) && voter.isSending);
}

/** @param {Room} room */
function sceneOf(room) {
  if (room.scene === "exit" || room.scene === "exit-answer") return room.scene;
  if (room.scene) return "look-up";
  if (room.phase === "lobby" && isLesson) return "practice";
  if (room.phase !== "playing" || room.ballot) return room.phase;
  if (room.you?.closed || board.attempt?.state?.closed || isTimeUp) return "waiting";
  return board.attempt?.state ? "playing" : "loading";
}

function draw() {
  if (!room) return;
  if (board.ending) return drawStandings({ ...room, phase: "playing" });
  const scene = sceneOf(room);
  byId("round-number").textContent = room.you?.team
    ? ` · ${teamName(room, room.you.team)}`
    : room.round
      ? ` · ${gettext("round {number}", { number: room.round.number })}`
      : "";
  document.getElementById("own-name")?.replaceChildren(room.you?.name ?? "");
  document.getElementById("own-class")?.toggleAttribute("hidden", !room.you?.in_class);
  if (byId("board").hasAttribute("inert") !== room.paused) pause(room.paused);
  if (!isLesson) drawControls(room);
  if (scene === "lobby") drawLobby(room);
  else if (room.round) drawStandings(room);
  if (scene === "waiting") byId("waiting").textContent = whyWaiting(room);
  if (scene === "podium") drawPodium(room);
  byId("sat-out").hidden = hasPlayed(room) || !room.standings.some((row) => row.place);
  if (enterScene(scene, [room.round?.number, scene === "waiting" && hasResult(room)])) enter(room, scene);
  if (scene === "playing" && room.ballot) voter.show(room);
}

/** @param {Room} room */
function whyWaiting(room) {
  const isCutOff = isTimeUp && !room.you?.closed;
  return isCutOff ? gettext("Time is up. The round will end soon.") : howManyFinished(room);
}

/** @param {Room} room */
const hasResult = (room) => Boolean(room.you?.closed) && hasPlayed(room) && !room.round?.unranked;

/** @param {Room} room */
function drawControls(room) {
  const { you, round } = room;
  const hasControls = Boolean(you?.host || you?.stands_in);
  for (const part of document.querySelectorAll("[data-controls]"))
    part.toggleAttribute("hidden", !hasControls);
  for (const field of document.querySelectorAll("input[name=round]"))
    field.setAttribute("value", String(round?.number ?? 0));
  byId("await-host").hidden = hasControls || Boolean(round);
  drawRematch(room, hasControls);
  byId("standing-in").hidden = !you?.stands_in;
}

/**
 * @param {Room} room
 * @param {string} scene
 */
function enter(room, scene) {
  const isOnStage = scene === "playing" || scene === "practice";
  document.body.classList.toggle("playing", isOnStage);
  if (isOnStage) showStage();
  else byId("board").hidden = true;
  if (scene === "waiting") byId("waiting").focus();
  if (scene === "lobby") byId("head-count").focus({ preventScroll: true });
  if (scene === "practice") practise();
  if (scene === "podium") byId("winner").focus();
  if (scene.startsWith("exit")) load("exit-question", `/r/${code}/exit/`);
  if (scene === "look-up") byId("look-up").focus();
  if (scene === "ended") byId("farewell").focus();
  scrollToCursor();
  document.getElementById("settings")?.removeAttribute("open");

  const hasOverall = scene === "podium" && !isLesson && (room.round?.number ?? 0) > 1;
  byId("overall-section").hidden = !hasOverall;
  if (hasOverall) load("overall", `/r/${code}/table/`);

  const result = byId("own-result");
  if (result.dataset.attempt !== room.you?.attempt) result.replaceChildren();
  result.hidden = !(["waiting", "podium"].includes(scene) && hasResult(room));
  if (!result.hidden) readyResult(room.you?.attempt ?? "");
}

/** A finisher's is fetched while they read the end of the sentence. @param {string} attempt */
function readyResult(attempt) {
  const result = byId("own-result");
  if (result.dataset.attempt !== attempt) result.replaceChildren();
  result.dataset.attempt = attempt;
  if (!result.hasChildNodes()) load("own-result", inPageLanguage(`/rounds/${attempt}/result/`));
}

/** @param {boolean} isPaused */
function pause(isPaused) {
  byId("board").toggleAttribute("inert", isPaused);
  if (isPaused) return byId("curtain").focus();
  if (byId("board").hidden) return;
  showStage();
  say(gettext("Carry on."));
}

// A round of whole words has its own length.
function offerLength() {
  const mode = /** @type {HTMLSelectElement | null} */ (document.getElementById("id_mode"));
  if (mode)
    byId("id_length").closest("label")?.toggleAttribute("hidden", Boolean(MODES[mode.value].wholeWords));
}

offerLength();
document.addEventListener("change", offerLength);
document.getElementById("end-round")?.addEventListener("submit", (event) => {
  if (!confirm(gettext("End the round for everyone? Letters not reached are charged.")))
    event.preventDefault();
});
