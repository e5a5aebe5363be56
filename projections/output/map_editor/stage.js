// The picture on the screen: drawing on it, panning and zooming, and handing presses to the tool in use.

// A tool has a `kind` of map and a `hint()`. It may have `draw()`, `click(point)`, and `grab(point)`, which
// returns what a drag from there does. Any other drag pans.
const TOOLS = {};

const stage = byId("stage");
const view = { left: 0, top: 0, zoom: 1, fittingZoom: 1 };
const fingers = new Map();
let press = null;
let reach = 14; // how near a press must be, in pixels of the screen

const onScreen = (pixels) => pixels / view.zoom;
const toScreen = ([x, y]) => [(x - view.left) * view.zoom, (y - view.top) * view.zoom];
const toPicture = ([x, y]) => [view.left + onScreen(x), view.top + onScreen(y)];
const rounded = (point) => point.map((n) => +(picture ? n.toFixed(1) : n.toPrecision(8)));
const within = ([x, y]) => rounded(picture ? [clamp(x, 0, picture.width), clamp(y, 0, picture.height)] : [x, y]);
const middle = () => [stage.clientWidth / 2, stage.clientHeight / 2];
const pathOf = (points, end = "") => (points.length ? `M${points.join("L")}${end}` : "");

// The box that Fit shows: the picture, or else the map with a margin.
function sheet() {
  if (picture) return { corner: [0, 0], size: [picture.width, picture.height] };
  const { corner, size } = boxOf(draft.kind === "hexes" ? hexesOf(draft.grid).map((hex) => hex.at) : regionPoints());
  const margin = Math.max(draft.kind === "hexes" ? HEX_SIDE : 0, 0.1 * Math.max(...size)) || 100;
  return { corner: corner.map((n) => n - margin), size: size.map((n) => n + 2 * margin) };
}

function draw(tag, attributes, text = "") {
  const element = document.createElementNS(stage.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  byId("marks").append(element);
}

const drawText = ([x, y], text, size = 14) => draw("text", { x, y, "font-size": onScreen(size) }, text);

const drawHandle = ([cx, cy], look, radius = 5) => draw("circle", { cx, cy, r: onScreen(radius), class: `pin ${look}` });

function drawPin([x, y], text, look = "") {
  drawHandle([x, y], look, 7);
  drawText([x, y - onScreen(13)], text);
}

function showStage() {
  stage.setAttribute("viewBox", [view.left, view.top, onScreen(stage.clientWidth), onScreen(stage.clientHeight)]);
  byId("marks").replaceChildren();
  (draft.kind === "regions" ? drawRegions : drawHexes)();
  TOOLS[tool].draw?.();
}

// Puts a point of the picture at a spot of the screen.
function look(point, spot, zoom = view.zoom) {
  view.zoom = clamp(zoom, view.fittingZoom / 4, view.fittingZoom * 60);
  [view.left, view.top] = minus(point, spot.map(onScreen));
  showStage();
}

function fit() {
  const { corner, size } = sheet();
  view.fittingZoom = 0.94 * Math.min(stage.clientWidth / size[0], stage.clientHeight / size[1]);
  look([corner[0] + size[0] / 2, corner[1] + size[1] / 2], middle(), view.fittingZoom);
}

const zoomBy = (factor, spot = middle()) => look(toPicture(spot), spot, view.zoom * factor);

function spotOf(event) {
  const box = stage.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

stage.addEventListener("pointerdown", (event) => {
  const spot = spotOf(event);
  stage.setPointerCapture(event.pointerId);
  fingers.set(event.pointerId, spot);
  reach = event.pointerType === "mouse" ? 14 : 24;
  const usesTool = fingers.size === 1 && event.button === 0;
  press = { spot, moved: !usesTool, cancel: checkpoint(), drag: usesTool && TOOLS[tool].grab?.(toPicture(spot)) };
});

stage.addEventListener("pointermove", (event) => {
  const [before, spot] = [fingers.get(event.pointerId), spotOf(event)];
  if (!before || (!press.moved && distance(spot, press.spot) < reach / 2)) return;
  press.moved = true;
  fingers.set(event.pointerId, spot);
  const other = [...fingers.values()].find((each) => each !== spot);
  if (press.drag) press.drag(toPicture(spot));
  else if (other) look(toPicture(before), spot, (view.zoom * distance(spot, other)) / (distance(before, other) || 1));
  else look(toPicture(before), spot);
});

for (const type of ["pointerup", "pointercancel"]) {
  stage.addEventListener(type, (event) => fingers.delete(event.pointerId));
}

// Takes back a drag that is under way, and says whether there was one.
function cancelDrag() {
  if (!fingers.size || !press.drag) return false;
  const outerEdit = cancelEdit;
  fingers.clear();
  press.moved = true;
  press.cancel();
  cancelEdit = outerEdit;
  return true;
}

// A tablet shows its keyboard only for a field that is focused in a click.
stage.addEventListener("click", () => {
  if (press && !press.moved) TOOLS[tool].click?.(toPicture(press.spot));
});

stage.addEventListener("contextmenu", (event) => event.preventDefault());
stage.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoomBy(Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -120, 120) / 500), spotOf(event));
}, { passive: false });

new ResizeObserver(() => isOpen() && showStage()).observe(byId("frame"));
