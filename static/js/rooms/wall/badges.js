// Who is who on the projector. A badge has a mark as well as a colour.

import { make } from "../../shared/dom.js";
import { face } from "../../shared/runners.js";

/** @import { Overview } from "../../live/protocol.js" */

const COLOURS = 10;
/** @type {Record<string, string | undefined>} */
const TEAM_MARKS = {
  Ampersands: "&",
  Brackets: "[\u200a]",
  Commas: ",",
  Dashes: "—",
  Ellipses: "…",
  FullStops: ".",
  Glyphs: "¶",
  Hyphens: "-",
};

/**
 * @param {string} mark
 * @param {number} number
 */
function badge(mark, number) {
  const element = make("span", `wall-badge colour-${number % COLOURS}`, make("span", "", mark));
  element.classList.toggle("low", ",.…".includes(mark));
  element.classList.toggle("wide", mark.length > 2);
  element.setAttribute("aria-hidden", "true");
  return element;
}

/**
 * A pupil has a seat, and a team has none.
 * @param {Overview} room
 * @param {{name: string, seat?: number, team?: string | null, picture?: string}} runner  `team` is untranslated.
 */
export function badgeOf(room, { name, seat, team, picture }) {
  if (picture) return face(picture);
  const [initial] = name;
  if (seat !== undefined) return badge(initial, seat);
  const number = room.team_progress.findIndex((each) => each.name === team);
  // A class’s name often starts with its year, which on a podium would be read as a place.
  const [letter] = name.match(/[\p{Lu}\p{Ll}]/u) ?? name;
  return badge(TEAM_MARKS[team?.replace(" ", "") ?? ""] ?? letter, Math.max(0, number));
}
