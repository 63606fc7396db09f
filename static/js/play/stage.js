// The play screen: the passage, the running scores and the keyboard. Whatever is being played draws on it.

import { byId, make } from "../dom.js";
import { Keyboard } from "./keyboard.js";
import { drawTiles } from "./tiles.js";

const FULL_TUG_BITS = 30;

/** @type {(key: string) => void} */
let onKey = () => {};
export const keyboard = new Keyboard(byId("keyboard"), (key) => onKey(key));

byId("typing").addEventListener("keydown", (event) => {
  if (event.key !== ".") return;
  const text = `${byId("lead-in").textContent} ${byId("text-so-far").textContent}`;
  // A new node is read out even when its words are the same.
  byId("read-again").replaceChildren(make("span", "", text.endsWith(" ") ? `${text}, space` : text));
});

export function showStage() {
  byId("board").hidden = false;
  byId("typing").focus({ preventScroll: true });
}

/**
 * @param {{lead_in: string, language: string, opponent: string}} passage
 * @param {import("./keyboard.js").Key[][]} keys
 * @param {(key: string) => void} keyListener
 */
export function setStage({ lead_in, language, opponent }, keys, keyListener, whose = "your") {
  byId("lead-in").textContent = lead_in;
  byId("passage").lang = language;
  byId("opponent").textContent = opponent;
  byId("my-label").textContent = `${whose} bits a letter`;
  byId("board").classList.toggle("unscored", !opponent);
  keyboard.layOut(keys);
  onKey = keyListener;
}

/**
 * Returns the tile being played.
 * @param {import("./tiles.js").Text} text
 * @param {string[]} awaiting
 */
export function drawText(text, awaiting, lastIsNew = false, wholeWords = false) {
  const cursor = drawTiles(byId("tiles"), text, awaiting, lastIsNew, wholeWords);
  byId("text-so-far").textContent = [...text.turns.map((turn) => turn.answer), ...awaiting].join(wholeWords ? " " : "");
  byId("count").textContent = `${text.turns.length} / ${text.length}`;
  Object.assign(byId("progress"), { max: text.length, value: text.turns.length });
  byId("passage").scrollTop = byId("passage").scrollHeight;
  return cursor;
}

/**
 * @param {import("../protocol.js").Scores} scores
 * @param {number} leadBits
 */
export function drawScores({ score, opponent_score }, leadBits) {
  byId("my-score").textContent = score?.toFixed(2) ?? "–";
  byId("their-score").textContent = opponent_score?.toFixed(2) ?? "–";
  byId("tug").style.setProperty("--lead", String(Math.tanh(leadBits / FULL_TUG_BITS)));
}

/** @param {string} text */
export function say(text, tone = "") {
  // Setting the same words again would have a screen reader repeat them.
  if (byId("commentary").textContent !== text) byId("commentary").textContent = text;
  byId("commentary").className = `commentary ${tone}`;
}
