// What is wrong with the draft. `new` or `change-map` would refuse a fault; a doubt is only worth a look.

const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
const some = (names) => names.slice(0, 5).join(", ") + (names.length > 5 ? ` and ${names.length - 5} more` : "");

// `where` is the `region` or the `hex` to show, and the tool to mend it with.
const doubt = (text, mendWith, where = {}) => ({ text, mendWith, region: null, ...where, isFault: false });
const fault = (text, mendWith, where) => ({ ...doubt(text, mendWith, where), isFault: true });

// `plain`, `nameKey` and `flawOf` follow `plain`, `key` and `clean_name` in ledger/words/text.py.
const plain = (name) =>
  name.replace(/[\u200b\u200e\u200f\u2060\ufeff\xad]/g, "").replace(/[‐-―−]/g, "-").replace(/[‘’‚ʼ]/g, "'")
    .replace(/[“”„]/g, '"').trim().replace(/\s+/g, " ");
// Capitals make ß the same as ss, but would make the dotless ı an i too.
const nameKey = (name) => plain(name).normalize("NFKC").toLowerCase().replace(/[^ı]+/g, (part) => part.toUpperCase());

function flawOf(name) {
  if ([...name].length > MOST.name) return `can't have more than ${MOST.name} characters: ${name.slice(0, 20)}…`;
  if (!plain(name)) return "can't be blank.";
  if (plain(name).startsWith("-")) return `can't start with a dash: ${name}.`;
  return /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/u.test(plain(name)) ? `can't hold control codes: ${name}.` : null;
}

// Words are pairs, such as ["A tag", "port"].
const wordFaults = (words, mendWith, where) =>
  words.filter(([, word]) => word && flawOf(word)).map(([what, word]) => fault(`${what} ${flawOf(word)}`, mendWith, where));

const isOffPicture = ([x, y]) => picture && !(x >= 0 && x <= picture.width && y >= 0 && y <= picture.height);

// The places of the regions outside the largest part that borders hold together.
function cutOff({ regions, borders }) {
  const neighbours = regions.map(() => []);
  for (const [first, second] of borders) {
    neighbours[first].push(second);
    neighbours[second].push(first);
  }
  const seen = new Set();
  let largest = new Set();
  for (const start of regions.keys()) {
    const part = new Set(seen.has(start) ? [] : [start]);
    for (const place of part) {
      seen.add(place);
      for (const other of neighbours[place]) part.add(other);
    }
    if (part.size > largest.size) largest = part;
  }
  return [...regions.keys()].filter((place) => !largest.has(place));
}

function* borderProblems({ regions, borders }) {
  if (!borders.length) {
    if (!campaign) yield doubt("No region has a neighbour yet. Join them, or they will be territory cards.", "join");
    else if (campaign.armies) yield doubt("No army can move without borders.", "join");
    return;
  }
  const joined = new Set(borders.flat());
  const apart = cutOff({ regions, borders }).filter((place) => regions[place].name);
  for (const region of apart.filter((place) => !joined.has(place))) {
    yield doubt(`${regions[region].name} has no neighbour.`, "join", { region });
  }
  const islands = apart.filter((place) => joined.has(place));
  const names = some(islands.map((place) => regions[place].name));
  if (islands.length) yield doubt(`No route leads to ${names} from the rest of the map.`, "join", { region: islands[0] });
}

function* regionProblems({ regions }) {
  if (!regions.length) return yield fault("There are no regions yet.", "place");
  const seen = new Set();
  const needsPlaces = picture || regions.some((region) => !region.guessed);
  for (const [region, { name, at, terrain, tags, outline, guessed }] of regions.entries()) {
    const key = nameKey(name);
    if (!key) yield fault("A region has no name.", "place", { region });
    else if (seen.has(key)) yield fault(`Two regions are called ${name}.`, "place", { region });
    seen.add(key);
    yield* wordFaults([["A name", key && name], ["A terrain", terrain], ...tags.map((tag) => ["A tag", tag])], "place", { region });
    if (!key) continue;
    if (outline.length && outline.length < 3) yield doubt(`The outline of ${name} is unfinished.`, "trace", { region });
    if (!guessed && isOffPicture(at)) yield doubt(`${name} is outside the picture.`, "place", { region });
    if (guessed && needsPlaces && outline.length < 3) yield doubt(`${name} has no place yet. Drag its dot.`, "place", { region });
  }
  yield* borderProblems(draft);
}

function keptHexes(grid) {
  const erased = new Set(grid.erased);
  return hexesOf(grid).filter((hex) => !erased.has(hex.name));
}

function* gridProblems(grid) {
  if (picture && !isLinedUp(grid)) {
    const text = grid.anchors[0] === grid.anchors[1] ? "Line up two different hexes." : "The grid isn't lined up yet.";
    if (!campaign) return yield fault(text, "align");
    yield doubt(text, "align");
  }
  const hexes = keptHexes(grid);
  if (hexes.length < 2) return yield fault("A map needs two hexes or more.", "paint");
  // The ledger lines the picture up by these two. See `_anchors` in markup.py.
  const anchors = hexes.filter((hex) => grid.anchors.includes(hex.name));
  for (const { name, at } of anchors.length === 2 ? anchors : [hexes[0], hexes.at(-1)]) {
    if (isLinedUp(grid) && isOffPicture(rounded(at))) yield doubt(`${name} is outside the picture.`, "align", { hex: name });
  }
  for (const { name: hex } of hexes) {
    yield* wordFaults([[`The terrain of ${hex}`, grid.terrain[hex]]], "paint", { hex });
    yield* wordFaults((grid.tags?.[hex] ?? []).map((tag) => [`A tag of ${hex}`, tag]), "label", { hex });
  }
}

// Each tile of the draft, with the name that it `was` known by in the campaign.
function draftTiles() {
  const { kind, regions, grid } = draft;
  if (kind === "regions") return regions.map(({ name, was, terrain }, region) => ({ name, was, terrain: terrainOf(terrain), where: { region } }));
  return keptHexes(grid).map(({ name }) => ({ name, was: name, terrain: terrainOf(grid.terrain[name]), where: { hex: name } }));
}

function* campaignProblems(tiles) {
  // A region that was deleted and placed again under its name is the same one.
  const byOldName = new Map([
    ...tiles.filter((tile) => !tile.was).map((tile) => [nameKey(tile.name), tile]),
    ...tiles.filter((tile) => tile.was).map((tile) => [nameKey(tile.was), tile]),
  ]);
  const mendWith = draft.kind === "regions" ? "place" : "paint";
  const ofPlay = (text, where) => ({ ...fault(text, mendWith, where), isOfPlay: true });
  for (const [name, reason] of campaign.held) {
    const tile = byOldName.get(nameKey(name));
    if (!tile) yield ofPlay(`${name} can't go: ${reason}.`, { hex: name });
    else if (isImpassable(tile.terrain) && !campaign.wasImpassable.includes(name)) {
      yield ofPlay(`${tile.name} can't be impassable: ${reason}.`, tile.where);
    }
  }
  for (const [name, first, present] of campaign.edited) {
    const tile = byOldName.get(nameKey(name));
    if (tile?.terrain !== first) continue;
    yield doubt(`${tile.name} will stay ${present}, as play made it. To make it ${first} again, use set-tile.`, mendWith, tile.where);
  }
}

function problems() {
  const tiles = draftTiles();
  const found = [...(draft.kind === "regions" ? regionProblems(draft) : gridProblems(draft.grid))];
  if (tiles.length > MOST.tiles) found.push(fault(`A map may have ${MOST.tiles} tiles at most.`, draft.kind === "regions" ? "place" : "align"));
  return [...found, ...(campaign ? campaignProblems(tiles) : [])].sort((a, b) => b.isFault - a.isFault);
}

function summary() {
  if (draft.kind === "hexes") return counted(keptHexes(draft.grid).length, "hex", "hexes");
  const renamed = draft.regions.filter(({ name, was }) => was && was !== name).length;
  return `${counted(draft.regions.length, "region")}, ${counted(draft.borders.length, "border")}${renamed ? `, ${renamed} renamed` : ""}`;
}
