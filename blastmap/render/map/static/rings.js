// The rings: the selected strike's in full, and an outline of each other until it is pointed at.
// Those that stand still have a canvas of their own, so that moving one never repaints hundreds.

/** @import { Brush } from "./brush.js" */
/** @import { Blast, Point, Ring } from "./scene.js" */
/** @import { View } from "./view.js" */
import { toLatLng } from "./points.js";
import { outlineOf, sameOutline } from "./scene.js";
import { SETTINGS } from "./settings.js";
import { colourOf, groundColour } from "./theme.js";

/** @typedef {{full: Ring[], quiet: Ring[]}} Layer */

const DASHES = [8, 6];
const QUIET_OPACITY = 0.7;
const PIN_PIXELS = 14;
const OUTLINE_PIXELS = 5;

export class Rings {
  /** @type {Record<"still" | "live" | "forward", Layer>} */
  layers = { still: { full: [], quiet: [] }, live: { full: [], quiet: [] }, forward: { full: [], quiet: [] } };
  /** @type {Blast[]} */
  others = [];
  /** @type {Blast | undefined} */
  forward = undefined;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.still = view.painter("still", 400, (brush) => this.paint(brush, this.layers.still));
    this.live = view.painter("live", 410, (brush) => this.paint(brush, this.layers.live));
    this.front = view.painter("forward", 412, (brush) => this.paint(brush, this.layers.forward));
  }

  /** Says how many rings there are, drawn in full or not. @param {boolean} restyled */
  show(restyled) {
    const { view, layers } = this;
    const [blasts, footprints] = [view.blasts(), view.footprints()];
    const own = blasts.filter(({ number }) => number === view.app.scene.selected);
    this.others = blasts.filter((blast) => !own.includes(blast));
    const still = this.quietly(this.others.filter(({ isLive }) => !isLive));
    const changed = restyled || !same(still.quiet, layers.still.quiet) || !same(still.full, layers.still.full);
    layers.still = still;
    layers.live = this.quietly(this.others.filter(({ isLive }) => isLive));
    layers.live.full.push(...view.visible(own.flatMap(({ rings }) => rings)), ...footprints);
    if (changed) this.still.repaint();
    this.live.repaint();
    this.bringForward(undefined);
    return blasts.reduce((count, { rings }) => count + view.visible(rings).length, footprints.length);
  }

  /** What a strike has left on the ground is still drawn in full. @param {Blast[]} blasts @returns {Layer} */
  quietly(blasts) {
    return {
      full: blasts.flatMap(({ spent, rings }) => (spent ? this.view.visible(rings).filter(({ past }) => !past) : [])),
      quiet: blasts.flatMap(({ rings }) => outlineOf(this.view.visible(rings)) ?? []),
    };
  }

  /** @param {Point} at */
  pointAt(at) {
    const { map, world } = this.view;
    if (!this.others.length) return;
    const beside = map.layerPointToLatLng(map.project(toLatLng(at)).subtract(map.getPixelOrigin()).add([1, 0]));
    const metresAPixel = world.metresBetween(at, [beside.lng, beside.lat]);
    /** @type {{blast?: Blast, miss: number}} */
    let best = { miss: 1 };
    for (const blast of this.others) {
      const pixels = world.metresBetween(blast.at, at) / metresAPixel;
      const radius = (outlineOf(this.view.visible(blast.rings))?.metres ?? 0) / metresAPixel;
      // A pin counts for more than any outline that passes it.
      const miss = pixels < PIN_PIXELS ? pixels / PIN_PIXELS - 1 : Math.abs(pixels - radius) / OUTLINE_PIXELS;
      if (miss < best.miss) best = { blast, miss };
    }
    this.bringForward(best.blast);
  }

  /** @param {Blast | undefined} blast */
  bringForward(blast) {
    if (blast === this.forward) return;
    this.forward = blast;
    this.layers.forward.full = this.view.visible(blast?.rings ?? []);
    this.front.repaint();
  }

  /** @param {Brush} brush @param {Layer} layer */
  paint(brush, { full, quiet }) {
    const { view } = this;
    for (const ring of quiet) {
      if (!this.traceEdge(brush, ring)) continue;
      const opacity = ring.past ? SETTINGS.pastOpacity : QUIET_OPACITY;
      brush.stroke(colourOf(ring.look), quiet.length > 200 ? 1 : 1.5 * view.app.labelScale, opacity, view.isDashed(ring) ? DASHES : []);
    }
    const isOnAPicture = brush.world.picture || brush.world.pinned;
    const seen = full.filter((ring) => ring.paths.some((path) => brush.turns(path).length));
    for (const ring of seen) {
      if (view.isDashed(ring) || ring.past || !brush.trace(ring.paths)) continue;
      const look = SETTINGS.looks[ring.look];
      brush.fill(colourOf(ring.look), isOnAPicture ? look.on_a_picture : look.fill_opacity);
    }
    // Over a picture or streets, a pale edge keeps a line apart from what is under it.
    const cased = isOnAPicture || view.ground.showsStreets;
    for (const [index, ring] of seen.entries()) {
      if (!this.traceEdge(brush, ring)) continue;
      const dashes = view.isDashed(ring) ? DASHES : [];
      const width = seen.length > 200 || (ring.past && !view.app.isSeenFromAfar) ? 1.2 : SETTINGS.strokeWidth;
      // Of two rings that lie exactly on each other the lower is wider, so that both colours show.
      const [isAbove, isBelow] = [seen[index - 1], seen[index + 1]].map((other) => other && other.look !== ring.look && sameOutline(ring, other));
      const drawn = isBelow ? width * 2.5 : width;
      if (cased && !isAbove) brush.stroke(groundColour("land"), drawn + 2, 0.7, dashes);
      brush.stroke(colourOf(ring.look), drawn, ring.past ? 2 * SETTINGS.pastOpacity : 1, dashes);
    }
  }

  /** @param {Brush} brush @param {Ring} ring */
  traceEdge(brush, ring) {
    return brush.trace(ring.edges ?? ring.paths, { skipUnseen: this.view.isDashed(ring) });
  }
}

/** @param {Ring[]} ours @param {Ring[]} theirs */
function same(ours, theirs) {
  return ours.length === theirs.length && ours.every((ring, index) => ring === theirs[index]);
}
