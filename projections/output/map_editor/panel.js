// The buttons and the side panel, kept in step with the draft.

const LISTED_PROBLEMS = 12;
const listed = new Map();

function fill(id, value) {
  if (byId(id) !== typingIn) byId(id).value = value;
}

function button(text, action) {
  const made = Object.assign(document.createElement("button"), { textContent: text });
  made.addEventListener("click", action);
  return made;
}

// Rebuilt only when the items change, so that a button isn't replaced while it is pressed.
function showButtons(id, items, make) {
  if (listed.get(id) !== JSON.stringify(items)) byId(id).replaceChildren(...items.map(make));
  listed.set(id, JSON.stringify(items));
}

function complain(text) {
  show();
  Object.assign(byId("trouble"), { textContent: text, hidden: false });
}

function problemItem({ text, region, hex, mendWith, isFault }) {
  const item = document.createElement("li");
  item.append(button(text, () => {
    tool = mendWith;
    chosenHex = hex ?? null;
    choose(region);
    const spot = hexesOf(draft.grid).find((each) => each.name === hex);
    if (spot) look(spot.at, middle());
    if (region === null) return;
    look(chosenRegion().at, middle());
    if (tool === "place") startNaming(region, Symbol());
  }));
  item.firstChild.classList.toggle("fault", isFault);
  return item;
}

function show() {
  byId("trouble").hidden = true;
  if (!isOpen()) return;
  if (TOOLS[tool].kind !== draft.kind) tool = draft.kind === "regions" ? "place" : "align";
  showPicture();
  byId("kinds").hidden = Boolean(campaign);
  byId("origin").hidden = !campaign;
  byId("origin-text").textContent = campaign ? `The map of ${campaign.name}, from entry ${campaign.entry}.` : "";
  for (const each of document.querySelectorAll("[data-kind]")) each.hidden = each.dataset.kind !== draft.kind;
  for (const each of document.querySelectorAll("[data-for]")) each.hidden = each.dataset.for !== tool;
  for (const each of document.querySelectorAll("[data-tool]")) each.setAttribute("aria-pressed", each.dataset.tool === tool);
  fill("kind", draft.kind);
  byId("undo").disabled = !past.length;
  byId("redo").disabled = !future.length;
  byId("saved").textContent = isUnsaved() ? "Not saved" : "";
  byId("hint").textContent = TOOLS[tool].hint();
  byId("summary").textContent = summary();
  showButtons("problems", problems().slice(0, LISTED_PROBLEMS), problemItem);
  showRegion();
  showGrid();
  showLegend();
  showStage();
}

for (const each of document.querySelectorAll("[data-tool]")) {
  each.addEventListener("click", () => {
    tool = each.dataset.tool;
    choose(null);
  });
}
for (const id of ["namer", "name", "terrain", "brush", "title", "hex-label"]) byId(id).maxLength = MOST.name;
byId("kind").addEventListener("change", ({ target }) => change(() => (draft.kind = target.value)));
byId("undo").addEventListener("click", undo);
byId("redo").addEventListener("click", redo);
byId("fit").addEventListener("click", fit);
byId("zoom-in").addEventListener("click", () => zoomBy(1.4));
byId("zoom-out").addEventListener("click", () => zoomBy(1 / 1.4));

// Cancels the drag, the typing or the outline that is under way. With none, it lets go of the chosen region.
function escapeFrom(target) {
  if (cancelDrag()) return;
  cancelEdit?.();
  if (!target.matches("input")) return choose(null);
  show(); // puts back a number or a hex that was typed, but not yet entered
  target.blur();
}

addEventListener("keydown", (event) => {
  if (!isOpen() || byId("next").open) return;
  // A keyboard in another alphabet has the same shortcuts, on the same keys.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
  const shortcut = { Z: event.shiftKey ? redo : undo, Y: redo, S: save }[letter];
  if (shortcut && (event.ctrlKey || event.metaKey) && !event.altKey) {
    event.preventDefault();
    shortcut();
  } else if (event.key === "Escape" && !event.isComposing) {
    escapeFrom(event.target);
  } else if (!event.target.matches("input, select") && chosen !== null) {
    if (event.key === "Delete" && tool === "place") deleteRegion();
    if (["Delete", "Backspace"].includes(event.key) && pickedCorner !== null) removeCorners(pickedCorner, 1);
  }
});

if (byId("own-map").textContent) {
  readMap(byId("own-map").textContent).then(
    (opened) => begin(opened, opened.campaign.name),
    () => complain("This browser can't open the campaign's map. Try another."),
  );
}
