// The home page's lesson: one letter, at the game's own prices.

import { Keyboard, letterRows } from "../play/keyboard.js";
import { capitals, saysForeign, sentences } from "../play/modes/phrases.js";
import { byId, make, replay } from "../shared/dom.js";
import { gettext } from "../shared/words.js";

const MISSES_BEFORE_HINT = 3;

/** @type {{answer: string, rest: string, hint: string, worths: number[], keyboard: string[]}} */
const rules = JSON.parse(byId("first-letter-rules").textContent ?? "");
const [tile, remark, keys] = ["open-tile", "first-remark", "first-keys"].map(byId);
/** @type {string[]} */
const misses = [];

/** @param {string} text */
const say = (text) => remark.replaceChildren(make("p", "", text));
const worth = () => rules.worths[misses.length];

/** @param {string} letter */
function miss(letter) {
  misses.push(letter);
  keyboard.show(misses, "");
  tile.children[1].textContent = String(worth());
  replay(tile, "missed");
  const isStuck = misses.length >= MISSES_BEFORE_HINT;
  const wrong = gettext("Not {letter}. Now it is worth {worth}.", {
    letter: capitals(letter),
    worth: worth(),
  });
  say(sentences(wrong, isStuck ? rules.hint : gettext("Guess again.")));
}

function cheer() {
  tile.children[0].textContent = rules.answer;
  tile.className = `tile landed heat-${Math.min(misses.length, 2)}`;
  tile.after(...[...rules.rest].map((letter) => make("span", "tile unrolled", make("b", "", letter))));
  // The keys leave their room to the cheer, so that Play does not jump under a finger.
  const turn = /** @type {HTMLElement} */ (keys.parentElement);
  turn.style.minHeight = `${turn.offsetHeight}px`;
  keys.hidden = true;
  byId("first-letter").classList.add("solved");
  remark.replaceChildren(
    make(
      "p",
      "cheer",
      misses.length ? gettext("Got it!") : gettext("First guess!"),
      " ",
      make("b", "figure", `+${worth()}`),
    ),
    make("p", "", gettext("That is the whole game. The sooner you find a letter, the more it pays.")),
  );
  byId("play").focus({ preventScroll: true });
}

const keyboard = new Keyboard(keys, {
  onPress(letter) {
    if (keys.hidden || misses.includes(letter)) return;
    if (letter === rules.answer) cheer();
    else miss(letter);
  },
  onForeignLetter: (letter) => say(saysForeign(letter)),
});
keyboard.layOut(letterRows(rules));
