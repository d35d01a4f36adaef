// Measuring on the stage, for the read-out, the ruler and the scale bar. Points are [x, y].

/** @import { Point, Stage } from "./scene.js" */

/** @typedef {[name: string, metres: number]} Unit */

export const RADIANS = Math.PI / 180;

export class World {
  /** @param {Stage} stage @param {[small: Unit, large: Unit]} units */
  constructor(stage, units) {
    this.name = stage.name;
    this.projection = stage.projection;
    this.picture = stage.picture;
    this.ground = stage.ground;
    this.pinned = stage.pinned;
    this.grid = stage.grid;
    this.earth = stage.earth ?? false;
    this.radius = stage.radius ?? 0;
    this.flattening = stage.flattening ?? 0;
    this.metresPerPixel = stage.metresPerPixel ?? 1;
    this.wraps = stage.projection !== "flat";
    this.units = units;
  }

  /**
   * Lambert's formula: exact on a sphere, and within metres across an ocean on WGS 84.
   * @param {Point} from @param {Point} to
   */
  metresBetween([x1, y1], [x2, y2]) {
    if (!this.wraps) return Math.hypot(x2 - x1, y2 - y1) * this.metresPerPixel;
    const { sin, cos, asin, atan, tan, sqrt, min } = Math;
    const [a, b] = [y1, y2].map((y) => atan((1 - this.flattening) * tan(y * RADIANS)));
    const half = sin((b - a) / 2) ** 2 + cos(a) * cos(b) * sin(((x2 - x1) * RADIANS) / 2) ** 2;
    const angle = 2 * asin(sqrt(min(1, half)));
    if (half < 1e-24 || half > 0.9999) return this.radius * angle;
    const p = ((angle - sin(angle)) * (sin((a + b) / 2) * cos((b - a) / 2)) ** 2) / (1 - half);
    const q = ((angle + sin(angle)) * (cos((a + b) / 2) * sin((b - a) / 2)) ** 2) / half;
    return this.radius * (angle - (this.flattening / 2) * (p + q));
  }

  /**
   * The copy of a point, on a world that repeats sideways, that is nearest to a longitude.
   * @param {Point} point @param {number} longitude @returns {Point}
   */
  nearest([x, y], longitude) {
    return this.wraps ? [x + 360 * Math.round((longitude - x) / 360), y] : [x, y];
  }

  /**
   * The shifts at which something between two longitudes shows in a view.
   * @param {number} west @param {number} east @param {{west: number, east: number}} box
   */
  turns(west, east, box) {
    if (!this.wraps) return east >= box.west && west <= box.east ? [0] : [];
    const turns = [];
    for (let n = Math.ceil((box.west - east) / 360); n * 360 + west <= box.east; n++) {
      turns.push(n * 360);
    }
    return turns;
  }

  /**
   * A point on the world, with no more digits than a pixel is worth.
   * @param {Point} point @param {number} pixelsAUnit @returns {Point}
   */
  rounded([x, y], pixelsAUnit) {
    const digits = Math.max(0, Math.min(this.wraps ? 7 : 2, Math.ceil(Math.log10(pixelsAUnit * 4))));
    return [+x.toFixed(digits), +(this.wraps ? Math.max(-90, Math.min(90, y)) : y).toFixed(digits)];
  }

  /**
   * The longest 1, 2 or 5 times a power of ten, in the GM's units, that fits in a length.
   * @param {number} metres
   */
  roundLength(metres) {
    const [, size] = this.unitFor(metres);
    const power = size * 10 ** Math.floor(Math.log10(metres / size));
    return power * ([5, 2].find((step) => step * power <= metres) ?? 1);
  }

  /** @param {number} metres */
  unitFor(metres) {
    const [small, large] = this.units;
    return metres >= large[1] ? large : small;
  }

  /** @param {number} metres */
  show(metres) {
    const [name, size] = this.unitFor(metres);
    const digits = { maximumSignificantDigits: metres / size >= 1000 ? 5 : 3 };
    return `${(metres / size).toLocaleString("en", digits)} ${name}`;
  }
}
