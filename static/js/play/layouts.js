// The ways to arrange a text's letters on the keyboard, and which of them this device uses.

import { pageLanguage } from "../shared/words.js";

/** @typedef {{key: string, name: string, rows: string[]}} Layout */

const SETTING = "keyboard";
// Each has a place for every language's letters. A text shows only its own.
const LATIN = [
  { key: "qwerty", name: "QWERTY", rows: ["qwertyuiopü", "asdfghjklñöä", "zxcvbnmß"] },
  { key: "qwertz", name: "QWERTZ", rows: ["qwertzuiopü", "asdfghjklñöä", "yxcvbnmß"] },
  { key: "azerty", name: "AZERTY", rows: ["azertyuiop", "qsdfghjklm", "wxcvbnñäöüß"] },
];
const LATIN_ORDER = "abcdefghijklmnñopqrstuvwxyzäöüß";
/** @type {Record<string, string>} */
const USUAL = { de: "qwertz", fr: "azerty", "fr-CA": "qwerty", "fr-CH": "qwertz" };

/** @param {string} key */
export const chooseLayout = (key) => localStorage.setItem(SETTING, key);

/**
 * @param {string[]} ownRows  The letters as they are typed in the text's language.
 * @returns {{offered: Layout[], inUse: Layout}}
 */
export function layoutsFor(ownRows) {
  const letters = [...ownRows.join("")];
  /** @param {string} row */
  const narrowed = (row) => [...row].filter((letter) => letters.includes(letter)).join("");
  const offered = letters.every((letter) => LATIN_ORDER.includes(letter))
    ? [
        ...LATIN.map((each) => ({ ...each, rows: each.rows.map(narrowed) })),
        alphabetical(narrowed(LATIN_ORDER)),
      ]
    : [
        { key: "own", name: ownRows[0].slice(0, 6).toUpperCase(), rows: ownRows },
        alphabetical([...letters].sort().join("")),
      ];
  const regional = navigator.language.startsWith(pageLanguage) && USUAL[navigator.language];
  const wanted = [localStorage.getItem(SETTING), regional, USUAL[pageLanguage]];
  const [inUse = offered[0]] = wanted.flatMap((key) => offered.filter((each) => each.key === key));
  return { offered, inUse };
}

/** @param {string} letters  In order. */
function alphabetical(letters) {
  const width = Math.ceil(letters.length / 3);
  const rows = [0, 1, 2].map((row) => letters.slice(row * width, (row + 1) * width));
  return { key: "abc", name: letters.slice(0, 3).toUpperCase(), rows };
}
