// Where the tiles lie in the turn that shows, and the marks that are laid over them.
import { all, one } from "./dom.js";

const SCENE = "#drawing > g:not([display='none'])";
export const shapeOf = (tile) => one(`${SCENE} .tiles [data-tile="${tile}"]`);
export const firstTile = () => Number(one(`${SCENE} .tiles use`).dataset.tile);

function shapesOf(tiles) {
  const wanted = new Set(tiles);
  return all(`${SCENE} .tiles use`).filter((shape) => wanted.has(Number(shape.dataset.tile)));
}

export function mark(kind, tiles) {
  for (const each of all(`.marks .${kind}`)) each.remove();
  const layer = one(`${SCENE} .marks`);
  for (const shape of shapesOf(tiles)) {
    const copy = shape.cloneNode();
    copy.classList.add(kind);
    layer.append(copy);
  }
}

export function boxAround(tiles, margin = 24) {
  const boxes = shapesOf(tiles).map((shape) => shape.getBBox());
  const [x, y] = ["x", "y"].map((axis) => Math.min(...boxes.map((box) => box[axis])) - margin);
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right + margin - x, height: bottom + margin - y };
}

function middleOf(shape) {
  const box = shape.getBBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

// The nearest tile that lies that way from `tile`. It keeps level with `lane`, or hexes would lead it off slantwise.
export function nextTile(tile, [right, down], lane) {
  const [from, level] = [tile, lane].map((each) => middleOf(shapeOf(each)));
  let best = { tile, cost: Infinity };
  for (const shape of all(`${SCENE} .tiles use`)) {
    const [x, y] = middleOf(shape);
    const ahead = (x - from[0]) * right + (y - from[1]) * down;
    const cost = ahead + 1.6 * Math.abs((x - level[0]) * down - (y - level[1]) * right);
    if (ahead > 2 && cost < best.cost - 2) best = { tile: Number(shape.dataset.tile), cost };
  }
  return best.tile;
}
