// From the scene's coordinates to pixels, and from paths to strokes on a canvas.

/** @import { Box, Path } from "./scene.js" */
/** @import { View } from "./view.js" */
import { pixelsAUnit } from "./points.js";
import { RADIANS } from "./world.js";

/** @typedef {[x: number, y: number, width: number, height: number]} Rectangle */

const MERCATOR_LIMIT = 85.0511;

// Plane coordinates to the pixels of the map's layers, at the present zoom.
export class Lens {
  /** @param {View} view @param {L.Bounds} pixels */
  constructor({ map, world }, pixels) {
    this.world = world;
    this.origin = map.project([0, 0]).subtract(map.getPixelOrigin());
    this.scale = pixelsAUnit(map);
    this.min = pixels.getTopLeft();
    this.max = pixels.getBottomRight();
    const [low, high] = [this.min, this.max].map((corner) => map.layerPointToLatLng(corner));
    this.box = { west: low.lng, east: high.lng, south: high.lat, north: low.lat };
  }

  /** @param {number} x */
  x(x) {
    return this.origin.x + x * this.scale;
  }

  /** @param {number} y */
  y(y) {
    if (this.world.projection !== "mercator") return this.origin.y - y * this.scale;
    const latitude = Math.max(-MERCATOR_LIMIT, Math.min(MERCATOR_LIMIT, y));
    return this.origin.y - (Math.atanh(Math.sin(latitude * RADIANS)) / RADIANS) * this.scale;
  }

  /** @param {number} x @param {number} y */
  shows(x, y) {
    return x >= this.min.x && x <= this.max.x && y >= this.min.y && y <= this.max.y;
  }

  /** The shifts at which a path is in view, if it is larger than a speck. @param {Path} path */
  turns(path) {
    const [west, south, east, north] = (path.extent ??= extentOf(path));
    if (north < this.box.south || south > this.box.north) return [];
    if (path.length > 2 && Math.max(east - west, north - south) * this.scale < 1) return [];
    return this.world.turns(west, east, this.box);
  }
}

export class Brush extends Lens {
  hasPainted = false;

  /** @param {View} view @param {L.Bounds} pixels @param {CanvasRenderingContext2D} context */
  constructor(view, pixels, context) {
    super(view, pixels);
    this.context = context;
    this.context.lineJoin = "round";
  }

  /** Start a shape from some paths, and say whether any of it shows. @param {Path[]} paths */
  trace(paths, { skipUnseen = false } = {}) {
    const { context, min, max } = this;
    /** A bit for each side of the view that a pixel is beyond. @param {number} x @param {number} y */
    const sides = (x, y) => +(x < min.x) | (+(x > max.x) << 1) | (+(y < min.y) << 2) | (+(y > max.y) << 3);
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
          if (!index || (skipUnseen && sides(x, y) & sides(lastX, lastY))) context.moveTo(x, y);
          else context.lineTo(x, y);
          lastX = x;
          lastY = y;
        }
      }
    }
    return shows;
  }

  /** @param {HTMLImageElement} image @param {Rectangle} source @param {Rectangle} target */
  image(image, source, target) {
    this.hasPainted = true;
    this.context.globalAlpha = 1;
    this.context.drawImage(image, ...source, ...target);
  }

  /** @param {string} colour */
  fill(colour, opacity = 1) {
    this.hasPainted = true;
    Object.assign(this.context, { fillStyle: colour, globalAlpha: opacity });
    this.context.fill("evenodd");
  }

  /** @param {string} colour @param {number} width @param {number} opacity @param {number[]} dashes */
  stroke(colour, width, opacity = 1, dashes = []) {
    this.hasPainted = true;
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width, globalAlpha: opacity });
    this.context.setLineDash(dashes);
    this.context.stroke();
  }
}

/** @param {Path} path @returns {Box} */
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
