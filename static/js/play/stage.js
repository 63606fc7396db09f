// The play screen: the passage, the talk and the keyboard. Whatever is being played draws on it.

import { byId, make, replay } from "../shared/dom.js";
import { Keyboard, SPACE_KEY } from "./keyboard.js";
import { chooseLayout, layoutsFor } from "./layouts.js";
import { saysForeign, sentences } from "./modes/phrases.js";
import { face } from "../shared/runners.js";
import { isCheered, showGain, standingsInWords } from "./scoreboard.js";
import { sound, soundHit } from "./sound.js";
import { drawTiles } from "./tiles.js";
import { gettext, pageLanguage } from "../shared/words.js";

/** @type {(key: string) => void} */
let onKey = () => {};
export const keyboard = new Keyboard(byId("keyboard"), {
  onPress: (key) => onKey(key),
  onForeignLetter: (letter) => say(saysForeign(letter)),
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

const layoutChoice = /** @type {HTMLSelectElement} */ (byId("layout"));
layoutChoice.addEventListener("change", () => {
  chooseLayout(layoutChoice.value);
  keyboard.rearrange();
});

function offerLayouts() {
  const { offered, inUse } = layoutsFor(keyboard.letters);
  const options = offered.map(({ key, name }) => new Option(name, key, false, key === inUse.key));
  layoutChoice.replaceChildren(...options);
}

byId("typing").addEventListener("keydown", ({ key }) => {
  const text = `${byId("lead-in").textContent} ${byId("text-so-far").textContent}`;
  if (key === ".") readOut(text.endsWith(" ") ? `${text}, ${SPACE_KEY.label}` : text);
  if (key !== "," || byId("board").classList.contains("unscored")) return;
  const worth = byId("tiles").querySelector(".cursor i")?.textContent;
  readOut(sentences(standingsInWords(), worth ? gettext("This one is worth {worth}.", { worth }) : false));
});

/** A new node is read out even when its words are the same. @param {string} text */
const readOut = (text) => byId("read-again").replaceChildren(make("span", "", text));

/** As little as will do, to keep the most text in sight. */
export function scrollToCursor() {
  const passage = byId("passage");
  const cursor = passage.querySelector(".word .cursor");
  passage.scrollTop += cursor
    ? cursor.getBoundingClientRect().bottom - passage.getBoundingClientRect().bottom
    : passage.scrollHeight;
}
// Turning a phone would otherwise leave the tile being played out of sight.
new ResizeObserver(scrollToCursor).observe(byId("passage"));

export function showStage() {
  byId("board").hidden = false;
  focusOnGame();
}

/**
 * @param {{lead_in: string, language: string, opponent: string, opponent_face?: string, model_written?: boolean}} passage
 * @param {import("./keyboard.js").Key[][]} keys
 * @param {(key: string) => void} keyListener
 */
export function setStage({ lead_in, language, opponent, opponent_face, model_written }, keys, keyListener) {
  byId("lead-in").textContent = lead_in;
  byId("model-written").hidden = !model_written;
  byId("model-written").lang = pageLanguage;
  byId("passage").lang = byId("lead-in").lang = byId("board").dataset.language = language;
  byId("speaker").replaceChildren(opponent && opponent_face ? face(opponent_face) : "");
  byId("board").classList.remove("finished");
  speak("");
  showGain(null);
  byId("board").classList.toggle("unscored", !opponent);
  keyboard.layOut(keys);
  offerLayouts();
  onKey = keyListener;
}

/**
 * Returns the tile being played.
 * @param {import("./tiles.js").Text} text
 * @param {string[]} awaiting
 */
export function drawText(text, awaiting, lastIsNew = false, wholeWords = false) {
  const cursor = drawTiles(byId("tiles"), text, awaiting, lastIsNew, wholeWords);
  const toCome = text.length - text.turns.length - Math.max(1, awaiting.length);
  const slot = () => make("span", wholeWords ? "slot whole-word" : "slot");
  byId("tiles").append(...Array.from({ length: toCome }, slot));
  byId("text-so-far").textContent = [...text.turns.map((turn) => turn.answer), ...awaiting].join(
    wholeWords ? " " : "",
  );
  byId("count").textContent = `${text.turns.length} / ${text.length}`;
  Object.assign(byId("progress"), { max: text.length, value: text.turns.length });
  scrollToCursor();
  return cursor;
}

/**
 * The sound of a guess.
 * @param {boolean} isRight
 * @param {number} run  First guesses in a row, this one included.
 */
export function soundGuess(isRight, run) {
  if (isCheered(run)) sound("cheer");
  else if (run) soundHit(run);
  else sound(isRight ? "found" : "miss");
}

/** @param {string} line  The machine's own words, or none. */
export function speak(line) {
  if (byId("speech").textContent === line) return;
  byId("speech").textContent = line;
  if (line) replay(byId("speaker"), "speaking");
}

/** @param {string} text */
export function say(text, tone = "") {
  const [parts, { lang }] = [text.split(/[\u2068\u2069]/), byId("passage")];
  // Setting the same words again would have a screen reader repeat them.
  if (byId("commentary").textContent !== parts.join("")) {
    const marked = parts.map((part, at) => (at % 2 ? Object.assign(make("span", "", part), { lang }) : part));
    byId("commentary").replaceChildren(make("span", "", ...marked));
  }
  byId("commentary").className = ["commentary", tone].join(" ");
}
