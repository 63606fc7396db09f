// Sound and vibration, and their switch. The notes are made here, so there is nothing to download.

import { byId } from "../shared/dom.js";

const MIDDLE_C_HZ = 261.63;
// Semitones above it. A run climbs this scale, in which no two notes clash.
const SCALE = [7, 9, 12, 14, 16, 19, 21, 24, 26, 28];
const NOTE_SECONDS = 0.2;
const STEP_SECONDS = 0.08;
const VOLUME = 0.12;

/** @type {Record<string, {notes: number[], buzzMs: number[]}>} */
const EFFECTS = {
  miss: { notes: [-7], buzzMs: [35] },
  found: { notes: [4], buzzMs: [8] },
  cheer: { notes: [12, 16, 19, 24], buzzMs: [15, 50, 15, 50, 15] },
  win: { notes: [7, 12, 16, 19, 16, 19, 24], buzzMs: [30, 60, 30, 60, 90] },
  finish: { notes: [7, 4, 0], buzzMs: [60] },
};

const toggle = byId("sound");
// Every lesson starts silent, whatever was chosen on this device before.
const { lesson } = toggle.dataset;
const [store, setting] = lesson ? [sessionStorage, `sound:${lesson}`] : [localStorage, "sound"];
let isOn = (store.getItem(setting) ?? (lesson ? "off" : "on")) === "on";
/** @type {AudioContext | undefined} */
let audio;

/** A browser lets sound start only while it handles a real touch or key. @param {Event} event */
function wake({ isTrusted }) {
  if (!isOn || !isTrusted || !toggle.offsetParent) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") void audio.resume();
}

/** @param {{notes: number[], buzzMs: number[]}} effect */
function perform({ notes, buzzMs }) {
  if (!isOn || !audio || document.hidden) return;
  for (const [index, note] of notes.entries()) {
    const start = audio.currentTime + index * STEP_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: MIDDLE_C_HZ * 2 ** (note / 12) });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.005);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + NOTE_SECONDS);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + NOTE_SECONDS);
  }
  // Safari cannot vibrate.
  if ("vibrate" in navigator) navigator.vibrate(buzzMs);
}

/** @param {"miss" | "found" | "cheer" | "win" | "finish"} name */
export const sound = (name) => perform(EFFECTS[name]);

/** @param {number} run  First guesses in a row, this one included. */
export const soundHit = (run) => perform({ notes: [SCALE[Math.min(run, SCALE.length) - 1]], buzzMs: [12] });

toggle.setAttribute("aria-pressed", String(isOn));
toggle.addEventListener("click", (event) => {
  isOn = !isOn;
  store.setItem(setting, isOn ? "on" : "off");
  toggle.setAttribute("aria-pressed", String(isOn));
  wake(event);
  soundHit(1);
});
for (const type of ["keydown", "pointerup"]) document.addEventListener(type, wake);
