// The host's console. Commands go by HTTP; their effect comes back as the room's news.

import { byId, fetchWithin } from "../shared/dom.js";
import { enterScene, follow } from "../rooms/following.js";
import { drawGuide } from "./guide.js";
import { choose, chosenExtraMinutes, chosenSeats, drawRoster } from "./seats.js";
import "../shared/sharing.js";
import { gettext } from "../shared/words.js";

/** @import { Overview, Room } from "../live/protocol.js" */

const COMMAND_TIMEOUT_MS = 10000;
// By then the first tap may have changed what the button does.
const DOUBLE_TAP_MS = 700;

const roomId = Number(byId("console").dataset.room);
const stages = /** @type {HTMLSelectElement} */ (byId("stage"));
/** @type {Record<"formats" | "modes", Record<string, string>>} */
const names = JSON.parse(byId("stage-names").textContent ?? "");
/** @type {(Room & Overview) | null} */
let room = null;
let hasChosenStage = false;
let lastTap = { button: document.body, at: 0 };
let sending = Promise.resolve();

follow({ type: "host", lesson: roomId }, { onRoom: draw, onClock });

/** @param {number | null} secondsLeft */
function onClock(secondsLeft) {
  byId("time-up").hidden = secondsLeft !== 0;
}

/** @param {Room & Overview} latest */
function draw(latest) {
  room = latest;
  const status = statusOf(room);
  if (byId("status").textContent !== status) byId("status").textContent = status;
  for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-switch]"))) {
    button.textContent = (isOn(button) ? button.dataset.on : button.dataset.off) ?? "";
  }
  byId("reveal").hidden = !room.ballot;
  byId("show-podium").hidden = Boolean(room.round?.unranked || room.scene);
  byId("add-time").hidden = room.seconds_left === null;
  const unranked = room.round?.unranked;
  byId("end-round").dataset.confirm =
    unranked || room.ballot
      ? gettext("End this round for everyone?")
      : gettext("End the round for everyone? Letters not reached are charged.");
  byId("end-round").textContent = unranked?.next_step ? gettext("End this step") : gettext("End the round");
  drawGuide(room);
  drawRoster(room);
  if (enterScene(room.phase, room.round?.number)) enter();
  drawStages(room);
  labelStart();
}

// A tap meant for the last scene must not land on whichever button has taken its place.
function enter() {
  hasChosenStage = false;
  restGuide();
  for (const button of document.querySelectorAll("#start, [data-shown=playing] button")) {
    button.toggleAttribute("disabled", true);
    setTimeout(() => button.removeAttribute("disabled"), DOUBLE_TAP_MS);
  }
}

// Its buttons are replaced at every step. Disabling them outright would lose the keyboard's focus.
function restGuide() {
  byId("guide").setAttribute("aria-disabled", "true");
  setTimeout(() => byId("guide").removeAttribute("aria-disabled"), DOUBLE_TAP_MS);
}

/** The plan may be edited during its lesson. @param {Room & Overview} room */
function drawStages(room) {
  const options = room.stages.map(
    ({ id, number, format, mode }) =>
      new Option(`${number}. ${names.formats[format]} · ${names.modes[mode]}`, String(id)),
  );
  const chosen = hasChosenStage ? stages.value : null;
  if (options.map((option) => option.outerHTML).join("") !== stages.innerHTML)
    stages.replaceChildren(...options);
  const played = room.stages.findIndex(({ id }) => id === room.stage);
  const next = Math.min(played + (room.round?.unranked?.next_step ? 0 : 1), options.length - 1);
  const kept = options.findIndex((option) => option.value === chosen);
  const wanted = kept < 0 ? Math.max(next, 0) : kept;
  if (stages.selectedIndex !== wanted) stages.selectedIndex = wanted;
}

function labelStart() {
  const nextStep = room && String(room.stage) === stages.value && room.round?.unranked?.next_step;
  byId("start").textContent = nextStep ? gettext(nextStep) : gettext("Start the round");
}

/** @param {Room & Overview} room */
const wasLast = (room) =>
  !room.round?.unranked?.next_step && room.stage === room.stages[room.stages.length - 1]?.id;

/** @param {Room & Overview} room */
const statusOf = (room) =>
  [
    room.paused && gettext("Paused."),
    phaseInWords(room),
    room.phase === "podium" && wasLast(room) && gettext("That was the plan’s last round."),
    room.locked && gettext("Locked."),
  ]
    .filter(Boolean)
    .join(" ");

/** @param {Room} room */
function phaseInWords({ phase, round, players, finished, ballot }) {
  if (phase === "ended") return gettext("The lesson has ended, and everything is kept.");
  if (!round) return gettext("{players} in the room.", { players });
  const title = round.unranked
    ? gettext(round.unranked.title)
    : gettext("Round {number}", { number: round.number });
  // Translators: {title} is “Round 2”, or a format's name.
  if (phase === "podium") return gettext("{title} is over.", { title });
  if (!ballot)
    return gettext("{title}: {finished} of {players} have finished.", { title, finished, players });
  const letter = ballot.tiles.length + 1;
  return gettext("{title}: voting on letter {letter} of {length}.", { title, letter, length: round.length });
}

/** @param {HTMLElement} button */
const isOn = (button) => Boolean(room?.[/** @type {keyof typeof room} */ (button.dataset.switch)]);

/** @param {HTMLElement} button */
function tap(button) {
  const isRepeat = button === lastTap.button && performance.now() - lastTap.at < DOUBLE_TAP_MS;
  const { command, confirm: question, seat } = button.dataset;
  if (!room || isRepeat || button.closest("[aria-disabled]")) return;
  // Read before asking: the room may move on while the question is up.
  const isInGuide = byId("guide").contains(button);
  const fields = isInGuide
    ? { ...button.dataset }
    : fieldsFor(button, room, seat ? [Number(seat)] : chosenSeats());
  if (question && !confirm(question)) return;
  const name = command === "rename" ? prompt(gettext("The new name, which the whole room will see:")) : "";
  if (name === null) return;
  lastTap = { button, at: performance.now() };
  if (isInGuide) restGuide();
  // One at a time, so that they arrive in order.
  sending = sending.then(() => send(button, { ...fields, name }));
}

/**
 * What the room should become, from what the console shows now.
 * @param {HTMLElement} button
 * @param {Room & Overview} room
 * @param {number[]} seats
 */
function fieldsFor(button, room, seats) {
  const minutes =
    { "add-time": room.added_minutes + 1, "extra-minute": chosenExtraMinutes() + 1 }[button.id] ?? 0;
  const [round, position] = [room.round?.number ?? 0, room.ballot?.tiles.length];
  return {
    on: !isOn(button),
    code: room.room,
    stage: stages.value,
    round,
    position,
    minutes,
    seats,
    seat: seats[0],
  };
}

/**
 * @param {HTMLElement} button
 * @param {object} fields
 */
async function send(button, fields) {
  const request = {
    method: "POST",
    headers: { "X-CSRFToken": byId("console").dataset.csrf ?? "" },
    body: new URLSearchParams(Object.entries(fields).map(([field, value]) => [field, String(value)])),
  };
  const response = await fetchWithin(
    `/console/${roomId}/${button.dataset.command}/`,
    request,
    COMMAND_TIMEOUT_MS,
  ).catch(() => null);
  byId("problem").hidden = Boolean(response?.ok);
  if (response?.ok) return void (button.closest("#chosen") && choose(() => false));
  byId("problem").textContent =
    response?.status === 400 ? await response.text() : gettext("That did not get through. Please try again.");
  byId("problem").scrollIntoView({ block: "nearest" });
}

stages.addEventListener("change", () => {
  hasChosenStage = true;
  labelStart();
});
document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-command]");
  if (button instanceof HTMLElement) tap(button);
});
