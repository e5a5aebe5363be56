// The picture on the screen: drawing on it, panning and zooming, and handing presses to the tool in use.

// A tool has a `kind` of map and a `hint()`. It may have `click(point)`, and `grab(point)`, which
// returns what a drag from there does. Any other drag pans.
const TOOLS = {};

const stage = byId("stage");
const view = { left: 0, top: 0, zoom: 1 };
const fingers = new Map();
let press = null;
let reach = 14; // how near a press must be, in pixels of the screen

const onScreen = (pixels) => pixels / view.zoom;
const toScreen = ([x, y]) => [(x - view.left) * view.zoom, (y - view.top) * view.zoom];
const toPicture = ([x, y]) => [view.left + onScreen(x), view.top + onScreen(y)];
const within = ([x, y]) => [clamp(x, 0, picture.width), clamp(y, 0, picture.height)].map((n) => +n.toFixed(1));
const middle = () => [stage.clientWidth / 2, stage.clientHeight / 2];
const fittingZoom = () => 0.94 * Math.min(stage.clientWidth / picture.width, stage.clientHeight / picture.height);
const pathOf = (points, end = "") => (points.length ? `M${points.join("L")}${end}` : "");

function draw(tag, attributes, text = "") {
  const element = document.createElementNS(stage.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  byId("marks").append(element);
}

const drawText = ([x, y], text, size = 14) => draw("text", { x, y, "font-size": onScreen(size) }, text);

function drawPin([x, y], text, look = "") {
  draw("circle", { cx: x, cy: y, r: onScreen(7), class: `pin ${look}` });
  drawText([x, y - onScreen(13)], text);
}

function showStage() {
  stage.setAttribute("viewBox", [view.left, view.top, onScreen(stage.clientWidth), onScreen(stage.clientHeight)]);
  byId("marks").replaceChildren();
  (draft.kind === "regions" ? drawRegions : drawHexes)();
}

// Puts a point of the picture at a spot of the screen.
function look(point, spot, zoom = view.zoom) {
  view.zoom = clamp(zoom, fittingZoom() / 2, fittingZoom() * 30);
  [view.left, view.top] = minus(point, spot.map(onScreen));
  showStage();
}

const fit = () => look([picture.width / 2, picture.height / 2], middle(), fittingZoom());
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
  press = { spot, moved: !usesTool, drag: usesTool && TOOLS[tool].grab?.(toPicture(spot)) };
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

// A tablet shows its keyboard only for a field that is focused in a click.
stage.addEventListener("click", () => {
  if (press && !press.moved) TOOLS[tool].click?.(toPicture(press.spot));
});

stage.addEventListener("contextmenu", (event) => event.preventDefault());
stage.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoomBy(Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -120, 120) / 500), spotOf(event));
}, { passive: false });

new ResizeObserver(() => picture && showStage()).observe(byId("frame"));
