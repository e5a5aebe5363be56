// The keys and buttons that steer a map: the arrows move a cursor from tile to tile, and + and − zoom.
import { WHOLE, board, frame, keepInView, redraw, zoom } from "./camera.js";
import { one } from "./dom.js";
import { mark, nextTile, shapeOf } from "./marks.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
export const cursor = { tile: null, lane: null };
export const putCursor = (tile) => Object.assign(cursor, { tile, lane: null });

function step(factor) {
  zoom(factor);
  redraw();
}

// The cursor starts on `firstTile()`, a screen reader says `spoken(tile)`, and Enter calls `enter(tile)`.
export function steer({ firstTile, spoken, enter }) {
  board.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const tile = cursor.tile ?? firstTile();
    if (event.key in ARROWS) {
      if (cursor.lane?.key !== event.key) cursor.lane = { key: event.key, tile };
      cursor.tile = cursor.tile === null ? tile : nextTile(tile, ARROWS[event.key], cursor.lane.tile);
      mark("cursor", [cursor.tile]);
      keepInView(shapeOf(cursor.tile));
      one("#cursor").textContent = spoken(cursor.tile);
    } else if (event.key === "Enter" || event.key === " ") {
      enter(tile);
    } else if ("+=-".includes(event.key)) {
      step(event.key === "-" ? 1 / 1.5 : 1.5);
    } else {
      return;
    }
    event.preventDefault();
  });
  one("#whole").addEventListener("click", () => frame(WHOLE));
  one("#in").addEventListener("click", () => step(1.5));
  one("#out").addEventListener("click", () => step(1 / 1.5));
}
