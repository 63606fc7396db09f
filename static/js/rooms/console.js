// The host's console. Commands go by HTTP; their effect comes back as the room's news.

import { byId } from "../dom.js";
import { enterScene, follow } from "./following.js";
import { unrankedFormat } from "./formats.js";
import { choose, chosenSeats, drawRoster } from "./roster.js";
import "../sharing.js";

/** @import { Overview, Room } from "../protocol.js" */

const COMMAND_TIMEOUT_MS = 10000;

const roomId = Number(byId("console").dataset.room);
const stages = /** @type {HTMLSelectElement} */ (byId("stage"));
/** @type {(Room & Overview) | null} */
let room = null;

follow({ type: "host", lesson: roomId }, { onRoom: draw });

/** @param {Room & Overview} latest */
function draw(latest) {
  room = latest;
  const status = statusOf(room);
  if (byId("status").textContent !== status) byId("status").textContent = status;
  for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-switch]"))) {
    button.textContent = (isOn(button) ? button.dataset.on : button.dataset.off) ?? "";
  }
  byId("reveal").hidden = !room.ballot;
  byId("show-podium").hidden = Boolean(unrankedFormat(room));
  byId("add-time").hidden = room.seconds_left === null;
  byId("finish").hidden = !wasLast(room);
  byId("start").classList.toggle("primary", room.phase === "lobby" || !wasLast(room));
  const unranked = unrankedFormat(room);
  byId("end-round").dataset.confirm = `End this round for everyone?${unranked || room.ballot ? "" : " Letters not reached are charged."}`;
  byId("end-round").textContent = unranked?.nextStep ? "End this step" : "End the round";
  byId("to-ask").textContent = `Ask: ${unranked?.question ?? "Where are the surprises? Why are so many at the starts of words?"}`;
  drawRoster(room);
  if (enterScene(room.phase, room.round?.number)) {
    const played = [...stages.options].findIndex((option) => Number(option.value) === latest.stage);
    stages.selectedIndex = Math.min(played + (unrankedFormat(room)?.nextStep ? 0 : 1), stages.length - 1);
  }
  labelStart();
}

function labelStart() {
  const nextStep = room && String(room.stage) === stages.value && unrankedFormat(room)?.nextStep;
  byId("start").textContent = nextStep || "Start the round";
}

/** @param {Room & Overview} room */
const wasLast = (room) => !unrankedFormat(room)?.nextStep && String(room.stage) === stages.options[stages.length - 1]?.value;

/** @param {Room & Overview} room */
function statusOf(room) {
  const { phase, round, players, finished, ballot, paused, locked } = room;
  const name = unrankedFormat(room)?.title ?? `Round ${round?.number}`;
  const status = {
    lobby: `${players} in the room.`,
    playing: ballot
      ? `${name}: voting on letter ${ballot.tiles.length + 1} of ${round?.length}.`
      : `${name}: ${finished} of ${players} have finished.`,
    podium: `${name} is over. ${wasLast(room) ? "That was the last in the plan." : ""}`,
    ended: "The lesson has ended, and everything is kept.",
  }[phase];
  return `${paused ? "Paused. " : ""}${status}${locked ? " Locked." : ""}`;
}

/** @param {HTMLElement} button */
const isOn = (button) => Boolean(room?.[/** @type {keyof typeof room} */ (button.dataset.switch)]);

/** @param {HTMLElement} button */
async function send(button) {
  const { command, confirm: question } = button.dataset;
  if (!room || (question && !confirm(question))) return;
  const seats = chosenSeats();
  const name = command === "rename" ? prompt("The new name, which the whole room will see:") : "";
  if (name === null) return;
  const fields = { on: !isOn(button), stage: stages.value, round: room.round?.number, position: room.ballot?.tiles.length, seats, seat: seats[0], name };
  const response = await fetch(`/console/${roomId}/${command}/`, {
    method: "POST",
    headers: { "X-CSRFToken": byId("console").dataset.csrf ?? "" },
    body: new URLSearchParams(Object.entries(fields).map(([field, value]) => [field, String(value)])),
    signal: AbortSignal.timeout(COMMAND_TIMEOUT_MS),
  }).catch(() => null);
  byId("problem").hidden = Boolean(response?.ok);
  if (response?.ok) return void (button.closest("#chosen") && choose(() => false));
  byId("problem").textContent = response?.status === 400 ? await response.text() : "That did not get through. Please try again.";
  byId("problem").scrollIntoView({ block: "nearest" });
}

stages.addEventListener("change", labelStart);
document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.command) void send(target);
});
