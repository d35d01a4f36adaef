// Pulling a point to the grid, or to a wall.

/** @import { Point, Side, Wall } from "./scene.js" */

/** The nearest of some points that repeat. @param {Point} at @param {Point} period @param {Point[]} points */
export function onLattice(at, period, points) {
  const copies = points.map(
    (point) => /** @type {Point} */ (point.map((own, axis) => own + period[axis] * Math.round((at[axis] - own) / period[axis]))),
  );
  const [x, y] = copies.reduce((best, each) => (apart(each, at) < apart(best, at) ? each : best));
  return /** @type {Point} */ ([+x.toFixed(4), +y.toFixed(4)]);
}

/**
 * The nearest straight length of wall, if one is within reach, and whichever of its ends is too.
 * @param {Wall[]} walls @param {Point} at @param {number} reach
 * @returns {{wall: Wall, side: Side, corner?: Point} | null}
 */
export function wallAt(walls, at, reach) {
  let [found, least] = [/** @type {{wall: Wall, side: Side} | null} */ (null), reach];
  for (const wall of walls) {
    const { path } = wall;
    for (let index = 0; index + 2 < path.length; index += 2) {
      const [x, y] = [at[0] - path[index], at[1] - path[index + 1]];
      const [dx, dy] = [path[index + 2] - path[index], path[index + 3] - path[index + 1]];
      const share = Math.max(0, Math.min(1, (x * dx + y * dy) / (dx * dx + dy * dy)));
      const gap = Math.hypot(x - share * dx, y - share * dy);
      if (!(gap <= least)) continue;
      least = gap;
      found = { wall, side: [[path[index], path[index + 1]], [path[index + 2], path[index + 3]]] };
    }
  }
  if (!found) return null;
  // However short a wall is on the screen, its middle can still be taken hold of.
  const near = Math.min(reach, apart(...found.side) / 3);
  return { ...found, corner: found.side.find((end) => apart(end, at) <= near) };
}

/** @param {Point} one @param {Point} other */
export function apart(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}
