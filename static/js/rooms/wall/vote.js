// The room against the machine: the text so far, the countdown, and the last letter's tally.

import { ballotText, drawTiles } from "../../play/tiles.js";
import { byId, make, replay } from "../../shared/dom.js";
import { face, signed } from "../../shared/runners.js";
import { Countdown } from "../countdown.js";
import { gettext, ngettext, number } from "../../shared/words.js";

/** @import { Ballot, Overview, Room } from "../../live/protocol.js" */

const HURRY_SECONDS = 3;
const SHORTEST_RUN = 3;

const clock = new Countdown(drawClock);
let drawn = "";
let longestWait = 1;

/**
 * @param {Room & Overview} room
 * @param {Ballot} ballot
 */
export function drawVote(room, ballot) {
  clock.set(room.ballot_seconds, room.paused);
  byId("voted").textContent = gettext("{voted} of {players} voted", {
    voted: room.voted,
    players: room.players,
  });
  Object.assign(byId("turnout"), { max: room.players || 1, value: room.voted });
  if (drawn === `${room.round?.number} ${ballot.tiles.length}`) return;
  drawn = `${room.round?.number} ${ballot.tiles.length}`;
  document.body.dataset.language = ballot.language;
  byId("lead-in").textContent = ballot.lead_in;
  byId("model-written").hidden = !ballot.model_written;
  byId("lead-in").lang = byId("tiles").lang = ballot.language;
  drawTiles(byId("tiles"), ballotText(ballot, room.round?.length ?? 0), [], true);
  drawScores(ballot);
  drawReveal(ballot);
}

/** @param {number | null} left  Null until the first vote. */
function drawClock(left) {
  longestWait = Math.max(longestWait, left ?? 0);
  byId("ballot-clock").textContent = String(left ?? "?");
  const dial = byId("dial");
  dial.style.setProperty("--spent", String(left === null ? 0 : 1 - left / longestWait));
  dial.classList.toggle("counting", left !== null);
  dial.classList.toggle("hurry", left !== null && left <= HURRY_SECONDS);
}

/** @param {Ballot} ballot */
function drawScores({ points, opponent_points: theirs, opponent, opponent_face, last }) {
  byId("my-score").textContent = number(points);
  byId("their-score").textContent = number(theirs);
  byId("my-gain").textContent = last ? signed(last.points) : "";
  byId("their-gain").textContent = last ? signed(last.opponent.points) : "";
  byId("opponent").textContent = gettext(opponent);
  byId("opponent-face").replaceChildren(face(opponent_face));
  byId("our-side").classList.toggle("winning", points > theirs);
  byId("their-side").classList.toggle("winning", theirs > points);
}

/** @param {Ballot} ballot */
function drawReveal(ballot) {
  byId("outcome").textContent = outcome(ballot);
  byId("last-turn").textContent = lastTurnInWords(ballot);
  const most = Math.max(1, ...ballot.tally.map(([, votes]) => votes));
  const columns = ballot.tally.map(([symbol, votes]) => {
    const bar = make("span", "column");
    bar.style.setProperty("--share", String(votes / most));
    const isRight = symbol === ballot.last?.answer;
    const count = make("span", "figure", isRight ? make("span", "correct", "✓ ") : "", String(votes));
    const label =
      symbol === " "
        ? Object.assign(make("b", "", "␣"), { title: gettext("space") })
        : Object.assign(make("b", "", symbol), { lang: ballot.language });
    return make("li", isRight ? "right" : "", count, bar, label);
  });
  byId("tally").replaceChildren(...columns);
  replay(byId("reveal"), "revealing");
}

/** @param {Ballot} ballot */
function outcome({ last, tiles, tally }) {
  if (!last) return gettext("What comes next?");
  if (!tally.some(([, votes]) => votes)) return gettext("Nobody voted.");
  if (last.misses) {
    const right = tally.find(([symbol]) => symbol === last.answer)?.[1];
    if (!right) return gettext("That fooled everyone!");
    return tally.some(([, votes]) => votes > right) ? gettext("Outvoted!") : gettext("A tied vote!");
  }
  const marks = tiles.map(([, mark]) => mark).reverse();
  const run = [...marks, ""].findIndex((mark) => mark !== marks[0]);
  return run >= SHORTEST_RUN ? gettext("{count} in a row!", { count: run }) : gettext("Right first time!");
}

/** @param {Ballot} ballot */
function lastTurnInWords({ last, opponent }) {
  if (!last)
    return gettext("Vote for a letter or a space. The one with the most votes is the room’s first guess.");
  const data = { machine: gettext(opponent), theirs: last.opponent.misses + 1 };
  return ngettext(
    "The room took {count} guess; {machine} took {theirs}.",
    "The room took {count} guesses; {machine} took {theirs}.",
    last.misses + 1,
    data,
  );
}
