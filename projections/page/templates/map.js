// The map is whole without this script, which adds the slider and the tiles' histories.
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const slider = one("#turn");
let timer = null;

function showTurn(turn) {
  slider.value = turn;
  for (const layer of all("#board [data-turn]")) {
    const shown = layer.dataset.turn.split(" ").includes(slider.value);
    layer.setAttribute("display", shown ? "inline" : "none");
    if (shown && layer.dataset.title) {
      one("#turn-name").textContent = layer.dataset.title;
      slider.setAttribute("aria-valuetext", layer.dataset.title);
    }
  }
  dimLaterEntries();
}

function dimLaterEntries() {
  for (const entry of all("#tile li")) {
    entry.classList.toggle("later", Boolean(slider) && Number(entry.dataset.turn) > slider.valueAsNumber);
  }
}

function pause() {
  clearInterval(timer);
  timer = null;
  one("#play").textContent = "Play";
}

function play() {
  if (slider.value === slider.max) showTurn(0);
  one("#play").textContent = "Pause";
  timer = setInterval(() => {
    showTurn(slider.valueAsNumber + 1);
    if (slider.value === slider.max) pause();
  }, 1400);
}

function showTile(tile) {
  // A tile is known by its name, percent-encoded. A card is drawn once for each place that it has had.
  for (const each of all(".tiles use")) each.classList.toggle("chosen", each.dataset.tile === tile.dataset.tile);
  const entries = all(`#story [data-tiles~="${tile.dataset.tile}"]`).map((entry) => {
    const copy = entry.cloneNode(true);
    const turn = entry.closest("[data-when]").dataset;
    copy.removeAttribute("id");
    copy.dataset.turn = turn.turn ?? -1;
    copy.firstChild.prepend(`${turn.when} · `);
    return copy;
  });
  one("#tile h3").textContent = tile.textContent + (entries.length ? "" : ": nothing has happened here.");
  one("#tile ol").replaceChildren(...entries);
  dimLaterEntries();
  one("#tile").scrollIntoView({ block: "nearest" });
}

one("#controls").hidden = one("#tile").hidden = false;
for (const tiles of all(".tiles")) {
  tiles.addEventListener("click", (event) => showTile(event.target.closest("[data-tile]")));
}
one("#zoom").addEventListener("click", (event) => {
  event.target.setAttribute("aria-pressed", one("#board").classList.toggle("zoomed"));
});
if (slider) {
  one("#play").addEventListener("click", () => (timer ? pause() : play()));
  slider.addEventListener("input", () => {
    pause();
    showTurn(slider.value);
  });
  document.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && !event.altKey && !event.metaKey && !event.target.matches("input, .scroll")) {
      pause();
      showTurn(slider.valueAsNumber + step);
    }
  });
}
