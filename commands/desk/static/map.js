// The players' page's map, at the desk. It sends a "pick" for a click or Enter on a tile, and marks tiles at a "light".
import { board, frame, startCamera } from "/shared/camera.js";
import { one } from "/shared/dom.js";
import "/shared/gestures.js";
import { boxAround, mark, shapeOf } from "/shared/marks.js";
import { putCursor, steer } from "/shared/steering.js";

const TILES = JSON.parse(board.dataset.tiles);
const NUMBERS = new Map(TILES.map(([name], number) => [name, number]));
const VIEW = `view of ${location.pathname} ${board.dataset.width}`;
const LEGIBLE = 44; // pixels to a tile
const [lit, chosen] = [board.dataset.lit, board.dataset.chosen].map((each) => JSON.parse(each));
const numbered = (names) => names.map((name) => NUMBERS.get(name)).filter((number) => number !== undefined);

function light({ lit = [], chosen = [], unsure = false }) {
  const bright = new Set(numbered([...lit, ...chosen]));
  mark("veiled", lit.length ? [...TILES.keys()].filter((tile) => !bright.has(tile)) : []);
  mark("reach", unsure ? [] : numbered(lit));
  mark("unrolled", unsure ? numbered(lit) : []);
  mark("chosen", numbered(chosen));
  return [...bright];
}

// The camera moves only if the tiles are out of sight, or too small to read.
function bringIntoView(tiles) {
  const [view, ...boxes] = [board, ...tiles.slice(0, 200).map(shapeOf)].map((each) => each.getBoundingClientRect());
  const isOut = (box) => box.right < view.left || box.left > view.right || box.bottom < view.top || box.top > view.bottom;
  if (boxes.some(isOut) || boxes[0].width < LEGIBLE) frame(boxAround(tiles), (2 * LEGIBLE) / shapeOf(tiles[0]).getBBox().width);
}

function pick(tile, shield) {
  const [name] = TILES[tile];
  const field = one("#picked");
  putCursor(tile);
  board.dispatchEvent(new CustomEvent("pick", { detail: { name, shield } }));
  if (!field || (lit.length && !lit.includes(name))) return;
  Object.assign(field, { value: name, disabled: false });
  field.form.requestSubmit();
  field.disabled = true; // the form's own buttons send no tile
}

board.addEventListener("light", ({ detail }) => {
  const tiles = light(detail);
  if (detail.lit.length) bringIntoView(tiles);
  if (tiles.length) putCursor(NUMBERS.get(detail.chosen[0] ?? detail.lit[0]));
});

// From afar a shield is drawn larger than life, so a click on one also tells whose it is and where it stands.
board.addEventListener("tap", ({ detail: under }) => {
  const drawn = under.map((each) => each.closest("[data-at] > g")).find(Boolean);
  const [letter, number] = [...(drawn?.querySelectorAll("text") ?? [])].map((each) => each.textContent);
  const shield = drawn && { at: drawn.parentElement.dataset.at, letter, number };
  const shape = under.find((each) => each.matches(".tiles use"));
  if (shape || shield) pick(shape ? Number(shape.dataset.tile) : NUMBERS.get(shield.at), shield);
});

// Every order loads the page anew, and the map should stay where it was.
addEventListener("pagehide", () => {
  const [view, whole] = [board, one("#board > svg")].map((each) => each.getBoundingClientRect());
  const scale = whole.width / Number(board.dataset.width);
  const [x, y, width, height] = [view.x - whole.x, view.y - whole.y, view.width, view.height].map((each) => each / scale);
  if (board.classList.contains("zoomed")) sessionStorage.setItem(VIEW, JSON.stringify({ x, y, width, height }));
  else sessionStorage.removeItem(VIEW);
});

steer({ firstTile: () => numbered([...chosen, ...lit])[0] ?? 0, spoken: (tile) => TILES[tile][1], enter: pick });
startCamera();
if (sessionStorage.getItem(VIEW)) frame(JSON.parse(sessionStorage.getItem(VIEW)));
light({ lit, chosen });
