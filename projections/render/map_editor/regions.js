// Placing, naming, joining and outlining regions.

const namer = byId("namer");
let namingStep = null;

const chosenRegion = () => draft.regions[chosen ?? -1];
const chosenName = () => chosenRegion().name || "this region";
const regionAt = (point) => nearest(draft.regions, (region) => distance(region.at, point), onScreen(reach));
const endsOf = (border) => border.map((place) => draft.regions[place].at);
const borderPlace = (pair) => draft.borders.findIndex((border) => pair.every((end) => border.includes(end)));

function choose(place) {
  chosen = place;
  show();
}

function startNaming(place, step) {
  namingStep = step;
  namer.hidden = false;
  namer.value = draft.regions[place].name;
  choose(place);
  namer.focus();
  namer.select();
}

function stopNaming() {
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
  hint: () => "Click the middle of a region, type its name, and press Enter. Click a dot to edit it, or drag it. Drag the picture to pan.",
  click(point) {
    const [found, step] = [regionAt(point), Symbol()];
    if (found !== null) return startNaming(found, step);
    if (distance(point, within(point)) > 1) return choose(null);
    change(() => draft.regions.push({ name: "", at: within(point), terrain: "", tags: [], outline: [] }), step);
    startNaming(draft.regions.length - 1, step);
  },
  grab(start) {
    const [region, step] = [draft.regions[regionAt(start) ?? -1], Symbol()];
    return region && ((point) => change(() => (region.at = within(point)), step));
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

const cornerAt = (point, corners) => nearest(corners, (corner) => distance(corner, point), onScreen(reach * 0.7));

TOOLS.trace = {
  kind: "regions",
  hint: () =>
    chosen === null
      ? "Outlines are optional. Click a region's dot, then click around its edge."
      : `Click around the edge of ${chosenName()}, and end on the first corner. You can drag a corner.`,
  click(point) {
    const found = regionAt(point);
    if (chosen === null || found !== null) return choose(found);
    const { outline } = chosenRegion();
    if (outline.length > 2 && cornerAt(point, outline) === 0) return choose(null);
    // Neighbours share their corners, so that no gap shows between them.
    const others = draft.regions.flatMap((region, place) => (place === chosen ? [] : region.outline));
    change(() => outline.push(within(others[cornerAt(point, others) ?? -1] ?? point)));
  },
  grab(start) {
    const outline = chosenRegion()?.outline ?? [];
    const [corner, step] = [cornerAt(start, outline), Symbol()];
    return corner !== null && ((point) => change(() => (outline[corner] = within(point)), step));
  },
};

function drawRegions() {
  const outlines = draft.regions.map((region) => pathOf(region.outline, "Z")).join("");
  const borders = draft.borders.map((border) => pathOf(endsOf(border))).join("");
  draw("path", { d: outlines + borders, class: "casing" });
  draw("path", { d: outlines, class: "outline" });
  draw("path", { d: borders, class: "border" });
  const faulty = new Set(problems().filter((each) => each.isFault).map((each) => each.region));
  draft.regions.forEach(({ at, name, terrain }, place) => {
    drawPin(at, name || "?", place === chosen ? "chosen" : faulty.has(place) ? "fault" : "");
    if (terrain) drawText([at[0], at[1] + onScreen(21)], terrain, 11);
  });
  if (chosen === null) return;
  for (const [cx, cy] of tool === "trace" ? chosenRegion().outline : []) {
    draw("circle", { cx, cy, r: onScreen(4), class: "pin chosen" });
  }
  const [x, y] = toScreen(chosenRegion().at);
  namer.style.left = `${clamp(x - 100, 0, stage.clientWidth - 200)}px`;
  namer.style.top = `${y < 56 ? y + 14 : y - 48}px`;
}

function showRegion() {
  const region = chosenRegion();
  for (const id of ["region", "traced", "untrace"]) byId(id).disabled = !region;
  fill("name", region?.name ?? "");
  fill("terrain", region?.terrain ?? "");
  fill("tags", region?.tags.join(", ") ?? "");
}

function editsRegion(id, read) {
  byId(id).addEventListener("input", ({ target }) => {
    typingIn = target;
    change(() => (chosenRegion()[id] = read(target.value)), `${id} ${chosen}`);
    typingIn = null;
  });
}

editsRegion("name", (text) => text.trim());
editsRegion("terrain", (text) => text.trim());
editsRegion("tags", (text) => text.split(",").map((tag) => tag.trim()).filter(Boolean));

namer.addEventListener("input", () => change(() => (chosenRegion().name = namer.value.trim()), namingStep));
namer.addEventListener("blur", stopNaming);
namer.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.key === "Escape" && !chosenRegion().name) deleteRegion();
  else if (event.key === "Enter" || event.key === "Escape") stopNaming();
});

byId("delete").addEventListener("click", deleteRegion);
byId("unjoin").addEventListener("click", () => change(() => (draft.borders = [])));
byId("traced").addEventListener("click", () => choose(null));
byId("untrace").addEventListener("click", () => change(() => (chosenRegion().outline = [])));
byId("suggest").addEventListener("click", () => {
  const likely = likelyBorders(draft.regions.map((region) => region.at));
  change(() => draft.borders.push(...likely.filter((pair) => borderPlace(pair) < 0)));
});
