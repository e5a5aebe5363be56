// Fingers and the mouse: a drag pans, a pinch or a double tap zooms, and a single tap is announced.
import { WHOLE, board, frame, isClosest, pan, redraw, zoom } from "./camera.js";

const SLIP = 8; // pixels that a tap may wander
const SECOND_TAP = { wait: 280, reach: 32 };
const fingers = new Map();
const gesture = { start: null, moved: false, pending: null, wheel: null };

const pointOf = (event) => ({ x: event.clientX, y: event.clientY });
const announceTap = (under) => board.dispatchEvent(new CustomEvent("tap", { detail: under }));
const apart = (first, second) => Math.hypot(first.x - second.x, first.y - second.y);

function grip() {
  const [first, second = first] = fingers.values();
  return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, span: apart(first, second) };
}

function tap(point) {
  const { pending } = gesture;
  clearTimeout(pending?.timer);
  gesture.pending = null;
  if (!pending || apart(pending.point, point) > SECOND_TAP.reach) {
    const under = document.elementsFromPoint(point.x, point.y);
    const single = () => {
      gesture.pending = null;
      announceTap(under);
    };
    gesture.pending = { point, under, timer: setTimeout(single, SECOND_TAP.wait) };
    if (pending) announceTap(pending.under);
  } else if (isClosest()) {
    frame(WHOLE);
  } else {
    zoom(2.2, point);
  }
}

board.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  board.setPointerCapture(event.pointerId);
  fingers.set(event.pointerId, pointOf(event));
  Object.assign(gesture, { start: pointOf(event), moved: fingers.size > 1 });
});

board.addEventListener("pointermove", (event) => {
  if (!fingers.has(event.pointerId)) return;
  gesture.moved ||= apart(gesture.start, pointOf(event)) > SLIP;
  if (!gesture.moved) return;
  const before = grip();
  fingers.set(event.pointerId, pointOf(event));
  const after = grip();
  if (before.span && after.span) zoom(after.span / before.span, before);
  pan(after.x - before.x, after.y - before.y);
});

for (const ending of ["pointerup", "pointercancel"]) {
  board.addEventListener(ending, (event) => {
    if (!fingers.delete(event.pointerId) || fingers.size) return;
    if (!gesture.moved && ending === "pointerup") tap(pointOf(event));
    redraw();
  });
}

// One finger scrolls the page past a whole map, but two always belong to the map.
board.addEventListener("touchmove", (event) => event.touches.length > 1 && event.cancelable && event.preventDefault(), { passive: false });

// A touchpad's pinch arrives as a wheel with Ctrl.
board.addEventListener("wheel", (event) => {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoom(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), pointOf(event));
  clearTimeout(gesture.wheel);
  gesture.wheel = setTimeout(redraw, 150);
}, { passive: false });
