// Thousands of markers would make every change slow. So a crowd is painted as dots, and only the
// pieces that matter, and the one under the pointer, have a marker to pick and drag.

/** @import { Brush } from "./brush.js" */
/** @import { Point, Token } from "./scene.js" */
/** @import { View } from "./view.js" */
import { Lens } from "./brush.js";
import { SETTINGS } from "./settings.js";

const MOST_MARKERS = 600;
const REACH_PIXELS = 10;
const INKS = /** @type {Record<string, string>} */ ({ gone: "#777", spent: "#777", hurt: "#b3261e", sick: "#b3261e" });

export class Crowd {
  /** @type {{piece: Token, spot: Point}[]} In the pixels of the map's layers. */
  dots = [];
  /** @type {Token | undefined} */
  pointed = undefined;

  /** @param {View} view @param {string} type */
  constructor(view, type) {
    this.view = view;
    this.isStrikes = type === "strike";
    this.painter = view.painter(`${type}-crowd`, this.isStrikes ? 440 : 450, (brush) => this.paint(brush));
  }

  /** Take in those that can be dots, and return the rest. @param {Token[]} pieces @param {(piece: Token) => boolean} matters */
  sift(pieces, matters) {
    const before = this.dots.length;
    const seen = pieces.length > MOST_MARKERS ? this.inView(pieces) : null;
    this.dots = seen && seen.length > MOST_MARKERS ? seen.filter(({ piece }) => !matters(piece)) : [];
    if (before || this.dots.length) this.painter.repaint();
    if (this.dots.length) return pieces.filter((piece) => matters(piece) || piece.id === this.pointed?.id);
    return seen?.map(({ piece }) => piece) ?? pieces;
  }

  /** @param {Token[]} pieces */
  inView(pieces) {
    const { map, world } = this.view;
    const corner = map.containerPointToLayerPoint([0, 0]);
    const lens = new Lens(this.view, L.bounds(corner, corner.add(map.getSize())).pad(0.15));
    const middle = map.getCenter().lng;
    const spots = pieces.map((piece) => ({ piece, spot: lens.pixel(...world.nearest(piece.at, middle)) }));
    return spots.filter(({ spot }) => lens.shows(...spot));
  }

  /** The dot under a point of the map's layers. @param {L.Point} point */
  at({ x, y }) {
    let [found, least] = [/** @type {Token | undefined} */ (undefined), REACH_PIXELS];
    for (const { piece, spot } of this.dots) {
      const gap = Math.hypot(spot[0] - x, spot[1] - y);
      if (gap < least) [found, least] = [piece, gap];
    }
    return found;
  }

  /** @param {Brush} brush */
  paint(brush) {
    const [usual, size] = this.isStrikes ? ["#333", 5] : [SETTINGS.tokenColour, 7];
    const { context } = brush;
    brush.hasPainted = this.dots.length > 0;
    Object.assign(context, { globalAlpha: 1, fillStyle: "#fff" });
    // Squares, since thousands of arcs take ten times as long.
    for (const { spot: [x, y] } of this.dots) context.fillRect(Math.round(x - size / 2) - 1, Math.round(y - size / 2) - 1, size + 2, size + 2);
    for (const { piece, spot: [x, y] } of this.dots) {
      context.fillStyle = INKS[piece.state ?? ""] ?? piece.colour ?? usual;
      context.fillRect(Math.round(x - size / 2), Math.round(y - size / 2), size, size);
    }
  }
}
