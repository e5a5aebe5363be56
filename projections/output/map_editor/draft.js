// The map as it stands, and its undo history. The draft is what a map file holds, but for the picture's bytes.

const byId = (id) => document.getElementById(id);

const blankDraft = () => ({
  kind: "regions",
  picture: null, // a place in `pictures`
  regions: [], // { name, at, terrain, tags, outline }, and on a campaign's map { was, savedAs, guessed }
  borders: [], // pairs of places in `regions`, so that names may be missing or repeated for a while
  grid: { layout: "flat-even", columns: 10, rows: 8, anchors: ["A1", "J8"], centres: [], terrain: {}, erased: [] },
});

let draft = blankDraft();
let pictures = []; // { url, width, height }: each that was tried, so that a swap can be undone
let picture = null; // the draft's
let campaign = null; // what the page knows of the campaign whose map this is
let tool = "place";
let chosen = null; // a place in `draft.regions`
let past = [];
let future = [];
let lastStep = null;
let lastSaved = JSON.stringify(draft);
let cancelEdit = null; // what Escape does, while an edit is under way

const isOpen = () => document.body.classList.contains("open");
const isUnsaved = () => JSON.stringify(draft) !== lastSaved;

// Changes in a row with the same `step`, such as a drag or a word, are undone together.
function change(edit, step = null) {
  const before = JSON.stringify(draft);
  edit();
  if (JSON.stringify(draft) !== before) {
    if (step === null || step !== lastStep) past.push(before);
    lastStep = step;
    future = [];
  }
  show();
}

// Returns a function that takes the draft back to how it is now. Redo then brings back what was cancelled.
function checkpoint() {
  const [before, steps] = [JSON.stringify(draft), past.length];
  lastStep = null;
  return () => {
    if (JSON.stringify(draft) === before) return;
    past = [...past.slice(0, steps), before];
    undo();
  };
}

function travel(from, to) {
  if (!from.length) return;
  const count = draft.regions.length;
  to.push(JSON.stringify(draft));
  draft = JSON.parse(from.pop());
  lastStep = cancelEdit = pickedCorner = null;
  if (draft.regions.length !== count) chosen = null;
  stopNaming();
  show();
}

const undo = () => travel(past, future);
const redo = () => travel(future, past);

function startFrom(opened) {
  draft = opened;
  lastSaved = JSON.stringify(draft);
  past = [];
  future = [];
  chosen = chosenHex = lastStep = cancelEdit = null;
}

const tagsIn = (text) => text.split(",").map((tag) => tag.trim()).filter(Boolean);
let typingIn = null;

// Has a field change the draft with each key. Escape takes back all that was typed since it was entered.
function onTyping(id, write) {
  const field = byId(id);
  field.addEventListener("focus", () => (cancelEdit = checkpoint()));
  field.addEventListener("blur", () => (cancelEdit = null));
  field.addEventListener("input", () => {
    typingIn = field;
    change(() => write(field.value.trim()), id);
    typingIn = null;
  });
}
