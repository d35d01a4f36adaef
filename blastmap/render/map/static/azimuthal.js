// The azimuthal equidistant projection, as in `geometry/azimuthal.py`. Its plane is in degrees of
// arc, so a whole world is a disc of radius 180.

/** @import { Edges } from "./basemap.js" */
/** @import { Path, Point } from "./scene.js" */
import { RADIANS } from "./world.js";

/** @typedef {[lon: number, lat: number, up: number]} Chart A centre, and the bearing there of the map's top. */
/** @typedef {[west: number, south: number, east: number, north: number]} Part */
/** @typedef {{chart: Chart, part: Part}} Patch A rectangle of an azimuthal plane. */

export const RIM = 180;
const LONGEST_SIDE = 5;
const MOST_HALVINGS = 14;
const SAMPLES = 24;
const { sin, cos, atan2, sqrt, abs, min, max } = Math;

export class Azimuthal {
  /** @param {number} lon @param {number} lat */
  constructor(lon, lat, up = 0) {
    /** @type {Chart} */
    this.chart = [lon, lat, up];
    this.lon = lon;
    this.lat = lat;
    this.sin = sin(lat * RADIANS);
    this.cos = cos(lat * RADIANS);
    this.sinUp = sin(up * RADIANS);
    this.cosUp = cos(up * RADIANS);
  }

  /** @param {Point} at */
  isAbout([lon, lat]) {
    return lon === this.lon && lat === this.lat;
  }

  /** @param {number} lon @param {number} lat @returns {Point} */
  project(lon, lat) {
    const [turn, up, out] = [(lon - this.lon) * RADIANS, sin(lat * RADIANS), cos(lat * RADIANS)];
    const [east, ahead] = [out * sin(turn), out * cos(turn)];
    const north = this.cos * up - this.sin * ahead;
    const aside = sqrt(east * east + north * north);
    const arc = atan2(aside, this.sin * up + this.cos * ahead) / RADIANS;
    if (!aside) return [0, arc];
    return [((east * this.cosUp - north * this.sinUp) * arc) / aside, ((north * this.cosUp + east * this.sinUp) * arc) / aside];
  }

  /** The longitude is within 180 degrees of the centre's. @param {number} x @param {number} y @returns {Point} */
  unproject(x, y) {
    const arc = sqrt(x * x + y * y);
    const [aside, near] = [arc && sin(arc * RADIANS) / arc, cos(arc * RADIANS)];
    const [east, north] = [aside * (x * this.cosUp + y * this.sinUp), aside * (y * this.cosUp - x * this.sinUp)];
    const [ahead, up] = [this.cos * near - this.sin * north, this.sin * near + this.cos * north];
    return [this.lon + atan2(east, ahead) / RADIANS, atan2(up, sqrt(east * east + ahead * ahead)) / RADIANS];
  }

  /** The map about another centre, turned so that the ground there lies as it does on this one. @param {Point} at */
  movedTo(at) {
    const [x, y] = this.project(...at);
    const [backX, backY] = new Azimuthal(...at).project(this.lon, this.lat);
    const isHere = sqrt(x * x + y * y) < 1e-9;
    return new Azimuthal(...at, isHere ? this.chart[2] : (atan2(backX, backY) - atan2(-x, -y)) / RADIANS);
  }

  /** A path whose sides are straight in degrees, bent to within a tolerance. @param {Path} path @param {number} tolerance */
  line(path, tolerance) {
    const points = [this.project(path[0], path[1])];
    /** @param {Point} from @param {Point} to @param {Point} end @param {number} halvings */
    const reach = (from, to, end, halvings) => {
      const start = points[points.length - 1];
      const isLong = max(abs(to[0] - from[0]), abs(to[1] - from[1])) > LONGEST_SIDE;
      if (isLong || abs(end[0] - start[0]) + abs(end[1] - start[1]) > 12 * tolerance) {
        /** @type {Point} */
        const middle = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
        const bent = this.project(...middle);
        const strays = isLong || abs(2 * bent[0] - start[0] - end[0]) + abs(2 * bent[1] - start[1] - end[1]) > 2 * tolerance;
        if (strays && halvings < MOST_HALVINGS) {
          reach(from, middle, bent, halvings + 1);
          reach(middle, to, end, halvings + 1);
          return;
        }
        if (strays) points.push(...alongTheRim(start, end));
      }
      points.push(end);
    };
    for (let n = 2; n < path.length; n += 2) {
      reach([path[n - 2], path[n - 1]], [path[n], path[n + 1]], this.project(path[n], path[n + 1]), 0);
    }
    return points;
  }

  /**
   * Whether a closed path holds the antipode, so that its inside lies between its line and the rim.
   * The projection shrinks no area, so that is when it comes out small or reversed.
   * @param {Path} path @param {Point[]} line @param {Part} extent
   */
  turnsInsideOut(path, line, [west, south, east, north]) {
    const isBeside = (this.lon + 901 - west) % 360 <= east - west + 2 || abs(this.lat) > 89;
    if (!isBeside || -this.lat < south - 1 || -this.lat > north + 1) return false;
    const real = areaOf(Array.from({ length: path.length / 2 }, (_, n) => [path[2 * n], sin(path[2 * n + 1] * RADIANS) / RADIANS]));
    return areaOf(line) * real < (real * real) / 2;
  }

  /** A box of degrees that holds a part of the plane. @param {Part} part @returns {Edges} */
  degreesIn(part) {
    const flat = samplesOf(part);
    if (flat.some(([x, y]) => x * x + y * y >= RIM * RIM)) return { west: -180, south: -90, east: 180, north: 90 };
    const points = flat.map(([x, y]) => this.unproject(x, y));
    for (let n = 1; n < points.length; n++) points[n][0] += 360 * Math.round((points[n - 1][0] - points[n][0]) / 360);
    const [west, low, east, high] = boundsOf(points);
    const gap = max(part[2] - part[0], part[3] - part[1]) / SAMPLES;
    const [south, north] = [max(low - gap, -90), min(high + gap, 90)];
    return south === -90 || north === 90 ? { west: -180, south, east: 180, north } : { west, south, east, north };
  }

  /** The part of the plane that holds a box of degrees. @param {Part} box */
  bounds(box) {
    return boundsOf(samplesOf(box).map(([lon, lat]) => this.project(lon, lat)));
  }
}

/** A grid over a box, to and fro, so that each point is beside the last. @param {Part} box @returns {Point[]} */
function samplesOf([west, south, east, north]) {
  const shares = Array.from({ length: SAMPLES + 1 }, (_, n) => n / SAMPLES);
  return shares.flatMap((up, row) =>
    shares.map((along) => /** @type {Point} */ ([west + (row % 2 ? 1 - along : along) * (east - west), south + up * (north - south)])),
  );
}

/** @param {Point[]} points @returns {Part} */
export function boundsOf(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [min(...xs), min(...ys), max(...xs), max(...ys)];
}

/** @param {Point[]} points */
function areaOf(points) {
  const [x0, y0] = points[0];
  return points.reduce((sum, [x, y], n) => (n ? sum + (points[n - 1][0] - x0) * (y - y0) - (x - x0) * (points[n - 1][1] - y0) : 0), 0) / 2;
}

/** A side through the antipode would cut across the whole disc, so it goes round. @param {Point} start @param {Point} end @returns {Point[]} */
function alongTheRim(start, end) {
  const [arc, from] = [Math.hypot(...start), atan2(...start)];
  if (arc < RIM - 1) return [];
  const turn = ((atan2(...end) - from + 3 * Math.PI) % (2 * Math.PI)) - Math.PI;
  const bearings = Array.from({ length: abs(turn) / RADIANS }, (_, n) => from + Math.sign(turn) * n * RADIANS);
  return bearings.map((bearing) => [arc * sin(bearing), arc * cos(bearing)]);
}
