// Plays the turns back. Each group of the drawing lists the turns in which it shows.
import { DATA, WORDS, among, announce } from "./data.js";
import { all, one } from "./dom.js";

export const LATEST = DATA.map.turns.length - 1;
export const playback = { turn: LATEST, timer: null };
const slider = one("#turn");

function showTurn(wanted) {
  const turn = Math.max(0, Math.min(LATEST, wanted));
  if (turn === playback.turn) return;
  playback.turn = slider.value = turn;
  for (const layer of all("#board [data-turn]")) {
    layer.setAttribute("display", among(layer.dataset.turn, turn) ? "inline" : "none");
  }
  for (const line of all(".legend [data-turn]")) line.hidden = !among(line.dataset.turn, turn);
  one("#turn-name").textContent = slider.ariaValueText = DATA.map.turns[turn].title;
  announce("turn");
}

function pause() {
  clearInterval(playback.timer);
  playback.timer = null;
  one("#play").textContent = WORDS.play;
}

export function goToTurn(turn) {
  if (playback.timer) pause();
  showTurn(turn);
}

function play() {
  if (playback.turn === LATEST) showTurn(0);
  one("#play").textContent = WORDS.pause;
  playback.timer = setInterval(() => {
    showTurn(playback.turn + 1);
    if (playback.turn === LATEST) pause();
  }, 1400);
}

one("#play")?.addEventListener("click", () => (playback.timer ? pause() : play()));
slider?.addEventListener("input", () => goToTurn(slider.valueAsNumber));
document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !event.altKey && !event.metaKey && !event.target.matches("input, select, .scroll, #board")) {
    goToTurn(playback.turn + step);
  }
});
