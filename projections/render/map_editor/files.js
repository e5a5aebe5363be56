// Opening pictures and map files, and saving. commands/files/maps/markup.py reads what is saved.

const FORMAT = "campaign-ledger-map";
const LONGEST_SIDE = 3000;
const LONGEST_PNG = 2_000_000;
let fileStem = "map";
let fileName = "";

class Unreadable extends Error {}

async function decoded(url) {
  const image = new Image();
  image.src = url;
  await image.decode();
  return image;
}

// Redrawn, so that a phone's rotation is applied once, and points are in the pixels that are saved.
async function readPicture(file) {
  const address = URL.createObjectURL(file);
  const image = await decoded(address).finally(() => URL.revokeObjectURL(address));
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale - 1e-6));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  const exact = file.type === "image/png" && canvas.toDataURL("image/png");
  const url = exact && exact.length < LONGEST_PNG ? exact : canvas.toDataURL("image/jpeg", 0.9);
  return [{ url, width, height }, blankDraft()];
}

function isDraft({ kind, regions, borders, grid }) {
  const isText = (text) => typeof text === "string";
  const isPoint = (point) => point.length === 2 && point.every(Number.isFinite);
  return (
    ["regions", "hexes"].includes(kind) &&
    regions.every((each) => [each.name, each.terrain].every(isText) && each.tags.every(isText)) &&
    regions.every((each) => isPoint(each.at) && each.outline.every(isPoint)) &&
    borders.every((border) => isPoint(border) && border.every((end) => regions[end])) &&
    /^(flat|pointy)-(even|odd)$/.test(grid.layout) && isSize(grid.columns, grid.rows) &&
    grid.anchors.length === 2 && grid.anchors.every(hexPosition) &&
    grid.centres.length <= 2 && grid.centres.every(isPoint) &&
    grid.erased.every(isText) && Object.values(grid.terrain).every(isText)
  );
}

async function readMap(file) {
  const { [FORMAT]: version, picture: url, kind, regions, borders, grid } = JSON.parse(await file.text());
  if (version > 1) throw new Unreadable("is from a newer release. Update, and run campaign draw-map again.");
  const opened = { kind, regions, borders, grid };
  if (version !== 1 || !isDraft(opened) || !/^data:image\/(png|jpeg|webp);base64,/.test(url)) {
    throw new Unreadable("is not a map that this page saved, or has been changed since.");
  }
  const { width, height } = await decoded(url);
  return [{ url, width, height }, opened];
}

async function openFile(file) {
  if (!file) return;
  let opened;
  try {
    if (file.size > MOST.bytes) throw new Unreadable(`is over ${MOST.bytes / 1e6} MB. Save a smaller copy of it.`);
    opened = await ((await file.slice(0, 20).text()).trim().startsWith("{") ? readMap : readPicture)(file);
  } catch (error) {
    const cause = "can't be opened. Choose a PNG, JPEG or WebP picture, or a map that this page saved.";
    return complain(`${file.name} ${error instanceof Unreadable ? error.message : cause}`);
  }
  if (isUnsaved() && !confirm(`Your changes to this map aren't saved. Lose them, and open ${file.name}?`)) return;
  picture = opened[0];
  startFrom(opened[1]);
  stopNaming();
  fileStem = file.name.replace(/(-\d{6})?\.\w+$/, "").match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 40) ?? "map";
  for (const [name, value] of Object.entries({ href: picture.url, width: picture.width, height: picture.height })) {
    byId("picture").setAttribute(name, value);
  }
  document.body.classList.add("open");
  show();
  fit();
}

function save() {
  // Named by the time. A browser would rename a second "map.json", and the command would read the old one.
  fileName = `${fileStem}-${new Date().toTimeString().slice(0, 8).replaceAll(":", "")}.json`;
  const text = JSON.stringify({ [FORMAT]: 1, ...draft, picture: picture.url });
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  savedAs = JSON.stringify(draft);
  show();
  byId("ready").hidden = problems().some((each) => each.isFault);
  byId("unfinished").hidden = !byId("ready").hidden;
  if (draft.kind === "regions" && !draft.borders.length) byId("rules").value = "territories";
  showCommand();
  if (!byId("next").open) byId("next").showModal();
}

function showCommand() {
  // Without the signs that some shell reads even between quotes.
  const title = byId("title").value.replace(/["“”„$`!%\\]/g, "").replace(/^[\s-]+/, "").trim() || "My Campaign";
  const rules = byId("rules").value === "empires" ? "" : ` --rules ${byId("rules").value}`;
  byId("file-name").textContent = fileName;
  byId("command").textContent = `campaign new "${title}" --map ${fileName}${rules}`;
  byId("copy").textContent = "Copy the line";
}

for (const id of ["open", "begin"]) byId(id).addEventListener("click", () => byId("file").click());
for (const id of ["title", "rules"]) byId(id).addEventListener("input", showCommand);
byId("save").addEventListener("click", save);
byId("close").addEventListener("click", () => byId("next").close());
byId("file").addEventListener("change", ({ target }) => {
  openFile(target.files[0]);
  target.value = "";
});
byId("copy").addEventListener("click", () => {
  getSelection().selectAllChildren(byId("command"));
  if (document.execCommand("copy")) byId("copy").textContent = "Copied";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
});
addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());
