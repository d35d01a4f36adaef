// Images laid on a globe, in any projection. A canvas can only stretch and shear an image, so each
// is cut into cells that are small enough for that to be true to a pixel.

/** @import { Part, Patch } from "./azimuthal.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Point } from "./scene.js" */
import { Azimuthal, boundsOf } from "./azimuthal.js";

/**
 * @typedef {object} Sheet
 * @property {(across: number, down: number) => Point} place From shares of the image to degrees.
 * @property {Point} size In degrees.
 * @property {Part} extent
 */

const LARGEST_CELL_DEGREES = 30;
const SMALLEST_CELL_PIXELS = 0.2;

/** An image whose rows are parallels and whose columns are meridians. @param {Part} box @returns {Sheet} */
export function boxSheet(box) {
  const [west, south, east, north] = box;
  return { place: (u, v) => [west + u * (east - west), north - v * (north - south)], size: [east - west, north - south], extent: box };
}

/** An image that is true to scale about its centre. @param {Patch} patch @returns {Sheet} */
export function patchSheet(patch) {
  const [chart, flat] = [new Azimuthal(...patch.chart), boxSheet(patch.part)];
  const { west, south, east, north } = chart.degreesIn(patch.part);
  const middle = east - west === 360 ? chart.lon : 0;
  return { place: (u, v) => chart.unproject(...flat.place(u, v)), size: flat.size, extent: [west + middle, south, east + middle, north] };
}

/**
 * @param {Brush} brush @param {HTMLImageElement | ImageBitmap} image @param {Sheet} sheet
 * @param {{inset?: number, tolerance?: number}} options `inset` is from the image's edge to the sheet's,
 *   in its own pixels. `tolerance` is how far out of place it may be, in the map's.
 */
export function paintSheet(brush, image, { place, size, extent }, { inset = 0, tolerance = 0.6 } = {}) {
  const { context, min, max } = brush;
  const [width, height] = [image.width - 2 * inset, image.height - 2 * inset];
  const base = context.getTransform();

  /** @param {number} turn @param {number} u @param {number} v @param {number} across @param {number} down */
  function paintCell(turn, u, v, across, down) {
    const spots = [0, 0.5, 1].flatMap((row) =>
      [0, 0.5, 1].map((column) => {
        const [lon, lat] = place(u + column * across, v + row * down);
        return brush.pixel(lon + turn, lat);
      }),
    );
    const [nw, n, ne, w, middle, e, sw, s, se] = spots;
    const [wide, high] = [across * size[0], down * size[1]];
    const [bendAcross, bendDown] = [Math.max(bend(nw, n, ne), bend(sw, s, se)), Math.max(bend(nw, w, sw), bend(ne, e, se))];
    const twist = Math.hypot(nw[0] + se[0] - ne[0] - sw[0], nw[1] + se[1] - ne[1] - sw[1]) / 4;
    const stray = Math.max(bendAcross, bendDown, twist);
    const isLarge = Math.max(wide, high) > LARGEST_CELL_DEGREES;
    const [left, top, right, bottom] = boundsOf(spots);
    if (!isLarge && (right + stray < min.x || left - stray > max.x || bottom + stray < min.y || top - stray > max.y)) return;
    // A browser loses precision on an image that is stretched far beyond the view.
    const isHuge = Math.max(right - left, bottom - top) > 8 * (max.x - min.x + max.y - min.y);
    if (isLarge || isHuge || stray > tolerance) {
      if (Math.max(wide, high) * brush.scale < SMALLEST_CELL_PIXELS) return;
      const isWide = stray === twist ? gap(w, e) > gap(n, s) : bendAcross > bendDown;
      const halvesWidth = isLarge || stray <= tolerance || Math.max(wide / high, high / wide) > 64 ? wide > high : isWide;
      const [a, d] = halvesWidth ? [across / 2, down] : [across, down / 2];
      paintCell(turn, u, v, a, d);
      paintCell(turn, u + across - a, v + down - d, a, d);
      return;
    }
    // Each cell laps a little over its neighbours, so that nothing shows between them.
    const lap = n[0] === s[0] && w[1] === e[1] ? 1 : 1 + 4 * stray;
    const [a, d] = [gap(w, e), gap(n, s)].map((length) => 1 + lap / Math.max(length, 0.01));
    const [x, y] = [0, 1].map((axis) => (n[axis] + s[axis] + w[axis] + e[axis]) / 2 - middle[axis]);
    context.setTransform(base);
    context.transform((e[0] - w[0]) * a, (e[1] - w[1]) * a, (s[0] - n[0]) * d, (s[1] - n[1]) * d, x, y);
    brush.image(image, [inset + u * width, inset + v * height, across * width, down * height], [-0.5, -0.5, 1, 1]);
  }

  for (const turn of brush.turnsOf(extent)) paintCell(turn, 0, 0, 1, 1);
  context.setTransform(base);
}

/** @param {Point} from @param {Point} to */
function gap(from, to) {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

/** @param {Point} start @param {Point} middle @param {Point} end */
function bend(start, middle, end) {
  return gap(middle, [(start[0] + end[0]) / 2, (start[1] + end[1]) / 2]);
}
