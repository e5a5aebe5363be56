// The buttons and the side panel, kept in step with the draft.

const LISTED_PROBLEMS = 12;
const listed = new Map();
let typingIn = null;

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

function problemItem({ text, region, mendWith, isFault }) {
  const item = document.createElement("li");
  item.append(button(text, () => {
    tool = mendWith;
    choose(region);
    if (region === null) return;
    look(chosenRegion().at, middle());
    if (tool === "place") startNaming(region, Symbol());
  }));
  item.firstChild.classList.toggle("fault", isFault);
  return item;
}

function show() {
  byId("trouble").hidden = true;
  if (!picture) return;
  if (TOOLS[tool].kind !== draft.kind) tool = draft.kind === "regions" ? "place" : "align";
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
  showStage();
}

for (const each of document.querySelectorAll("[data-tool]")) {
  each.addEventListener("click", () => {
    tool = each.dataset.tool;
    choose(null);
  });
}
for (const id of ["namer", "name", "terrain", "brush", "title"]) byId(id).maxLength = MOST.name;
byId("kind").addEventListener("change", ({ target }) => change(() => (draft.kind = target.value)));
byId("undo").addEventListener("click", undo);
byId("redo").addEventListener("click", redo);
byId("fit").addEventListener("click", fit);
byId("zoom-in").addEventListener("click", () => zoomBy(1.4));
byId("zoom-out").addEventListener("click", () => zoomBy(1 / 1.4));

addEventListener("keydown", (event) => {
  if (!picture || byId("next").open) return;
  // A keyboard in another alphabet has the same shortcuts, on the same keys.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
  const shortcut = { Z: event.shiftKey ? redo : undo, Y: redo, S: save }[letter];
  if (shortcut && (event.ctrlKey || event.metaKey) && !event.altKey) {
    event.preventDefault();
    shortcut();
  } else if (!event.target.matches("input, select") && chosen !== null) {
    if (event.key === "Escape") choose(null);
    if (event.key === "Delete" && tool === "place") deleteRegion();
  }
});
