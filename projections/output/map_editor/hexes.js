// Lining a grid of hexes up with the picture, and painting it.

let chosenHex = null;

const brush = () => terrainOf(byId("brush").value);

TOOLS.align = {
  kind: "hexes",
  hint() {
    const { anchors, centres } = draft.grid;
    if (!picture) return "To add hexes, raise the columns or the rows. Then erase those that you don't want.";
    if (!centres.length) return `Set the layout, and count the columns and rows. Then click the centre of ${anchors[0]}. A1 is at the top left.`;
    if (centres.length === 1) return `Now click the centre of ${anchors[1]}.`;
    return "Drag the two dots until the grid fits. If it won't, check the layout and the counts. Then go on to Paint.";
  },
  click(point) {
    if (picture && draft.grid.centres.length < 2) change(() => draft.grid.centres.push(within(point)));
  },
  grab(start) {
    const { centres } = draft.grid;
    const [held, step] = [nearest(centres, (centre) => distance(centre, start), onScreen(reach)), Symbol()];
    return held !== null && ((point) => change(() => (centres[held] = within(point)), step));
  },
};

function brushTool(hint, dab) {
  function grab(start) {
    const [hexes, step] = [hexesOf(draft.grid), Symbol()];
    const side = hexes[0]?.side;
    let last = start;
    return side && ((point) => {
      // A quick stroke reports few points, so the hexes between them count too.
      const crossed = hexes.filter((hex) => distanceToLine(hex.at, last, point) < side * 0.7);
      const under = hexes[nearest(hexes, (hex) => distance(hex.at, point), side) ?? -1];
      last = point;
      change(() => [...crossed, under].forEach((hex) => hex && dab(draft.grid, hex.name)), step);
    });
  }
  return { kind: "hexes", hint: () => hint, grab, click: (point) => grab(point)?.(point) };
}

TOOLS.paint = brushTool("Choose a terrain, or type your own. Click hexes, or drag across them. Unpainted hexes are plains.", (grid, hex) => {
  grid.erased = grid.erased.filter((each) => each !== hex);
  if (brush() === "plains") delete grid.terrain[hex];
  else grid.terrain[hex] = brush();
});

TOOLS.erase = brushTool("Click or drag across the hexes that are no part of the map. Painting brings one back.", (grid, hex) => {
  if (!grid.erased.includes(hex)) grid.erased.push(hex);
});

TOOLS.label = {
  kind: "hexes",
  hint: () => (chosenHex ? `The name and the tags of ${chosenHex}.` : "Click a hex to give it a name, such as a town's, or tags."),
  click(point) {
    const hexes = keptHexes(draft.grid);
    chosenHex = hexes[nearest(hexes, (hex) => distance(hex.at, point), hexes[0]?.side) ?? -1]?.name ?? null;
    show();
    byId("hex-label").focus();
  },
  draw() {
    const hex = keptHexes(draft.grid).find((each) => each.name === chosenHex);
    if (hex) draw("path", { d: pathOf(hex.corners, "Z"), class: "border" });
  },
};

function setOnHex(field, value) {
  draft.grid[field] = { ...draft.grid[field], [chosenHex]: value };
  if (!value.length) delete draft.grid[field][chosenHex];
}

onTyping("hex-label", (text) => setOnHex("labels", text));
onTyping("hex-tags", (text) => setOnHex("tags", tagsIn(text)));

TOOLS.pan = { kind: "hexes", hint: () => "Choose a tool, or drag the map. Two fingers, or the right mouse button, pan with any tool." };

function drawHexes() {
  const { anchors, centres, terrain, labels } = draft.grid;
  const [hexes, erased] = [hexesOf(draft.grid), new Set(draft.grid.erased)];
  const kept = hexes.filter((hex) => !erased.has(hex.name));
  const shapes = (some) => some.map((hex) => pathOf(hex.corners, "Z")).join("");
  drawTerrain(kept.map((hex) => ({ terrain: terrainOf(terrain[hex.name]), shape: shapes([hex]) })));
  draw("path", { d: shapes(hexes.filter((hex) => erased.has(hex.name))), class: "erased" });
  for (const look of ["grid-casing", "grid"]) draw("path", { d: shapes(kept), class: look });
  const isLegible = (hex) => hex.side > onScreen(24) && distance(toScreen(hex.at), middle()) < Math.hypot(...middle());
  for (const { at, name, side } of kept.filter(isLegible)) {
    if (tool !== "align" || !anchors.includes(name)) drawText([at[0], at[1] - side * 0.4], name, 11);
    if (labels?.[name]) drawText([at[0], at[1] + side * 0.1], labels[name], 12);
    if (terrain[name]) drawText([at[0], at[1] + side * 0.5], terrain[name], 11);
  }
  if (tool === "align") centres.forEach((centre, place) => drawPin(centre, anchors[place], "chosen"));
}

function showGrid() {
  for (const id of ["layout", "columns", "rows"]) fill(id, draft.grid[id]);
  draft.grid.anchors.forEach((name, place) => fill(`anchor-${place}`, name));
  for (const place of [0, 1]) byId(`anchor-${place}`).parentNode.hidden = !picture;
  byId("hex").disabled = !chosenHex;
  fill("hex-label", draft.grid.labels?.[chosenHex] ?? "");
  fill("hex-tags", draft.grid.tags?.[chosenHex]?.join(", ") ?? "");
  const terrains = new Set([...PAINTS.keys(), ...Object.values(draft.grid.terrain)]);
  showButtons("palette", [...terrains], (terrain) => {
    const swatch = button(terrain, () => {
      byId("brush").value = terrain;
      show();
    });
    swatch.style.background = paintOf(terrain);
    return swatch;
  });
  for (const swatch of byId("palette").children) swatch.setAttribute("aria-pressed", swatch.textContent === brush());
}

const isSize = (columns, rows, start = [1, 1]) =>
  [columns, rows].every((count, axis) => Number.isInteger(count) && count >= start[axis] && count < 10000) &&
  (columns - start[0] + 1) * (rows - start[1] + 1) <= MOST.grid;

function resizeGrid() {
  const { grid } = draft;
  const [columns, rows] = [+byId("columns").value, +byId("rows").value];
  if (!isSize(columns, rows, grid.start)) return complain(`Give whole numbers of columns and rows, for at most ${MOST.tiles} hexes.`);
  change(() => {
    // On a new map the last hex was clicked, and miscounted. On a campaign's, hexes are being added.
    if (!campaign && grid.anchors[1] === hexName(grid.columns, grid.rows)) grid.anchors[1] = hexName(columns, rows);
    Object.assign(grid, { columns, rows });
  });
}

byId("columns").addEventListener("change", resizeGrid);
byId("rows").addEventListener("change", resizeGrid);
byId("layout").addEventListener("change", ({ target }) => change(() => (draft.grid.layout = target.value)));
byId("brush").addEventListener("input", showGrid);
for (const place of [0, 1]) {
  byId(`anchor-${place}`).addEventListener("change", ({ target }) => {
    const name = target.value.trim().toUpperCase();
    if (hexPosition(name)) change(() => (draft.grid.anchors[place] = name));
    else complain("Name a hex by a Latin letter for its column and a number for its row, such as C4.");
  });
}
