// The map as it stands, and its undo history. The draft is what a map file holds, without the picture.

const byId = (id) => document.getElementById(id);

const blankDraft = () => ({
  kind: "regions",
  regions: [], // { name, at, terrain, tags, outline }
  borders: [], // pairs of places in `regions`, so that names may be missing or repeated for a while
  grid: { layout: "flat-even", columns: 10, rows: 8, anchors: ["A1", "J8"], centres: [], terrain: {}, erased: [] },
});

let draft = blankDraft();
let picture = null; // { url, width, height }
let tool = "place";
let chosen = null; // a place in `draft.regions`
let past = [];
let future = [];
let lastStep = null;
let savedAs = JSON.stringify(draft);

const isUnsaved = () => JSON.stringify(draft) !== savedAs;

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

function travel(from, to) {
  if (!from.length) return;
  const count = draft.regions.length;
  to.push(JSON.stringify(draft));
  draft = JSON.parse(from.pop());
  lastStep = null;
  if (draft.regions.length !== count) chosen = null;
  stopNaming();
  show();
}

const undo = () => travel(past, future);
const redo = () => travel(future, past);

function startFrom(opened) {
  draft = opened;
  savedAs = JSON.stringify(draft);
  past = [];
  future = [];
  chosen = lastStep = null;
}
