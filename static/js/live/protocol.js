// The server's messages, as docs/protocol-replies.md describes them.

/**
 * @typedef {{misses: number, found: boolean, bits: number, points: number, tries: Try[]}} Outcome
 * @typedef {Outcome & {answer: string, mark: string, heat: number, opponent: Outcome}} Turn
 * @typedef {{value: string, confidence: number | null}} Try
 * @typedef {{before: string, after: string}} Cue
 * @typedef {{score: number | null, opponent_score: number | null, points: number, opponent_points: number}} Scores
 * @typedef {{name: string, points: number}} Ghost
 * @typedef {Scores & {ghosts: Ghost[], worth: number | null, worths?: number[]}} Running  What every verdict brings up to date.
 * @typedef {"start" | "right" | "wrong" | "leads" | "trails" | "won" | "lost" | "tied"} Occasion
 * @typedef {Running & {
 *   type: "snapshot", attempt: string, mode: string, language: string, alphabet: string, keyboard: string[],
 *   lead_in: string, length: number, max_tries: number, confidences: number[], opponent: string, seq: number, turns: Turn[],
 *   misses: Try[], closed: boolean, model_written: boolean, cue?: Cue | null, opponent_face: string,
 *   opponent_voice: Record<Occasion, string[]> | null}} Snapshot
 * @typedef {Running & Try & {
 *   type: "verdict", attempt: string, seq: number, position: number, right: boolean, turn: Turn | null,
 *   cue?: Cue | null}} Verdict
 * @typedef {{
 *   seat: number, name: string, host: boolean, team: string | null, place: number | null, position: number, closed: boolean,
 *   score: number | null, lead_bits: number, points: number | null, lead_points: number | null,
 *   wants_rematch: boolean}} Standing
 * @typedef {Scores & {
 *   lead_in: string, language: string, keyboard: string[], opponent: string, tiles: [string, string, number][],
 *   last: Turn | null, tally: [string, number][], model_written: boolean, opponent_key: string, opponent_face: string}} Ballot
 * @typedef {{title: string, task: string, over: string, question: string, next_step: string | null}} Wording
 * @typedef {Standing & {label: string | null, extra_seconds: number, move_code: string | null, empty: boolean}} HostedSeat
 * @typedef {{
 *   locked: boolean, debrief_step: number, shows_podium: boolean, seconds_left: number | null, positions: number[], voted: number,
 *   ballot_seconds: number | null, stage: number | null, added_minutes: number,
 *   stages: {id: number, name: string, number: number, format: string, mode: string}[],
 *   class_lead: {started: number, ahead: number, lead_points: number | null},
 *   team_progress: {name: string, players: number, finished: number}[],
 *   scenes: {key: string, after: number}[], seats: HostedSeat[], removed: HostedSeat[]}} Overview  For the host and the projector.
 * @typedef {{
 *   type: "room", room: string, version: number, phase: "lobby" | "playing" | "podium" | "ended",
 *   paused: boolean, ranks_hidden: boolean, scene: string | null, page_language: string | null, ballot: Ballot | null,
 *   teams: {name: string, place: number, players: number, figure: number, points: number, lead_points: number}[],
 *   machine: {key: string, name: string, face: string, points: number | null} | null, has_winner: boolean, want_rematch: number,
 *   round: {number: number, mode: string, format: string, length: number, unranked: Wording | null} | null,
 *   players: number, finished: number, standings: Standing[],
 *   more_tied: number,
 *   you?: Standing & {
 *     in_class: boolean, stands_in: boolean, attempt: string | null, seconds_left: number | null,
 *     ballot_seconds: number | null, vote: string | null, last_vote: string | null}}} Room
 * @typedef {{type: "error", code: string, message: string, seq: number | null}} Fault
 * @typedef {Snapshot | Verdict | Room | Fault | {type: "closed", attempt: string, rest: string}
 *   | {type: "seated", room: string, name: string} | {type: "voted", round: number, position: number, value: string}
 *   | {type: "dropped", attempt: string, seq: number} | {type: "pong", version: number | null}} Message
 * @typedef {{type: "guess", value: string, confidence?: number} | {type: "give_up"}} Move
 */

export {};
