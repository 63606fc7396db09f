// How each mode is played and talked about. Nothing else may branch on which mode is in play.

import { bets } from "./bets.js";
import { betty } from "./betty.js";
import { letters } from "./letters.js";
import { words } from "./words.js";

/** @import { Move, Snapshot, Verdict } from "../../live/protocol.js" */

/**
 * @typedef {object} Mode
 * @property {(state: Snapshot) => import("../keyboard.js").Key[][]} keys  The rows of the keyboard.
 * @property {(draft: string, key: string, state: Snapshot) => {draft: string, move?: Move}} press
 *   What a key does, given what has been typed and not yet sent.
 * @property {(state: Snapshot, draft: string) => string | undefined} prompt  What to do next, if it needs saying.
 * @property {(state: Snapshot, verdict: Verdict) => string} remark
 * @property {(state: Snapshot) => number} [worth]  What the open tile pays, if that is the player's choice.
 * @property {boolean} [wholeWords]
 */

/** @type {Record<string, Mode>} */
export const MODES = { letters, words, betty, bets };
