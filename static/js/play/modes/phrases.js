// Wording that the modes share.

/** The capital of ß would be two other letters. @param {string} text */
export const capitals = (text) => text.replace(/[^ß]+/g, (run) => run.toUpperCase());

/** @param {string} answer */
export const spoken = (answer) =>
  answer === " " ? "a space" : `“${answer.length > 1 ? answer : capitals(answer)}”`;

/** @param {string} answer */
export const spokenFirst = (answer) => spoken(answer).replace(/^a/, "A");

/** A mode explains itself for this many turns. @param {import("../../live/protocol.js").Snapshot} state */
export const isLearning = (state) => state.turns.length < 3;
