// How terrain shows over the picture, and its legend.

const PAINTS = new Map(Object.entries({
  plains: "#ebe9cf", forest: "#7fb866", hills: "#d6b871", mountains: "#b0a59b",
  swamp: "#86b5a2", desert: "#f7dc7c", snow: "#ffffff", sea: "#6db1e8",
}));

// The terrain that is usually impassable is water, and is blue. Any other without a paint gets a hue that is not.
function paintOf(terrain) {
  if (hasAnyPhrase(terrain, USUALLY_IMPASSABLE)) return PAINTS.get("sea");
  const hue = [...terrain].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 240, 0);
  return PAINTS.get(terrain) ?? `hsl(${hue - 80} 65% 75%)`;
}

// Whole words count, as in `bars` of ledger/schema/empires/settings.py.
const wholeWords = (text) => ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ")} `;
const hasAnyPhrase = (terrain, phrases) => phrases.some((phrase) => wholeWords(terrain).includes(wholeWords(phrase)));
const isImpassable = (terrain) => hasAnyPhrase(terrain, campaign?.impassable ?? USUALLY_IMPASSABLE);

// A terrain as the ledger will spell it.
const terrainOf = (typed = "") => plain(typed).toLowerCase() || "plains";

// Plains let the picture show through.
const isTinted = (terrain) => terrain !== "plains" || !picture;

// Tints each shape by its terrain, and hatches the impassable ones. A tile is { terrain, shape }.
function drawTerrain(tiles) {
  byId("hatch").setAttribute("patternTransform", `scale(${onScreen(1)})`);
  for (const terrain of new Set(tiles.map((tile) => tile.terrain))) {
    const d = tiles.filter((tile) => tile.terrain === terrain).map((tile) => tile.shape).join("");
    if (isTinted(terrain)) draw("path", { d, class: "paint", fill: paintOf(terrain) });
    if (isImpassable(terrain)) draw("path", { d, class: "impassable" });
  }
}

function legendItem([terrain, count, isBarred, hasTint]) {
  const [item, swatch] = [document.createElement("li"), document.createElement("span")];
  if (hasTint) swatch.style.backgroundColor = paintOf(terrain);
  swatch.classList.toggle("impassable", isBarred);
  item.append(swatch, `${terrain} (${count}${isBarred ? ", impassable" : ""})`);
  return item;
}

function showLegend() {
  const counts = new Map();
  for (const { terrain } of draftTiles()) counts.set(terrain, (counts.get(terrain) ?? 0) + 1);
  const rows = [...counts.keys()].sort().map((terrain) => [terrain, counts.get(terrain), isImpassable(terrain), isTinted(terrain)]);
  byId("legend").hidden = rows.every(([terrain]) => terrain === "plains");
  showButtons("legend", rows, legendItem);
}

byId("terrains").append(...[...PAINTS.keys()].map((terrain) => new Option(terrain)));
