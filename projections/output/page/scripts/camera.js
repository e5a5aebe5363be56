// Which part of the map shows. A drag or a pinch only transforms the picture, which is redrawn when it ends.
import { one } from "./dom.js";

export const board = one("#board");
const picture = one("#board > svg");
export const WHOLE = { x: 0, y: 0, width: Number(board.dataset.width), height: Number(board.dataset.height) };
const CLOSEST = 2.5; // pixels to a unit of the map
const SHIELD = 0.95; // the least that an army is drawn at, so that it can be read and tapped
const camera = { x: 0, y: 0, scale: 1, drawnAt: 1, width: 0 };

const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
const fitting = (box) => Math.min(board.clientWidth / box.width, board.clientHeight / box.height);
const allowed = (scale) => clamp(scale, fitting(WHOLE), Math.max(CLOSEST, fitting(WHOLE)));
export const isClosest = () => camera.scale >= Math.min(CLOSEST, Math.max(1.5, fitting(WHOLE) * 2)) - 0.01;

function kept(offset, room, size) {
  return size <= room ? (room - size) / 2 : clamp(offset, room - size, 0);
}

export function pan(right, down) {
  camera.x = kept(camera.x + right, board.clientWidth, WHOLE.width * camera.scale);
  camera.y = kept(camera.y + down, board.clientHeight, WHOLE.height * camera.scale);
  picture.style.transform = `translate(${camera.x}px, ${camera.y}px) scale(${camera.scale / camera.drawnAt})`;
}

export function redraw() {
  camera.drawnAt = camera.scale;
  picture.style.width = `${WHOLE.width * camera.scale}px`;
  picture.style.setProperty("--far", clamp(SHIELD / camera.scale, 1, 4.5));
  board.classList.toggle("zoomed", camera.scale > fitting(WHOLE) * 1.01);
  pan(0, 0);
}

// About a point of the window, or else the middle.
export function zoom(factor, point) {
  const frame = board.getBoundingClientRect();
  const [x, y] = point ? [point.x - frame.x, point.y - frame.y] : [frame.width / 2, frame.height / 2];
  const change = allowed(camera.scale * factor) / camera.scale;
  camera.scale *= change;
  pan((x - camera.x) * (1 - change), (y - camera.y) * (1 - change));
}

export function frame(box, closest = CLOSEST) {
  camera.scale = allowed(Math.min(closest, fitting(box)));
  camera.x = board.clientWidth / 2 - (box.x + box.width / 2) * camera.scale;
  camera.y = board.clientHeight / 2 - (box.y + box.height / 2) * camera.scale;
  redraw();
}

export function keepInView(element) {
  const [inner, outer] = [element, board].map((each) => each.getBoundingClientRect());
  const shift = (start, end) => Math.max(0, outer[start] - inner[start]) || Math.min(0, outer[end] - inner[end]);
  pan(shift("left", "right"), shift("top", "bottom"));
}

export function startCamera() {
  board.classList.add("live");
  camera.width = board.clientWidth;
  frame(WHOLE);
}

// A phone's address bar comes and goes as the page scrolls, so only a new width counts.
// A viewer may have no width at all while it opens, or is out of sight.
addEventListener("resize", () => {
  if (!board.clientWidth || board.clientWidth === camera.width) return;
  if (camera.width) zoom(board.clientWidth / camera.width, board.getBoundingClientRect());
  else frame(WHOLE);
  camera.width = board.clientWidth;
  redraw();
});
