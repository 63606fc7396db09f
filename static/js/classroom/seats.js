// The host's list of pupils. Rows change in place and keep their order, so a tap never lands on the wrong one.

import { byId, make } from "../shared/dom.js";
import { gettext, ngettext } from "../shared/words.js";
import { teamName } from "../rooms/wording.js";

/** @import { HostedSeat, Overview, Room } from "../live/protocol.js" */

/** @type {Map<number, {row: HTMLElement, box: HTMLInputElement, name: HTMLElement, note: HTMLElement, figure: HTMLElement}>} */
const rows = new Map();
/** @type {Room & Overview | null} */
let shown = null;
const filter = /** @type {HTMLInputElement} */ (byId("filter"));

export const chosenSeats = () => [...rows].filter(([, { box }]) => box.checked).map(([seat]) => seat);

/** The extra minutes of the first pupil ticked. */
export const chosenExtraMinutes = () =>
  (shown?.seats.find(({ seat }) => seat === chosenSeats()[0])?.extra_seconds ?? 0) / 60;

/** @param {(seat: number) => boolean} isChosen */
export function choose(isChosen) {
  for (const [seat, { box }] of rows) box.checked = isChosen(seat);
  drawChoice();
}

/** @param {Room & Overview} room */
export function drawRoster(room) {
  drawRemoved(room);
  shown = room;
  const seats = [...room.seats].sort((one, other) => one.seat - other.seat);
  const present = new Set(seats.map((seat) => seat.seat));
  for (const [seat, { row }] of rows) {
    if (present.has(seat)) continue;
    rows.delete(seat);
    row.remove();
  }
  for (const seat of seats) {
    const { name, note, figure } = rows.get(seat.seat) ?? addRow(seat.seat);
    const code =
      seat.move_code &&
      gettext("seat code {code}", { code: `${seat.move_code.slice(0, 4)} ${seat.move_code.slice(4)}` });
    const extra = seat.extra_seconds && gettext("+{minutes} min", { minutes: seat.extra_seconds / 60 });
    name.textContent = seat.name;
    note.textContent = [
      seat.label,
      seat.team && teamName(room, seat.team),
      extra,
      seat.empty && gettext("no device"),
      code,
    ]
      .filter(Boolean)
      .join(" · ");
    figure.textContent = progressOf(seat, room);
  }
  byId("nobody").hidden = seats.length > 0;
  applyFilter();
  drawChoice();
}

/**
 * @param {HostedSeat} seat
 * @param {Room} room
 */
function progressOf({ score, points, position, closed }, { round, ballot }) {
  if (!round || ballot) return "";
  if (score === null) return gettext("not started");
  // Translators: how many letters a pupil has played.
  if (round.unranked) return gettext("{count} done", { count: position }) + (closed ? " ✓" : "");
  return closed && points !== null
    ? ngettext("{count} point", "{count} points", points)
    : `${position} / ${round.length}`;
}

/** @param {Room & Overview} room */
function drawRemoved({ removed }) {
  if (String(removed.map(({ seat }) => seat)) === String(shown?.removed.map(({ seat }) => seat))) return;
  byId("removed").hidden = !removed.length;
  byId("removed-seats").replaceChildren(
    ...removed.map(({ seat, name, label }) => {
      const button = make("button", "button small", gettext("Let back in"));
      Object.assign(button.dataset, { command: "restore", seat });
      button.setAttribute("aria-label", gettext("Let back in: {name}", { name: label || name }));
      return make(
        "li",
        "",
        make("span", "name", make("bdi", "", name), make("small", "", label ?? "")),
        button,
      );
    }),
  );
}

/** @param {number} seat */
function addRow(seat) {
  const box = Object.assign(make("input", ""), { type: "checkbox" });
  const [name, note, figure] = [make("bdi", ""), make("small", ""), make("span", "figure")];
  const row = make("li", "", make("label", "", box, make("span", "name", name, note), figure));
  const parts = { row, box, name, note, figure };
  rows.set(seat, parts);
  // Someone who is let back in returns to their old place.
  const next = Math.min(...[...rows.keys()].filter((other) => other > seat));
  byId("roster").insertBefore(row, rows.get(next)?.row ?? null);
  return parts;
}

function applyFilter() {
  const wanted = filter.value.trim().toLowerCase();
  for (const { row } of rows.values()) row.hidden = !row.textContent?.toLowerCase().includes(wanted);
}

function drawChoice() {
  const count = chosenSeats().length;
  byId("chosen").hidden = !count;
  byId("remove").textContent = count > 1 ? gettext("Remove {count}", { count }) : gettext("Remove");
  for (const button of document.querySelectorAll("[data-one]")) button.toggleAttribute("hidden", count !== 1);
  byId("no-extra-time").hidden = count !== 1 || !chosenExtraMinutes();
}

filter.addEventListener("input", applyFilter);
byId("roster").addEventListener("change", drawChoice);
byId("choose-none").addEventListener("click", () => choose(() => false));
byId("choose-later").addEventListener("click", () => {
  const [first] = chosenSeats();
  choose((seat) => seat >= first);
});
