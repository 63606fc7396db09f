// A phone in the room against the machine: one vote on each symbol.

import { letterRows, SPACE_KEY } from "../play/keyboard.js";
import { saysAnswer, spoken } from "../play/modes/phrases.js";
import { drawScoreboard, showGain } from "../play/scoreboard.js";
import { drawText, keyboard, say, setStage, soundGuess } from "../play/stage.js";
import { ballotText } from "../play/tiles.js";
import { gettext } from "../shared/words.js";

/** @import { Message, Room } from "../live/protocol.js" */

// A tap that lands just after a reveal was meant for the letter before.
const SETTLE_MS = 500;

/** @param {string} symbol */
const votedFor = (symbol) =>
  symbol === " "
    ? gettext("You voted for a space.")
    : gettext("You voted for {letter}.", { letter: spoken(symbol) });

/**
 * @param {string} answer
 * @param {boolean} wasRight
 */
function revealed(answer, wasRight) {
  if (!wasRight) return saysAnswer(answer);
  return answer === " "
    ? gettext("You were right: a space.")
    : gettext("You were right: {letter}.", { letter: spoken(answer) });
}

export class Voter {
  /** @type {Room | null} */
  #room = null;
  /** @type {{type: "vote", room: string, round: number, position: number, value: string} | null} */
  #vote = null;
  #isConfirmed = false;
  #ballotKey = "";
  #openedAt = 0;
  /** This phone's own right votes in a row. */
  #run = 0;
  #connection;

  /** @param {import("../live/connection.js").Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** @param {Room} room */
  show(room) {
    const { ballot, round, you } = (this.#room = room);
    if (!ballot || !round) return;
    const ballotKey = `${round.number} ${ballot.tiles.length}`;
    const isNew = ballotKey !== this.#ballotKey;
    if (isNew) {
      const isNext = this.#ballotKey === `${round.number} ${ballot.tiles.length - 1}`;
      this.#run = isNext && you?.last_vote === ballot.last?.answer ? this.#run + 1 : 0;
      [this.#ballotKey, this.#vote, this.#openedAt] = [ballotKey, null, performance.now()];
      setStage(ballot, [...letterRows(ballot), [SPACE_KEY]], (key) => this.#cast(key));
      keyboard.show([], "");
      showGain(ballot.last, this.#run);
      if (isNext && you?.last_vote) soundGuess(this.#run > 0, this.#run);
    }
    if (you?.vote) this.#note(you.vote, true);
    this.#draw(isNew);
  }

  get isSending() {
    return Boolean(this.#vote) && !this.#isConfirmed;
  }

  resend() {
    if (this.#vote && !this.#isConfirmed) this.#connection.send(this.#vote);
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "voted" && `${message.round} ${message.position}` === this.#ballotKey) {
      this.#note(message.value, true);
      this.#draw();
    } else if (message.type === "error" && message.code === "too_late" && this.#vote && !this.#isConfirmed) {
      this.#vote = null;
      this.#draw();
    }
  }

  /** @param {string} key */
  #cast(key) {
    if (this.#vote || performance.now() - this.#openedAt < SETTLE_MS) return;
    this.#note(key, false);
    this.resend();
    this.#draw();
  }

  /**
   * @param {string} value
   * @param {boolean} isConfirmed
   */
  #note(value, isConfirmed) {
    const { room = "", round, ballot } = this.#room ?? {};
    this.#vote = {
      type: "vote",
      room,
      round: round?.number ?? 0,
      position: ballot?.tiles.length ?? 0,
      value,
    };
    this.#isConfirmed = isConfirmed;
  }

  #draw(lastIsNew = false) {
    const { ballot, round, you } = this.#room ?? {};
    if (!ballot || !round) return;
    drawText(
      ballotText(ballot, round.length),
      this.#vote ? [this.#vote.value.replace(" ", "␣")] : [],
      lastIsNew,
    );
    drawScoreboard({ ...ballot, opponent: gettext(ballot.opponent) }, this.#run, gettext("The room"));
    if (this.#vote)
      return void (
        this.#isConfirmed && say(`${votedFor(this.#vote.value)} ${gettext("Waiting for the room…")}`)
      );
    if (!ballot.last) return say(gettext("Vote for the next letter. The room guesses in order of votes."));
    const wasRight = you?.last_vote === ballot.last.answer;
    say(
      `${revealed(ballot.last.answer, wasRight)} ${gettext("Vote for the next one.")}`,
      wasRight ? "won" : "",
    );
  }
}
