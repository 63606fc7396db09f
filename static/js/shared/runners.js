// How anyone in a race is shown: a face, and points.

import { make } from "./dom.js";
import { number } from "./words.js";

/** @param {number} points */
export const signed = (points) => `${points > 0 ? "+" : ""}${number(points)}`;

/** @param {string} name  A machine's face, "you" or "person". */
export const face = (name) =>
  Object.assign(make("img", "face"), { src: new URL(`../../faces/${name}.svg`, import.meta.url), alt: "" });
