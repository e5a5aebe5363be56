// What is wrong with the draft. A fault stops `campaign new`; anything else is only worth a look.

const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
const fault = (text, region = null, mendWith = "place") => ({ text, region, mendWith, isFault: true });

const nameKey = (name) =>
  name.normalize("NFKC").replace(/[‐-―−]/g, "-").replace(/[‘’‚ʼ]/g, "'").replace(/[“”„]/g, '"')
    .trim().replace(/\s+/g, " ").toUpperCase();

function regionProblems({ regions, borders }) {
  if (!regions.length) return [fault("There are no regions yet.")];
  const found = [];
  const seen = new Set();
  const joined = new Set(borders.flat());
  regions.forEach(({ name, outline }, region) => {
    const key = nameKey(name);
    const doubt = (text, mendWith) => found.push({ text, region, mendWith, isFault: false });
    if (!key) found.push(fault("A region has no name.", region));
    else if (seen.has(key)) found.push(fault(`Two regions are called ${name}.`, region));
    else if (key.startsWith("-")) found.push(fault(`A name can't start with a dash: ${name}.`, region));
    seen.add(key);
    if (key && joined.size && !joined.has(region)) doubt(`${name} has no neighbour.`, "join");
    if (key && outline.length && outline.length < 3) doubt(`The outline of ${name} is unfinished.`, "trace");
  });
  if (!joined.size) {
    const text = "No region has a neighbour yet. Join them, or they will be territory cards.";
    found.push({ text, region: null, mendWith: "join", isFault: false });
  }
  return found.sort((a, b) => b.isFault - a.isFault);
}

function gridProblems(grid) {
  if (grid.anchors[0] === grid.anchors[1]) return [fault("Line up two different hexes.", null, "align")];
  if (grid.centres.length < 2 || distance(...grid.centres) < 1) {
    return [fault("The grid isn't lined up yet.", null, "align")];
  }
  return keptHexes(grid).length > 1 ? [] : [fault("A map needs two hexes or more.", null, "paint")];
}

function keptHexes(grid) {
  const erased = new Set(grid.erased);
  return hexesOf(grid).filter((hex) => !erased.has(hex.name));
}

const problems = () => (draft.kind === "regions" ? regionProblems(draft) : gridProblems(draft.grid));

function summary() {
  if (draft.kind === "hexes") return counted(keptHexes(draft.grid).length, "hex", "hexes");
  return `${counted(draft.regions.length, "region")}, ${counted(draft.borders.length, "border")}`;
}
