// Tracing a region's outline, and moving, inserting and removing its corners.

let isTracing = false; // whether clicks lay a new outline, rather than mend one
let pickedCorner = null; // a place in the chosen region's outline

const cornerAt = (point, corners) => nearest(corners, (corner) => distance(corner, point), onScreen(reach * 0.7));
const sidesOf = (outline) => outline.map((corner, place) => [corner, outline[(place + 1) % outline.length]]);
const sideAt = (point, outline, most) => nearest(sidesOf(outline), (side) => distanceToLine(point, ...side), most);

function startTracing() {
  isTracing = chosenRegion().outline.length < 3;
  cancelEdit = checkpoint();
}

function addCorner(place, point, step = null) {
  // Neighbours share their corners, so that no gap shows between them.
  const others = draft.regions.flatMap((region, each) => (each === chosen ? [] : region.outline));
  pickedCorner = place;
  change(() => {
    fixPlaces();
    chosenRegion().outline.splice(place, 0, within(others[cornerAt(point, others) ?? -1] ?? point));
  }, step);
}

function removeCorners(first, count) {
  pickedCorner = null;
  change(() => {
    chosenRegion().outline.splice(first, count);
    isTracing ||= chosenRegion().outline.length < 3;
  });
}

TOOLS.trace = {
  kind: "regions",
  hint() {
    if (chosen === null) return "Outlines are optional. Click a region's dot to trace its edge, or to mend it.";
    if (isTracing) return `Click around the edge of ${chosenName()}, and end on the first corner. You can drag a corner. Escape cancels.`;
    return "Drag a corner, or click an edge to insert one. To remove a corner, click it and press Delete. Escape cancels.";
  },
  click(point) {
    const outline = chosenRegion()?.outline ?? [];
    const [found, corner] = [regionAt(point), cornerAt(point, outline)];
    if (corner === null && (chosen === null || found !== null)) return found === chosen || choose(found);
    if (isTracing && corner === 0 && outline.length > 2) return choose(null);
    if (corner === null) {
      return addCorner(isTracing || outline.length < 3 ? outline.length : sideAt(point, outline, Infinity) + 1, point);
    }
    pickedCorner = corner;
    show();
  },
  grab(start) {
    const [outline, step] = [chosenRegion()?.outline ?? [], Symbol()];
    const side = isTracing ? null : sideAt(start, outline, onScreen(reach * 0.5));
    let corner = cornerAt(start, outline);
    return (corner !== null || side !== null) && ((point) => {
      if (corner === null) {
        corner = side + 1;
        addCorner(corner, point, step);
      }
      pickedCorner = corner;
      change(() => (outline[corner] = within(point)), step);
    });
  },
  draw() {
    chosenRegion()?.outline.forEach((corner, place) => drawHandle(corner, place === pickedCorner ? "picked" : "chosen"));
  },
};

byId("traced").addEventListener("click", () => choose(null));
byId("untrace").addEventListener("click", () => removeCorners(0, Infinity));
byId("uncorner").addEventListener("click", () => removeCorners(pickedCorner, 1));
