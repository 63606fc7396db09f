// The page of a round played alone.

import { Board } from "./board.js";
import { Connection } from "../live/connection.js";
import { byId } from "../shared/dom.js";
import { showStage } from "./stage.js";

const LAST_TRIAL_PAUSE_MS = 900;

const board = new Board();
const connection = new Connection({
  greet: () => board.attempt?.resume(),
  receive: (message) => board.attempt?.receive(message),
});
board.open(byId("solo").dataset.attempt ?? "", connection, {
  onReady() {
    byId("loading").hidden = true;
    if (byId("board").hidden) showStage();
  },
  // The same address shows the result once the attempt is closed.
  onClosed() {
    const hasHadEnding = byId("board").classList.contains("finished");
    setTimeout(() => location.reload(), hasHadEnding ? 0 : LAST_TRIAL_PAUSE_MS);
  },
});
