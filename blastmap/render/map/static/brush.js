// From the scene's coordinates to pixels, and from paths to strokes on a canvas.

/** @import { Azimuthal, Part } from "./azimuthal.js" */
/** @import { Path, Point } from "./scene.js" */
/** @import { View } from "./view.js" */
import { RIM } from "./azimuthal.js";
import { pixelsAUnit } from "./points.js";
import { MERCATOR_LIMIT, mercatorStretch } from "./projection.js";
import { RADIANS } from "./world.js";

/** @typedef {[x: number, y: number, width: number, height: number]} Rectangle */

const STRAY_PIXELS = 0.3;

// Plane coordinates to the pixels of the map's layers, at the present zoom.
export class Lens {
  /** @param {View} view @param {L.Bounds} pixels */
  constructor({ map, world, projection }, pixels) {
    this.world = world;
    this.chart = projection.chart;
    this.isMercator = projection.isMercator;
    this.origin = (this.chart ? L.point(0, 0) : map.project([0, 0])).subtract(map.getPixelOrigin());
    this.scale = pixelsAUnit(map);
    this.min = pixels.getTopLeft();
    this.max = pixels.getBottomRight();
    const [low, high] = [this.min, this.max].map((corner) => map.layerPointToLatLng(corner));
    this.box = this.chart?.degreesIn(this.part) ?? { west: low.lng, east: high.lng, south: high.lat, north: low.lat };
  }

  /** What is in view of an azimuthal map's own plane. @returns {Part} */
  get part() {
    const { origin, min, max, scale } = this;
    return [(min.x - origin.x) / scale, (origin.y - max.y) / scale, (max.x - origin.x) / scale, (origin.y - min.y) / scale];
  }

  /** This holds in every projection, where `x` and `y` alone do not. @param {number} x @param {number} y @returns {Point} */
  pixel(x, y) {
    const [across, up] = this.chart ? this.chart.project(x, y) : [x, y];
    return [this.x(across), this.y(up)];
  }

  /** @param {number} x */
  x(x) {
    return this.origin.x + x * this.scale;
  }

  /** @param {number} y */
  y(y) {
    if (!this.isMercator) return this.origin.y - y * this.scale;
    const latitude = Math.max(-MERCATOR_LIMIT, Math.min(MERCATOR_LIMIT, y));
    return this.origin.y - (Math.atanh(Math.sin(latitude * RADIANS)) / RADIANS) * this.scale;
  }

  /** From north to south, at a latitude. @param {number} lat */
  pixelsADegree(lat) {
    return this.scale * (this.isMercator ? mercatorStretch(lat) : 1);
  }

  /** @param {number} x @param {number} y */
  shows(x, y) {
    return x >= this.min.x && x <= this.max.x && y >= this.min.y && y <= this.max.y;
  }

  /** The shifts at which a path is in view, if it is larger than a speck. @param {Path} path */
  turns(path) {
    const [west, south, east, north] = (path.extent ??= extentOf(path));
    if (path.length > 2 && Math.max(east - west, north - south) * this.scale < 1) return [];
    return this.turnsOf(path.extent);
  }

  /** @param {Part} extent */
  turnsOf([west, south, east, north]) {
    if (north < this.box.south || south > this.box.north) return [];
    const turns = this.world.turns(west, east, this.box);
    return this.chart ? turns.slice(0, 1) : turns;
  }
}

export class Brush extends Lens {
  hasPainted = false;
  /** @type {Point[][] | null} The traced lines, if the shape lies between them and an azimuthal map's rim. */
  insideOut = null;

  /** @param {View} view @param {L.Bounds} pixels @param {CanvasRenderingContext2D} context */
  constructor(view, pixels, context) {
    super(view, pixels);
    this.context = context;
    this.context.lineJoin = "round";
  }

  /** Start a shape from some paths, and say whether any of it shows. @param {Path[]} paths */
  trace(paths, { skipUnseen = false } = {}) {
    if (this.chart) return this.traceBent(this.chart, paths, skipUnseen);
    const { context } = this;
    let shows = false;
    context.beginPath();
    for (const path of paths) {
      for (const turn of this.turns(path)) {
        shows = true;
        let [lastX, lastY] = [NaN, NaN];
        for (let index = 0; index < path.length; index += 2) {
          // Two halves that are cut at 180 degrees meet on a whole pixel, and so leave no seam.
          const isCut = Math.abs(path[index]) === 180;
          const x = isCut ? Math.round(this.x(path[index] + turn)) : this.x(path[index] + turn);
          const y = this.y(path[index + 1]);
          const isNear = Math.abs(x - lastX) + Math.abs(y - lastY) < 1.5;
          if (isNear && !isCut && index < path.length - 2) continue;
          // Dashing a side that is millions of pixels long would stall the browser.
          if (!index || (skipUnseen && this.sides(x, y) & this.sides(lastX, lastY))) context.moveTo(x, y);
          else context.lineTo(x, y);
          lastX = x;
          lastY = y;
        }
      }
    }
    return shows;
  }

  /** @param {Azimuthal} chart @param {Path[]} paths @param {boolean} skipUnseen */
  traceBent(chart, paths, skipUnseen) {
    const seen = paths.filter((path) => this.turns(path).length);
    const lines = seen.map((path) => chart.line(path, STRAY_PIXELS / this.scale));
    const turned = seen.filter((path, n) => chart.turnsInsideOut(path, lines[n], (path.extent ??= extentOf(path))));
    this.insideOut = turned.length % 2 ? lines : null;
    this.context.beginPath();
    for (const line of lines) this.follow(this.context, line, skipUnseen);
    return seen.length > 0;
  }

  /** @param {CanvasPath} pen @param {Point[]} line In an azimuthal map's own plane. */
  follow(pen, line, skipUnseen = false) {
    let last = 0;
    for (const [index, [across, up]] of line.entries()) {
      const [x, y] = [this.x(across), this.y(up)];
      const beyond = skipUnseen ? this.sides(x, y) : 0;
      if (!index || beyond & last) pen.moveTo(x, y);
      else pen.lineTo(x, y);
      last = beyond;
    }
  }

  /** A bit for each side of the view that a pixel is beyond. @param {number} x @param {number} y */
  sides(x, y) {
    const { min, max } = this;
    return +(x < min.x) | (+(x > max.x) << 1) | (+(y < min.y) << 2) | (+(y > max.y) << 3);
  }

  // Start a shape that is all of the world that is in view.
  traceWorld() {
    const { context, min, max } = this;
    const [top, bottom] = this.world.wraps ? [Math.max(min.y, this.y(90)), Math.min(max.y, this.y(-90))] : [min.y, max.y];
    this.insideOut = null;
    context.beginPath();
    if (!this.chart) context.rect(min.x, top, max.x - min.x, Math.max(0, bottom - top));
    else this.addRim(context);
  }

  /** @param {CanvasPath} pen */
  addRim(pen) {
    const { origin, min, max, scale } = this;
    const [west, south, east, north] = this.part;
    if (Math.hypot(Math.max(-west, east), Math.max(-south, north)) < RIM) return pen.rect(min.x, min.y, max.x - min.x, max.y - min.y);
    pen.moveTo(origin.x + RIM * scale, origin.y);
    pen.arc(origin.x, origin.y, RIM * scale, 0, 2 * Math.PI);
  }

  /** @param {CanvasImageSource} image @param {Rectangle} source @param {Rectangle} target */
  image(image, source, target) {
    this.hasPainted = true;
    this.context.globalAlpha = 1;
    this.context.drawImage(image, ...source, ...target);
  }

  /** @param {string} colour */
  fill(colour, opacity = 1) {
    this.hasPainted = true;
    Object.assign(this.context, { fillStyle: colour, globalAlpha: opacity });
    if (!this.insideOut) return this.context.fill("evenodd");
    const shape = new Path2D();
    for (const line of this.insideOut) this.follow(shape, line);
    this.addRim(shape);
    this.context.fill(shape, "evenodd");
  }

  /** @param {string} colour @param {number} width @param {number} opacity @param {number[]} dashes */
  stroke(colour, width, opacity = 1, dashes = []) {
    this.hasPainted = true;
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width, globalAlpha: opacity });
    this.context.setLineDash(dashes);
    this.context.stroke();
  }
}

/** @param {Path} path @returns {Part} */
function extentOf(path) {
  let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let index = 0; index < path.length; index += 2) {
    west = Math.min(west, path[index]);
    east = Math.max(east, path[index]);
    south = Math.min(south, path[index + 1]);
    north = Math.max(north, path[index + 1]);
  }
  return [west, south, east, north];
}
