// Wording that the modes share.

/** @param {string} answer */
export const spoken = (answer) => (answer === " " ? "a space" : `“${answer.length > 1 ? answer : answer.toUpperCase()}”`);

/** @param {string} answer */
export const spokenFirst = (answer) => spoken(answer).replace(/^a/, "A");

/** A mode explains itself for this many turns. @param {import("../protocol.js").Snapshot} state */
export const isLearning = (state) => state.turns.length < 3;
