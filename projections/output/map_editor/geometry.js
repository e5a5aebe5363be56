// Points, likely borders and hexes. A point is [across, down].

const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
const distance = (a, b) => Math.hypot(...minus(a, b));
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

// The smallest upright box around the points.
function boxOf(points) {
  const most = (pick) => [0, 1].map((axis) => points.reduce((far, point) => pick(far, point[axis]), points[0]?.[axis] ?? 0));
  return { corner: most(Math.min), size: minus(most(Math.max), most(Math.min)) };
}

function distanceToLine(point, a, b) {
  const line = minus(b, a);
  const along = clamp(dot(minus(point, a), line) / (dot(line, line) || 1), 0, 1);
  return distance(point, [a[0] + along * line[0], a[1] + along * line[1]]);
}

// The place of the item that measures least, if that is within reach.
function nearest(items, measure, reach) {
  let best = null;
  items.forEach((item, place) => {
    const far = measure(item);
    if (far < reach) [best, reach] = [place, far];
  });
  return best;
}

// Whether a fair stretch of the line midway between two points is nearer to them than to any other.
function faceEachOther(a, b, points) {
  const middle = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  const across = [a[1] - b[1], b[0] - a[0]];
  let [low, high] = [-0.6, 0.6]; // in lengths of a to b
  for (const other of points) {
    if (other === a || other === b) continue;
    const room = distance(other, middle) ** 2 - distance(a, middle) ** 2;
    const slope = 2 * dot(across, minus(other, a));
    if (slope > 0) high = Math.min(high, room / slope);
    else if (slope < 0) low = Math.max(low, room / slope);
    else if (room < 0) return false;
    if (high - low < 0.12) return false;
  }
  return true;
}

function likelyBorders(points) {
  return points.flatMap((a, first) =>
    points.flatMap((b, second) => (first < second && faceEachOther(a, b, points) ? [[first, second]] : [])),
  );
}

function hexName(column, row) {
  let letters = "";
  for (; column > 0; column = Math.floor((column - 1) / 26)) {
    letters = String.fromCharCode(65 + ((column - 1) % 26)) + letters;
  }
  return letters + row;
}

function hexPosition(name) {
  const match = /^([A-Z]{1,3})([1-9][0-9]{0,3})$/.exec(name);
  return match && [[...match[1]].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0), +match[2]];
}

// On a grid of hexes whose sides are 1 long.
function hexCentre(layout, column, row) {
  const flat = layout.startsWith("flat");
  const shift = ((flat ? column : row) % 2 === 0) === layout.endsWith("even") ? 0.5 : 0;
  return flat ? [1.5 * column, Math.sqrt(3) * (row + shift)] : [Math.sqrt(3) * (column + shift), 1.5 * row];
}

const HEX_SIDE = 50; // with no picture to go by
const isLinedUp = ({ anchors, centres }) => anchors[0] !== anchors[1] && centres.length === 2 && distance(...centres) >= 1;

// Two points of the grid, and where they lie. A grid that isn't lined up is put in the middle of the picture.
function pegsOf(grid) {
  const { layout, columns, rows, anchors, centres, start = [1, 1] } = grid;
  if (isLinedUp(grid)) return [anchors.map((name) => hexCentre(layout, ...hexPosition(name))), centres];
  const [first, last] = [hexCentre(layout, ...start), hexCentre(layout, columns, rows)];
  const [mid, size] = [[(first[0] + last[0]) / 2, (first[1] + last[1]) / 2], minus(last, first)];
  const side = picture ? Math.min(picture.width / (size[0] + 2), picture.height / (size[1] + 2)) : HEX_SIDE;
  const [x, y] = picture ? [picture.width / 2, picture.height / 2] : mid.map((n) => n * side);
  return [[mid, [mid[0] + 1, mid[1]]], [[x, y], [x + side, y]]];
}

// Every hex, turned and scaled so that the two anchors lie on their centres. A new map has none until then.
function hexesOf(grid) {
  if (!campaign && !isLinedUp(grid)) return [];
  const { layout, columns, rows, start = [1, 1] } = grid;
  const [[first, second], centres] = pegsOf(grid);
  const [wide, high] = [columns - start[0] + 1, rows - start[1] + 1];
  const [from, to] = [minus(second, first), minus(centres[1], centres[0])];
  const [cos, sin] = [dot(from, to), from[0] * to[1] - from[1] * to[0]].map((each) => each / dot(from, from));
  const placed = ([x, y], origin) => [origin[0] + cos * x - sin * y, origin[1] + sin * x + cos * y];
  const angles = [0, 1, 2, 3, 4, 5].map((turn) => ((turn + (layout.startsWith("flat") ? 0 : 0.5)) * Math.PI) / 3);
  return Array.from({ length: wide * high }, (_, count) => {
    const position = [Math.floor(count / high) + start[0], (count % high) + start[1]];
    const at = placed(minus(hexCentre(layout, ...position), first), centres[0]);
    const corners = angles.map((angle) => placed([Math.cos(angle), Math.sin(angle)], at));
    return { name: hexName(...position), at, corners, side: Math.hypot(cos, sin) };
  });
}
