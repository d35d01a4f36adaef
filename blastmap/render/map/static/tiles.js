// Which tiles of a globe's ground suit a view. A row has fewer columns the nearer it is to a pole,
// so that every tile is roughly square on the ground.

/** @import { Part } from "./azimuthal.js" */
/** @import { Lens } from "./brush.js" */
import { boundsOf } from "./azimuthal.js";
import { RADIANS } from "./world.js";

/** @typedef {{name: string, level: number, box: Part}} Tile */

const TALLEST_PIXELS = 400;
const FINEST_LEVEL = 22;

/**
 * The tiles in view, from its middle outwards. Each comes last in a line of its forebears.
 * @param {Lens} lens @returns {Tile[][]}
 */
export function tilesInView(lens) {
  /** @type {[distance: number, line: Tile[]][]} */
  const found = [];
  /** @param {Tile[]} forebears @param {number} row @param {number} west @param {number} east */
  function descend(forebears, row, west, east) {
    const level = forebears.length;
    const height = 180 / 2 ** level;
    const [north, south] = [90 - row * height, 90 - (row + 1) * height];
    const widest = Math.max(south, Math.min(north, 0));
    const split = level + 1 + Math.ceil(Math.log2(Math.cos(widest * RADIANS)));
    const width = 360 / 2 ** split;
    for (let x = west; x < east; x += width) {
      /** @type {Part} */
      const box = [x, south, x + width, north];
      const distance = distanceTo(lens, box);
      if (distance === Infinity) continue;
      const line = [...forebears, { name: `${level}-${row}-${split}-${(x + 180) / width}`, level, box }];
      const poleward = (south + north) / 2 + (Math.sign(south + north) * height) / 4;
      const lat = Math.max(lens.box.south, Math.min(lens.box.north, poleward));
      if (height * lens.pixelsADegree(lat) <= TALLEST_PIXELS || level === FINEST_LEVEL) found.push([distance, line]);
      else for (const half of [0, 1]) descend(line, 2 * row + half, x, x + width);
    }
  }
  descend([], 0, -180, 180);
  return found.sort((a, b) => a[0] - b[0]).map(([, line]) => line);
}

/** In pixels from the middle of the view, or infinite if it is out of sight. @param {Lens} lens @param {Part} box */
function distanceTo(lens, box) {
  const [west, south, east, north] = box;
  const { min, max, chart } = lens;
  const distances = lens.turnsOf(box).map((turn) => {
    const spots = [west, (west + east) / 2, east].flatMap((x) => [south, (south + north) / 2, north].map((y) => lens.pixel(x + turn, y)));
    const [left, top, right, bottom] = boundsOf(spots);
    // Its sides may bulge beyond these few points.
    const slack = chart ? Math.max(right - left, bottom - top) * (north - south > 40 ? Infinity : 0.1) : 0;
    const isSeen = right + slack > min.x && left - slack < max.x && bottom + slack > min.y && top - slack < max.y && bottom > top;
    return isSeen ? Math.hypot(left + right - min.x - max.x, top + bottom - min.y - max.y) / 2 : Infinity;
  });
  return Math.min(...distances);
}
