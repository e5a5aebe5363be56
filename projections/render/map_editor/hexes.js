// Lining a grid of hexes up with the picture, and painting it.

const PAINTS = new Map(Object.entries({
  plains: "#ebe9cf", forest: "#7fb866", hills: "#d6b871", mountains: "#b0a59b",
  swamp: "#86b5a2", desert: "#f7dc7c", snow: "#ffffff", sea: "#6db1e8",
}));

function paintOf(terrain) {
  const hue = [...terrain].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 360, 0);
  return PAINTS.get(terrain) ?? `hsl(${hue} 65% 75%)`;
}

const brush = () => byId("brush").value.trim().toLowerCase() || "plains";

TOOLS.align = {
  kind: "hexes",
  hint() {
    const { anchors, centres } = draft.grid;
    if (!centres.length) return `Set the layout, and count the columns and rows. Then click the centre of ${anchors[0]}. A1 is at the top left.`;
    if (centres.length === 1) return `Now click the centre of ${anchors[1]}.`;
    return "Drag the two dots until the grid fits. If it won't, check the layout and the counts. Then go on to Paint.";
  },
  click(point) {
    if (draft.grid.centres.length < 2) change(() => draft.grid.centres.push(within(point)));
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

TOOLS.pan = { kind: "hexes", hint: () => "Drag the picture. Two fingers, or the right mouse button, pan with any tool." };

function drawHexes() {
  const { anchors, centres, terrain } = draft.grid;
  const [hexes, erased] = [hexesOf(draft.grid), new Set(draft.grid.erased)];
  const kept = hexes.filter((hex) => !erased.has(hex.name));
  const shapes = (some) => some.map((hex) => pathOf(hex.corners, "Z")).join("");
  for (const each of new Set(Object.values(terrain))) {
    draw("path", { d: shapes(kept.filter((hex) => terrain[hex.name] === each)), class: "paint", fill: paintOf(each) });
  }
  draw("path", { d: shapes(hexes.filter((hex) => erased.has(hex.name))), class: "erased" });
  for (const look of ["grid-casing", "grid"]) draw("path", { d: shapes(kept), class: look });
  const isLegible = (hex) => hex.side > onScreen(24) && distance(toScreen(hex.at), middle()) < Math.hypot(...middle());
  for (const { at, name, side } of kept.filter(isLegible)) {
    if (tool !== "align" || !anchors.includes(name)) drawText([at[0], at[1] - side * 0.4], name, 11);
    if (terrain[name]) drawText([at[0], at[1] + side * 0.5], terrain[name], 11);
  }
  if (tool === "align") centres.forEach((centre, place) => drawPin(centre, anchors[place], "chosen"));
}

function showGrid() {
  for (const id of ["layout", "columns", "rows"]) fill(id, draft.grid[id]);
  draft.grid.anchors.forEach((name, place) => fill(`anchor-${place}`, name));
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

const isSize = (columns, rows) =>
  [columns, rows].every((count) => Number.isInteger(count) && count > 0 && count < 10000) && columns * rows <= MOST.tiles;

function resizeGrid() {
  const { grid } = draft;
  const [columns, rows] = [+byId("columns").value, +byId("rows").value];
  if (!isSize(columns, rows)) return complain(`Give whole numbers of columns and rows, for at most ${MOST.tiles} hexes.`);
  change(() => {
    if (grid.anchors[1] === hexName(grid.columns, grid.rows)) grid.anchors[1] = hexName(columns, rows);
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
byId("terrains").append(...[...PAINTS.keys()].map((terrain) => new Option(terrain)));
