// What a tap or a key does on the map: it opens a tile, or completes the order that is being aimed.
import { aimBar, aimWith, moverBehind, onlyMoverOn } from "./aiming.js";
import { basket, compose, uncopied } from "./basket.js";
import { WHOLE, board, frame, startCamera } from "./camera.js";
import { DATA, among, numbers, onNews, reader } from "./data.js";
import { one } from "./dom.js";
import { boxAround, firstTile, mark, shapeOf } from "./marks.js";
import { closeSheet, enterSheet } from "./sheet.js";
import { cursor, putCursor, steer } from "./steering.js";
import { showTile, spokenTile } from "./tiles.js";
import { LATEST, goToTurn, playback } from "./turns.js";

// It comes no closer by itself than 115 pixels to a tile, so that the land around stays in sight.
const near = () => 115 / shapeOf(firstTile()).getBBox().width;
const pointing = { aim: null, open: null };

function ownLand() {
  const [, land] = DATA.map.turns[playback.turn].owners.find(([seat]) => Number(seat) === reader.me?.seat) ?? [];
  return [...numbers(land), ...(reader.me?.armies ?? []).map((army) => army.tile)].filter(shapeOf);
}

// A region may have had another name in the turn that shows.
const tileCalled = (name) => new Map(DATA.map.turns[playback.turn].names).get(name) ?? DATA.map.tiles.indexOf(name);

function goHome() {
  const land = ownLand();
  frame(land.length ? boxAround(land) : WHOLE, land.length ? near() : Infinity);
}

const aimedAt = (aim) => [...numbers(aim?.offer?.tiles ?? aim?.army.unrolled), ...(aim?.army ? [aim.army.tile] : [])];

function markAll() {
  const { aim, open } = pointing;
  const now = playback.turn === LATEST;
  const picked = basket.orders.flatMap((each) => (each.offer.takes?.startsWith("tile") ? each.targets : []));
  const lit = new Set(aimedAt(aim));
  mark("veiled", lit.size > 1 ? [...DATA.map.tiles.keys()].filter((tile) => !lit.has(tile)) : []);
  mark("reach", numbers(aim?.offer?.tiles));
  mark("unrolled", numbers(aim?.army?.unrolled));
  mark("picked", now ? picked : []);
  mark("chosen", [open ?? aim?.army?.tile]);
}

function setAim(aim) {
  pointing.aim = aim;
  one("#aim").replaceChildren(...(aim ? aimBar(aim, () => setAim(null)) : []));
  one("#aim").hidden = !aim;
  markAll();
}

function takeAim({ army, offer }) {
  const aim = army ? aimWith(army) : { offer };
  goToTurn(LATEST);
  closeSheet();
  setAim(aim);
  const tiles = aimedAt(aim);
  putCursor(aim.army?.tile ?? tiles[0]);
  frame(boxAround(tiles), near());
  one("#view").scrollIntoView();
  board.focus({ preventScroll: true });
}

function openTile(tile) {
  showTile(tile);
  pointing.open = tile;
  markAll();
}

function choose(tile, shield) {
  const { aim } = pointing;
  putCursor(tile);
  const tapped = shield && moverBehind(shield, tile);
  if (among(aim?.offer?.tiles, tile)) {
    compose(aim.offer, tile);
  } else if (tapped && tapped.army.number !== aim?.army?.number) {
    takeAim(tapped);
  } else {
    if (aim?.army?.tile !== tile) setAim(onlyMoverOn(tile) ?? aim);
    openTile(tile);
  }
  const [shape, dock] = [shapeOf(tile), one("#dock")].map((each) => each.getBoundingClientRect());
  if (shape.bottom > dock.top && shape.right > dock.left) scrollBy(0, Math.min(shape.bottom - dock.top + 8, dock.height));
}

steer({
  firstTile: () => ownLand()[0] ?? firstTile(),
  spoken: spokenTile,
  enter(tile) {
    choose(tile);
    enterSheet();
  },
});

// From afar an army is drawn larger than life, and a tap on it means its own tile.
// A tile that is being aimed at comes first, unless the tap is on another army of the stack.
board.addEventListener("tap", ({ detail: under }) => {
  const army = under.map((each) => each.closest("[data-at]")).find(Boolean);
  const shield = under.map((each) => each.closest("[data-at] > g")).find(Boolean);
  const shape = under.find((each) => each.matches(".tiles use"));
  const aimed = shape && among(pointing.aim?.offer?.tiles, Number(shape.dataset.tile));
  const mover = shield && moverBehind(shield, tileCalled(army.dataset.at));
  const another = mover && mover.army.number !== pointing.aim?.army?.number && mover.army.tile === pointing.aim?.army?.tile;
  if (army && (another || !aimed)) choose(tileCalled(army.dataset.at), shield);
  else if (shape) choose(Number(shape.dataset.tile));
});
onNews("aim", takeAim);
// An order ends the aim, so that a look at the next tile doesn't change it. Placing goes on until all are placed,
// and an army whose pace was changed shows its new reach.
onNews("basket", () => {
  const last = uncopied().at(-1);
  const army = reader.me?.armies.find((each) => each.number === pointing.aim?.army?.number);
  if (army && last?.offer.then) takeAim({ army });
  else setAim(last?.offer.takes === "tiles" && last.targets.length < last.offer.most ? { offer: last.offer } : null);
});
onNews("sheet", () => {
  pointing.open = null;
  markAll();
});
onNews("turn", () => {
  if (!shapeOf(cursor.tile)) putCursor(null); // not on that turn's map
  setAim(null);
  if (pointing.open !== null) openTile(pointing.open);
});
onNews("reader", () => {
  one("#home").hidden = !ownLand().length;
  setAim(null);
  goHome();
});
onNews("start", () => {
  Object.assign(board, { tabIndex: 0, role: "application" });
  startCamera();
});
one("#home").addEventListener("click", goHome);
addEventListener("beforeprint", () => one("#sheets").replaceChildren(one("#to-print").content.cloneNode(true)));
addEventListener("afterprint", () => one("#sheets").replaceChildren());
