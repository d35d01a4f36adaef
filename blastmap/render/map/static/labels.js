// Every name on the map, placed in order of importance wherever there is still room.

/** @import { Point, Ring } from "./scene.js" */
/** @import { View } from "./view.js" */
import { Lens } from "./brush.js";
import { element } from "./dom.js";
import { SETTINGS } from "./settings.js";
import { apart } from "./snap.js";
import { colourOf } from "./theme.js";
import { RADIANS } from "./world.js";

/** @typedef {{text: string, kind: string, x?: number, y?: number}} Name A meridian has no y, and a parallel no x. */

/** @typedef {{name: string, kind: string, spot: Point, radius: number, id?: string, colour?: string, badge?: string}} Piece */

const SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1]];
const STACK_PIXELS = 16;
const MOST_IN_A_LABEL = 3;
const LABEL_HEIGHT = 16;
const MOST_NAMES = 60;
const MOST_CANDIDATES = 500;
const SMALLEST_LABELLED_RING = 22;
const measure = /** @type {CanvasRenderingContext2D} */ (element("canvas").getContext("2d"));

export class Labels {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.pane = view.map.createPane("labels");
    this.pane.classList.add("leaflet-zoom-hide");
  }

  place() {
    const { view, pane } = this;
    const { app, ground } = view;
    if (!app.isReady) return;
    measure.font = `600 ${13 * app.labelScale}px ${getComputedStyle(pane).fontFamily}`;
    const layout = new Layout(view);
    layout.putPieces();
    for (const [id, { marker }] of view.tokenPins.byId) marker.getElement()?.classList.toggle("stacked", layout.stacked.has(id));
    const landmarks = app.places.filter(({ name }) => name).map(({ name, at: [x, y] }) => ({ text: name, x, y, kind: "landmark" }));
    layout.putNames(landmarks);
    for (const ring of view.labelledRings()) layout.putOnRing(ring, layout.pixel(app.selected[0].at));
    layout.putNames(ground.uncoveredNames());
    pane.replaceChildren(...layout.nodes);
  }
}

/** The labels of one view of the map, and the room that they and the controls have taken. */
class Layout {
  /** @type {HTMLElement[]} */
  nodes = [];
  /** @type {Set<string | undefined>} */
  stacked = new Set();
  /** @type {Map<string, number>} */
  widths = new Map();

  /** @param {View} view */
  constructor(view) {
    const { map } = view;
    const corner = map.containerPointToLayerPoint([0, 0]);
    this.view = view;
    this.halfHeight = (LABEL_HEIGHT * view.app.labelScale) / 2;
    this.lens = new Lens(view, L.bounds(corner, corner.add(map.getSize())));
    this.middle = map.getCenter().lng;
    const frame = map.getContainer().getBoundingClientRect();
    const [dx, dy] = [corner.x - frame.left, corner.y - frame.top];
    this.taken = [...document.querySelectorAll(".tools, .zoom, .legend, .scale-bar")].map((control) => {
      const { left, top, right, bottom } = control.getBoundingClientRect();
      return [left + dx, top + dy, right + dx, bottom + dy];
    });
  }

  putPieces() {
    const { strikes, scene } = this.view.app;
    // The selected strike's name has the first claim on room.
    const pins = scene.strikeless ? [] : [strikes[scene.selected], ...strikes.filter((_, number) => number !== scene.selected)];
    /** @type {Piece[]} */
    const seen = [
      ...pins.map(([{ name, at }]) => ({ name, kind: "strike", spot: this.pixel(at), radius: 9 })),
      ...scene.tokens
        .filter(({ inside }) => !inside)
        .map(({ id, name, at, picture, colour, badge }) => ({ id, name, kind: "token", spot: this.pixel(at), radius: picture ? 16 : 9, colour, badge })),
    ].filter(({ spot }) => this.lens.shows(...spot));
    for (const { spot: [x, y], radius } of seen) this.taken.push([x - radius, y - radius, x + radius, y + radius]);
    for (const { at, badge, inside } of scene.tokens) {
      if (!badge || inside) continue;
      // Where map.css puts a badge.
      const [x, y] = this.pixel(at);
      this.taken.push([x + 2, y - 19, x + 2 + 2 * this.halfWidth(badge), y - 3]);
    }
    const named = seen.filter(({ kind }) => kind === "token" || strikes.length > 1 || !this.view.app.isLive);
    for (const { name, path } of scene.zones) {
      const corners = path.slice(1).map((corner) => this.pixel(corner));
      const [x, y] = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
      if (this.lens.shows(x, y)) named.push({ name, kind: "zone", spot: [x, y - 19], radius: 9 });
    }
    for (const stack of stacks(named.slice(0, 2 * MOST_NAMES), STACK_PIXELS * this.view.app.labelScale).slice(0, MOST_NAMES)) {
      // Badges would hide each other, so a stack has them in its label.
      const names = stack.map(({ name, badge }) => (badge && stack.length > 1 ? `${name} (${badge})` : name));
      if (stack.length > 1) for (const { id } of stack) this.stacked.add(id);
      const texts = [names.join(", "), `${names[0]} +${names.length - 1}`];
      texts.slice(+(names.length > MOST_IN_A_LABEL), names.length > 1 ? 2 : 1).some((text) => this.putBeside(stack[0], text));
    }
  }

  /** On whichever side has room, as near as can be. @param {Piece} piece @param {string} text */
  putBeside({ kind, spot: [x, y], radius, colour }, text) {
    const half = this.halfWidth(text);
    // In a crowd, a name that is farther off could be anyone's.
    return (this.taken.length > MOST_NAMES ? [2] : [2, 11, 22]).some((gap) => {
      const [aside, below] = [half + radius + gap, radius + gap + this.halfHeight];
      return SIDES.some(([across, down]) => this.put(text, x + across * aside, y + down * below, kind, { ground: colour }));
    });
  }

  /** @param {Name[]} names */
  putNames(names) {
    const size = this.view.map.getSize();
    const most = this.nodes.length + Math.min(MOST_NAMES, (size.x * size.y) / 22000);
    let tried = 0;
    for (const name of names) {
      if (this.nodes.length >= most || tried > MOST_CANDIDATES) break;
      if (this.putName(name)) tried++;
    }
  }

  /** @param {Point} at @returns {Point} */
  pixel(at) {
    return this.lens.pixel(...this.view.world.nearest(at, this.middle));
  }

  /** Says whether the name was in view at all. @param {Name} name */
  putName({ text, kind, x, y }) {
    const { lens } = this;
    const isPlace = x !== undefined && y !== undefined;
    const [across, down] = isPlace
      ? this.pixel([x, y])
      : [x === undefined ? lens.min.x + 26 : lens.x(x), y === undefined ? lens.max.y - 56 : lens.y(y)];
    if (!lens.shows(across, down)) return false;
    // One of the GM's places that is under a pin is named above that.
    const lifts = kind === "landmark" ? [4, 11] : [1];
    lifts.some((lift) => this.put(text, across, isPlace ? down - this.halfHeight - lift : down, kind, { gap: kind === "town" ? 9 : 0 }));
    return true;
  }

  /**
   * On the part of the ring that is in view, as near as can be to its family's own direction.
   * @param {Ring} ring @param {Point} centre
   */
  putOnRing(ring, [centreX, centreY]) {
    const isDashed = this.view.isDashed(ring);
    const wanted = SETTINGS.looks[ring.look].label_bearing + (isDashed ? 28 : 0);
    const spots = [];
    for (const path of ring.edges ?? ring.paths) {
      for (const turn of this.lens.turns(path)) {
        for (let index = 0; index < path.length; index += 2) {
          const [x, y] = this.lens.pixel(path[index] + turn, path[index + 1]);
          if (Math.hypot(x - centreX, y - centreY) < SMALLEST_LABELLED_RING) continue;
          const bearing = Math.atan2(x - centreX, centreY - y) / RADIANS;
          spots.push([Math.abs(((bearing - wanted + 900) % 360) - 180), x, y]);
        }
      }
    }
    const kind = isDashed ? "ring rival" : "ring";
    const colour = colourOf(ring.look);
    spots.sort((a, b) => a[0] - b[0]).some(([, x, y]) => this.put(ring.label, x, y, kind, { colour }));
  }

  /** @param {string} text */
  halfWidth(text) {
    const width = this.widths.get(text) ?? measure.measureText(text).width;
    this.widths.set(text, width);
    return Math.min(width, 220 * this.view.app.labelScale) / 2 + 5;
  }

  /** @param {string} text @param {number} x @param {number} y @param {string} kind */
  put(text, x, y, kind, { colour = "", ground = "", gap = 0 } = {}) {
    const { min, max } = this.lens;
    const half = this.halfWidth(text);
    const [left, top, right, bottom] = [x - half, y - this.halfHeight, x + half, y + this.halfHeight];
    if (left < min.x || top < min.y || right > max.x || bottom > max.y) return false;
    /** @param {number[]} box */
    const meets = (box) => left - gap < box[2] && right + gap > box[0] && top - gap < box[3] && bottom + gap > box[1];
    if (this.taken.some(meets)) return false;
    this.taken.push([left, top, right, bottom]);
    const style = `left: ${Math.round(x)}px; top: ${Math.round(y)}px; ${colour && `--family: ${colour};`} ${ground && `--colour: ${ground}`}`;
    this.nodes.push(element("span", { class: `label ${kind}`, style }, text));
    return true;
  }
}

/** Pieces of a kind that lie on top of each other share a label. @param {Piece[]} pieces @param {number} within */
function stacks(pieces, within) {
  /** @type {Piece[][]} */
  const found = [];
  for (const piece of pieces) {
    const stack = found.find(([{ kind, spot }]) => kind === piece.kind && apart(spot, piece.spot) < within);
    if (stack) stack.push(piece);
    else found.push([piece]);
  }
  return found;
}
