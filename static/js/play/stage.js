// The play screen: the passage, the running scores and the keyboard. Whatever is being played draws on it.

import { byId, make } from "../shared/dom.js";
import { Keyboard } from "./keyboard.js";
import { spoken } from "./modes/phrases.js";
import { drawTiles } from "./tiles.js";

const FULL_TUG_BITS = 30;

/** @type {(key: string) => void} */
let onKey = () => {};
export const keyboard = new Keyboard(byId("keyboard"), {
  onPress: (key) => onKey(key),
  onForeignLetter: (letter) =>
    say(`${spoken(letter)} is not in this text’s alphabet. Switch your keyboard, or use the keys here.`),
});

// A control that kept the focus after use would take the space bar from the game.
const focusOnGame = () => byId("typing").focus({ preventScroll: true });
const menu = document.querySelector(".menu");
menu?.addEventListener("toggle", () => menu.hasAttribute("open") || focusOnGame());
document.addEventListener("keydown", ({ key }) => key === "Escape" && menu?.removeAttribute("open"));
document.addEventListener(
  "click",
  ({ target }) => target instanceof Element && target.closest(".stage-head button") && focusOnGame(),
);

byId("typing").addEventListener("keydown", (event) => {
  if (event.key !== ".") return;
  const text = `${byId("lead-in").textContent} ${byId("text-so-far").textContent}`;
  // A new node is read out even when its words are the same.
  byId("read-again").replaceChildren(make("span", "", text.endsWith(" ") ? `${text}, space` : text));
});

// Turning a phone would otherwise leave the tile being played out of sight.
const scrollToCursor = () => (byId("passage").scrollTop = byId("passage").scrollHeight);
new ResizeObserver(scrollToCursor).observe(byId("passage"));

export function showStage() {
  byId("board").hidden = false;
  focusOnGame();
}

/**
 * @param {{lead_in: string, language: string, opponent: string, model_written?: boolean}} passage
 * @param {import("./keyboard.js").Key[][]} keys
 * @param {(key: string) => void} keyListener
 */
export function setStage({ lead_in, language, opponent, model_written }, keys, keyListener, whose = "your") {
  byId("lead-in").textContent = lead_in;
  byId("model-written").hidden = !model_written;
  byId("passage").lang = byId("board").dataset.language = language;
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
  byId("text-so-far").textContent = [...text.turns.map((turn) => turn.answer), ...awaiting].join(
    wholeWords ? " " : "",
  );
  byId("count").textContent = `${text.turns.length} / ${text.length}`;
  Object.assign(byId("progress"), { max: text.length, value: text.turns.length });
  scrollToCursor();
  return cursor;
}

/**
 * @param {import("../live/protocol.js").Scores} scores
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
