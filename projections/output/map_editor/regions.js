// Placing, naming and joining regions.

const namer = byId("namer");
let namingStep = null;

const chosenRegion = () => draft.regions[chosen ?? -1];
const chosenName = () => chosenRegion().name || "this region";
const regionAt = (point) => nearest(draft.regions, (region) => distance(region.at, point), onScreen(reach));
const regionPoints = () => draft.regions.flatMap((region) => [region.at, ...region.outline]);
const endsOf = (border) => border.map((place) => draft.regions[place].at);
const borderPlace = (pair) => draft.borders.findIndex((border) => pair.every((end) => border.includes(end)));

function choose(place) {
  chosen = place;
  cancelEdit = pickedCorner = null;
  if (tool === "trace" && place !== null) startTracing();
  show();
}

// With no picture, the ledger would lay the other dots out afresh around one that is fixed. So all are fixed at once.
function fixPlaces() {
  for (const region of picture ? [] : draft.regions) if (!region.outline.length) delete region.guessed;
}

function startNaming(place, step, cancel = checkpoint()) {
  namingStep = step;
  namer.hidden = false;
  namer.value = draft.regions[place].name;
  choose(place);
  cancelEdit = cancel;
  namer.focus();
  namer.select();
}

function stopNaming() {
  if (!namer.hidden) cancelEdit = null;
  namer.hidden = true;
}

function deleteRegion() {
  const gone = chosen;
  chosen = null;
  stopNaming();
  change(() => {
    draft.regions.splice(gone, 1);
    draft.borders = draft.borders
      .filter((border) => !border.includes(gone))
      .map((border) => border.map((end) => (end > gone ? end - 1 : end)));
  });
}

function toggleBorder(pair) {
  const place = borderPlace(pair);
  change(() => (place < 0 ? draft.borders.push(pair) : draft.borders.splice(place, 1)));
}

TOOLS.place = {
  kind: "regions",
  hint: () => "Click the middle of a region, type its name, and press Enter. Click a dot to edit it, or drag it. Drag the map to pan. Escape cancels.",
  click(point) {
    const [found, step] = [regionAt(point), Symbol()];
    if (found !== null) return startNaming(found, step);
    if (picture && distance(point, within(point)) > 1) return choose(null);
    const [region, cancel] = [{ name: "", at: within(point), terrain: "", tags: [], outline: [] }, checkpoint()];
    if (!picture && draft.regions.every((each) => each.guessed && !each.outline.length)) region.guessed = true;
    change(() => draft.regions.push(region), step);
    startNaming(draft.regions.length - 1, step, cancel);
  },
  grab(start) {
    const [region, step] = [draft.regions[regionAt(start) ?? -1], Symbol()];
    return region && ((point) => change(() => {
      region.at = within(point);
      delete region.guessed;
      fixPlaces();
    }, step));
  },
};

TOOLS.join = {
  kind: "regions",
  hint: () =>
    chosen === null
      ? "Click two dots to join them, or a yellow line to remove it. Suggested borders go by distance alone, so check them against the picture."
      : `Now click a neighbour of ${chosenName()}.`,
  click(point) {
    const [first, second] = [chosen, regionAt(point)];
    const line = nearest(draft.borders, (border) => distanceToLine(point, ...endsOf(border)), onScreen(reach));
    choose(first === null ? second : null);
    if (first !== null && second !== null && first !== second) toggleBorder([first, second]);
    else if (first === null && second === null && line !== null) toggleBorder(draft.borders[line]);
  },
};

// A region's outline, or else a disc around its dot.
function shapeOf({ at: [x, y], outline }) {
  const r = onScreen(24);
  return outline.length > 2 ? pathOf(outline, "Z") : `M${x - r},${y}a${r},${r} 0 0 0 ${2 * r},0a${r},${r} 0 0 0 ${-2 * r},0Z`;
}

function drawRegions() {
  drawTerrain(draft.regions.map((region) => ({ terrain: terrainOf(region.terrain), shape: shapeOf(region) })));
  const outlines = draft.regions.map((region) => pathOf(region.outline, "Z")).join("");
  const borders = draft.borders.map((border) => pathOf(endsOf(border))).join("");
  draw("path", { d: outlines + borders, class: "casing" });
  draw("path", { d: outlines, class: "outline" });
  draw("path", { d: borders, class: "border" });
  const faulty = new Set(problems().filter((each) => each.isFault).map((each) => each.region));
  draft.regions.forEach(({ at, name, terrain, guessed }, place) => {
    const look = faulty.has(place) ? "fault" : guessed ? "guessed" : "";
    drawPin(at, name || "?", place === chosen ? "chosen" : look);
    if (terrain) drawText([at[0], at[1] + onScreen(21)], terrain, 11);
  });
  if (chosen === null) return;
  const [x, y] = toScreen(chosenRegion().at);
  namer.style.left = `${clamp(x - 100, 0, stage.clientWidth - 200)}px`;
  namer.style.top = `${y < 56 ? y + 14 : y - 48}px`;
}

function showRegion() {
  const region = chosenRegion();
  for (const id of ["region", "traced", "untrace"]) byId(id).disabled = !region;
  byId("uncorner").disabled = !region || pickedCorner === null;
  fill("name", region?.name ?? "");
  fill("terrain", region?.terrain ?? "");
  fill("tags", region?.tags.join(", ") ?? "");
}

onTyping("name", (text) => (chosenRegion().name = text));
onTyping("terrain", (text) => (chosenRegion().terrain = text));
onTyping("tags", (text) => (chosenRegion().tags = tagsIn(text)));

namer.addEventListener("input", () => change(() => (chosenRegion().name = namer.value.trim()), namingStep));
namer.addEventListener("blur", stopNaming);
namer.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.key === "Escape") {
    event.stopPropagation();
    cancelEdit?.();
    if (chosenRegion()?.name === "" && !chosenRegion().was) deleteRegion();
  }
  if (event.key === "Enter" || event.key === "Escape") stopNaming();
});

byId("delete").addEventListener("click", deleteRegion);
byId("unjoin").addEventListener("click", () => change(() => (draft.borders = [])));
byId("suggest").addEventListener("click", () => {
  const likely = likelyBorders(draft.regions.map((region) => region.at));
  change(() => draft.borders.push(...likely.filter((pair) => borderPlace(pair) < 0)));
});
