// Opening pictures and map files, and saving. commands/files/maps/markup.py reads what is saved.

const FORMAT = "campaign-ledger-map";
const NEWEST = 2;
const A_PICTURE = "a PNG, JPEG or WebP picture";
let fileStem = "map";
let fileName = "";
let firstLining = null;

class Unreadable extends Error {}

const isText = (text) => typeof text === "string";
const isPoint = (point) => point.length === 2 && point.every(Number.isFinite);

function isDraft({ kind, regions, borders, grid }) {
  return (
    ["regions", "hexes"].includes(kind) &&
    regions.every((each) => [each.name, each.terrain].every(isText) && each.tags.every(isText)) &&
    regions.every((each) => isPoint(each.at) && each.outline.every(isPoint)) &&
    borders.every((border) => isPoint(border) && border.every((end) => regions[end])) &&
    /^(flat|pointy)-(even|odd)$/.test(grid.layout) && isSize(grid.columns, grid.rows, grid.start) &&
    grid.anchors.length === 2 && grid.anchors.every(hexPosition) &&
    grid.centres.length <= 2 && grid.centres.every(isPoint) &&
    grid.erased.every(isText) && [grid.terrain, grid.labels ?? {}].flatMap(Object.values).every(isText) &&
    Object.values(grid.tags ?? {}).every((tags) => tags.every(isText))
  );
}

const isCampaign = ({ name, file, held, edited, impassable, wasImpassable }) =>
  [[name, file], impassable, wasImpassable, ...held, ...edited].every((texts) => texts.every(isText));

async function readMap(text) {
  const { [FORMAT]: version, picture: url, size, campaign = null, kind, regions, borders, grid } = JSON.parse(text);
  if (version > NEWEST) throw new Unreadable("is from a newer release. Update, and run campaign draw-map again.");
  const draft = { ...blankDraft(), kind, regions, borders, grid: grid ?? blankDraft().grid };
  const isPictureSound = url ? /^data:image\/(png|jpeg|webp);base64,/.test(url) : campaign;
  if (!(version >= 1) || !isDraft(draft) || !isPictureSound || (campaign && !isCampaign(campaign)) || (size && !isPoint(size))) {
    throw new Unreadable("is not a map that this page saved, or has been changed since.");
  }
  if (!url) return { draft, campaign };
  const image = await decoded(url);
  const [width, height] = size ?? [image.width, image.height]; // a ledger keeps a smaller copy than the one that was marked up
  return { draft, campaign, picture: { url, width, height } };
}

// Gives what `read` makes of the file, or else says what is wrong with it.
async function tryToRead(file, read, wanted) {
  try {
    if (file.size > MOST.bytes) throw new Unreadable(`is over ${MOST.bytes / 1e6} MB. Save a smaller copy of it.`);
    return await read(file);
  } catch (error) {
    complain(`${file.name} ${error instanceof Unreadable ? error.message : `can't be opened. Choose ${wanted}.`}`);
    return null;
  }
}

async function readMapOrPicture(file) {
  const isMap = (await file.slice(0, 20).text()).trim().startsWith("{");
  return isMap ? readMap(await file.text()) : { picture: await readPicture(file) };
}

const mayLoseChanges = (deed) => !isUnsaved() || confirm(`Your changes to this map aren't saved. Lose them, and ${deed}?`);

// Which picture the draft has, and how its grid lies on it.
const lining = ({ picture, grid }) =>
  JSON.stringify([picture, grid.anchors, grid.centres, grid.anchors.map((hex) => grid.erased.includes(hex))]);

function begin(opened, name) {
  campaign = opened.campaign ?? null;
  pictures = opened.picture ? [opened.picture] : [];
  startFrom({ ...(opened.draft ?? blankDraft()), picture: opened.picture ? 0 : null });
  firstLining = lining(draft);
  stopNaming();
  fileStem = name.match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 40) ?? "map";
  if (campaign) tool = draft.kind === "hexes" ? "pan" : "place";
  document.body.classList.add("open");
  show();
  fit();
}

async function openFile(file) {
  const opened = file && (await tryToRead(file, readMapOrPicture, `${A_PICTURE}, or a map that this page saved`));
  if (!opened) return;
  if (campaign && !opened.draft) swapPicture(opened.picture);
  else if (mayLoseChanges(`open ${file.name}`)) begin(opened, file.name.replace(/(-\d{6})?\.\w+$/, ""));
}

async function openOtherPicture(file) {
  const other = file && (await tryToRead(file, readPicture, A_PICTURE));
  if (other) swapPicture(other);
}

function startAnew() {
  if (!mayLoseChanges("start another")) return;
  campaign = null;
  startFrom(blankDraft());
  document.body.classList.remove("open");
}

function fileText() {
  // A file that needs nothing of version 2 is left readable for older releases.
  const version = campaign || draft.grid.labels || draft.grid.tags ? NEWEST : 1;
  const own = campaign && { campaign, size: picture && [picture.width, picture.height] };
  return JSON.stringify({ [FORMAT]: version, ...draft, ...own, picture: picture?.url });
}

// The campaign may get this save and then a later one, which must be able to rename or take back what this one brings.
function noteSave() {
  for (const region of draft.regions.filter((each) => !each.was && each.name)) {
    region.savedAs = [...new Set([region.name, ...(region.savedAs ?? [])])];
  }
  campaign.keepsPicture &&= lining(draft) === firstLining;
  const terrains = new Map(draftTiles().map((tile) => [tile.was, tile.terrain]));
  campaign.edited = campaign.edited.filter(([name, ...firstAndPresent]) => firstAndPresent.includes(terrains.get(name)));
}

// Has the desk keep the file in its folder, and puts the name that it got into the desk's form. Says whether it did.
async function saveToDesk(file, form) {
  const body = new FormData(form);
  body.set("upload", file);
  const response = await fetch(byId("save-to").value, { method: "POST", body }).catch(() => null);
  if (response?.status !== 201) return false;
  fileName = form.elements.map.value = await response.text();
  return true;
}

async function save() {
  // Named by the time. A browser would rename a second "map.json", and the command would read the old one.
  fileName = `${fileStem}-${new Date().toTimeString().slice(0, 8).replaceAll(":", "")}.json`;
  if (campaign) noteSave();
  const [file, saved] = [new File([fileText()], fileName, { type: "application/json" }), JSON.stringify(draft)];
  const desk = byId("desk");
  const isInFolder = desk && (await saveToDesk(file, desk));
  if (!isInFolder) Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: fileName }).click();
  lastSaved = saved;
  show();
  if (desk && !isInFolder) return complain("The desk couldn't keep the map, so it is in your downloads. Is the desk still open?");
  if (desk) byId("next-title").textContent = `Your map is in your campaigns' folder, as ${fileName}`;
  showNextStep();
}

for (const id of ["open", "begin"]) byId(id).addEventListener("click", () => byId("file").click());
byId("swap").addEventListener("click", () => byId("other-picture").click());
byId("anew").addEventListener("click", startAnew);
byId("save").addEventListener("click", save);
for (const [id, open] of [["file", openFile], ["other-picture", openOtherPicture]]) {
  byId(id).addEventListener("change", ({ target }) => {
    open(target.files[0]);
    target.value = "";
  });
}
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
});
addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());
