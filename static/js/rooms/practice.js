// A word to try in the lobby. It counts for nothing, so the page judges it.

import { byId, replay } from "../shared/dom.js";
import { letterRows, SPACE_KEY } from "../play/keyboard.js";
import { saysWrong, sentences } from "../play/modes/phrases.js";
import { drawText, keyboard, say, setStage, soundGuess } from "../play/stage.js";
import { gettext } from "../shared/words.js";

export function practise() {
  /** @type {{opening: string, word: string, language: string, alphabet: string, keyboard: string[]}} */
  const practice = JSON.parse(byId("practice").textContent ?? "");
  const { opening, word, language } = practice;
  const lead_in = gettext("A practice word while you wait: {opening}", { opening });
  /** @type {{turns: import("../play/tiles.js").Text["turns"], length: number, misses: string[]}} */
  const text = { turns: [], length: word.length, misses: [] };
  let run = 0;
  const draw = (lastIsNew = false) => (keyboard.show(text.misses, ""), drawText(text, [], lastIsNew));
  setStage({ lead_in, language, opponent: "" }, [...letterRows(practice), [SPACE_KEY]], (key) => {
    const answer = word[text.turns.length];
    if (!answer || text.misses.includes(key)) return;
    run = key === answer && !text.misses.length ? run + 1 : 0;
    soundGuess(key === answer, run);
    if (key !== answer) {
      text.misses.push(key);
      replay(draw(), "missed");
      return say(sentences(saysWrong(key), gettext("Guess again.")));
    }
    const misses = text.misses.splice(0).length;
    text.turns.push({
      answer,
      mark: misses ? String(misses + 1) : "·",
      heat: Math.min(3, Math.ceil(Math.sqrt(misses))),
    });
    draw(true);
    say(
      text.turns.length < word.length
        ? gettext("Yes! Now the next letter.")
        : gettext("The letters that surprised you told you the most. Now watch the big screen."),
      "won",
    );
  });
  say(gettext("Guess the first letter of the next word."));
  draw();
}
