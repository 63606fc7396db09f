// A word to try in the lobby. It counts for nothing, so the page judges it.

import { replay } from "../shared/dom.js";
import { letterRows, SPACE_KEY } from "../play/keyboard.js";
import { spoken } from "../play/modes/phrases.js";
import { drawText, keyboard, say, setStage, soundGuess } from "../play/stage.js";

const PASSAGE = {
  lead_in: "A practice word while you wait: The cat sat on the",
  language: "en",
  opponent: "",
};
const WORD = "mouse";
const KEYS = [...letterRows({ keyboard: ["qwertyuiop", "asdfghjkl", "zxcvbnm"] }), [SPACE_KEY]];

export function practise() {
  /** @type {{turns: import("../play/tiles.js").Text["turns"], length: number, misses: string[]}} */
  const text = { turns: [], length: WORD.length, misses: [] };
  let run = 0;
  const draw = (lastIsNew = false) => (keyboard.show(text.misses, ""), drawText(text, [], lastIsNew));
  setStage(PASSAGE, KEYS, (key) => {
    const answer = WORD[text.turns.length];
    if (!answer || text.misses.includes(key)) return;
    run = key === answer && !text.misses.length ? run + 1 : 0;
    soundGuess(key === answer, run);
    if (key !== answer) {
      text.misses.push(key);
      replay(draw(), "missed");
      return say(`Not ${spoken(key)}. Guess again.`);
    }
    const misses = text.misses.splice(0).length;
    text.turns.push({
      answer,
      mark: misses ? String(misses + 1) : "·",
      heat: Math.min(3, Math.ceil(Math.sqrt(misses))),
    });
    draw(true);
    say(
      text.turns.length < WORD.length
        ? "Yes! Now the next letter."
        : "The letters that surprised you told you the most. Now watch the big screen.",
      "won",
    );
  });
  say("Guess the first letter of the next word.");
  draw();
}
