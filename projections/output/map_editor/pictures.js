// Reading a picture, putting another under the map, and fitting the map to it.

const LONGEST_SIDE = 3000;
const LONGEST_PNG = 2_000_000;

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
  return { url, width, height };
}

function showPicture() {
  const before = picture;
  picture = pictures[draft.picture] ?? null;
  byId("swap").textContent = picture ? "Change the picture…" : "Add a picture…";
  if (picture === before) return;
  for (const [name, value] of Object.entries({ href: picture?.url, width: picture?.width, height: picture?.height })) {
    if (picture) byId("picture").setAttribute(name, value);
    else byId("picture").removeAttribute(name);
  }
  fit();
}

// Where a point of one box lies in another.
const carried = (point, from, to) =>
  point.map((n, axis) => +(to.corner[axis] + ((n - from.corner[axis]) * to.size[axis]) / from.size[axis]).toPrecision(6));

function carryRegions(regions, from, to) {
  draft.regions = regions.map((region) => ({
    ...region,
    at: carried(region.at, from, to),
    outline: region.outline.map((corner) => carried(corner, from, to)),
  }));
}

// Whether the positions of a map that had no picture were counted in this one's pixels.
function fitsAsItIs(size) {
  const box = boxOf(regionPoints());
  const isInside = size.every((side, axis) => box.corner[axis] >= 0 && box.corner[axis] + box.size[axis] <= side);
  return isInside && Math.max(...box.size) > Math.max(...size) / 4 && draft.regions.some((region) => !region.guessed);
}

// The map is stretched from the old picture over the new one.
function swapPicture(other) {
  const [from, to] = [sheet(), { corner: [0, 0], size: [other.width, other.height] }];
  const stays = picture ? distance(from.size, to.size) === 0 : fitsAsItIs(to.size);
  if (!stays) tool = draft.kind === "regions" ? "stretch" : "align";
  choose(null);
  change(() => {
    draft.picture = pictures.push(other) - 1;
    if (stays) return;
    carryRegions(draft.regions, from, to);
    draft.grid.centres = draft.grid.centres.map((centre) => carried(centre, from, to));
  });
}

function regionsBox() {
  const { corner, size } = boxOf(regionPoints());
  const margin = onScreen(24);
  return { corner: corner.map((n) => n - margin), size: size.map((n) => n + 2 * margin) };
}

const cornersOf = ({ corner: [x, y], size: [wide, high] }) => [[x, y], [x + wide, y], [x + wide, y + high], [x, y + high]];

TOOLS.stretch = {
  kind: "regions",
  hint: () => "Check that the regions lie where they should. Drag inside the box to move them all, or a corner of it to stretch them.",
  grab(start) {
    const [from, regions, step] = [regionsBox(), draft.regions, Symbol()];
    const corners = cornersOf(from);
    const held = nearest(corners, (corner) => distance(corner, start), onScreen(reach));
    const isInside = minus(start, from.corner).every((n, axis) => n > 0 && n < from.size[axis]);
    return (held !== null || isInside) && ((point) => {
      const moved = { corner: minus(from.corner, minus(start, point)), size: from.size };
      const to = held === null ? moved : boxOf([point, corners[(held + 2) % 4]]);
      if (Math.min(...to.size) > onScreen(10)) change(() => carryRegions(regions, from, to), step);
    });
  },
  draw() {
    const corners = cornersOf(regionsBox());
    draw("path", { d: pathOf(corners, "Z"), class: "box" });
    for (const corner of corners) drawHandle(corner, "chosen", 7);
  },
};
