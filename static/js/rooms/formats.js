// What the screens of a room say in the formats where nobody is ranked.

/** @type {Record<string, {title: string, task: string, over: string, question: string, nextStep?: string} | undefined>} */
const UNRANKED_FORMATS = {
  curve: {
    title: "Shannon’s curve",
    task: "Each of you has different places in different books. Does more text make the next letter easier?",
    over: "Your trials are in the class’s curve.",
    question: "Why does the curve fall? Where does each machine’s stop falling, and why?",
  },
  codec: {
    title: "Be the codec: squeeze",
    task: "Each half has its own secret text. Every letter that your half guesses becomes a dash, and need not be sent.",
    over: "Your half’s message is ready to send.",
    question: "Can the other half get the whole text back from this?",
    nextStep: "Swap and restore",
  },
  restore: {
    title: "Be the codec: restore",
    task: "You have the other half’s message. Fill in each dash with what they must have guessed.",
    over: "How much came back?",
    question: "Why were some dashes lost? Who could have restored them all?",
  },
};

/** @param {import("../live/protocol.js").Room} room */
export const unrankedFormat = (room) => UNRANKED_FORMATS[room.round?.format ?? ""];
