// The shipped map of Earth, fetched a cell at a time as it comes into view.

/** @import { Path } from "./scene.js" */

/**
 * @typedef {object} Atlas
 * @property {{cell_degrees: number, units_a_degree: number, widest_view: number}[]} levels
 * @property {Record<string, [colour: string, width: number]>} layers From the bottom up.
 */

/**
 * @typedef {{west: number, south: number, east: number, north: number}} Edges
 * @typedef {[name: string, x: number, y: number, population: number]} Town
 * @typedef {{towns?: Town[]} & Record<string, number[][][] | undefined>} PackedCell
 * @typedef {{towns: Town[], layers: Record<string, Path[]>}} Cell
 */

const MOST_CELLS_KEPT = 120;
// How many times the usual number of columns of cells a view may take.
const MOST_CROWDING = 4;

export class Basemap {
  /** @type {Map<string, Cell | null>} A cell is null while it loads. */
  cells = new Map();

  /**
   * A saved page carries some cells and can fetch no more.
   * @param {Atlas} atlas @param {Record<string, PackedCell> | undefined} carried @param {() => void} onLoad
   */
  constructor(atlas, carried, onLoad) {
    this.atlas = atlas;
    this.carried = carried;
    this.onLoad = onLoad;
  }

  /**
   * The finest cells that suit a view and are at hand; coarser ones stand in while those load.
   * By a pole a view spans much longitude, and `across` is its width in degrees of arc.
   * @param {Edges} box @returns {Cell[]}
   */
  inView(box, across = box.east - box.west) {
    const width = Math.max(across, (box.east - box.west) / MOST_CROWDING) / 1.5;
    const finest = this.atlas.levels.findLastIndex((level) => width <= level.widest_view);
    /** @param {string[]} names */
    const atHand = (names) => names.flatMap((name) => this.cells.get(name) ?? []);
    for (let level = finest; level >= 0; level--) {
      const names = this.names(level, box);
      if (level === finest || this.carried) names.forEach((name) => this.load(name, level));
      const cells = atHand(names);
      if (cells.length === names.length) return cells;
    }
    return atHand(this.names(finest, box));
  }

  /** @param {number} level @param {Edges} box */
  names(level, { west, south, east, north }) {
    const size = this.atlas.levels[level].cell_degrees;
    const columns = 360 / size;
    /** @type {Set<string>} */
    const names = new Set();
    for (let column = Math.floor((west + 180) / size); column * size < east + 180; column++) {
      const first = Math.floor(Math.max(0, south + 90) / size);
      for (let row = first; row * size < Math.min(180, north + 90); row++) {
        names.add(`${level}-${((column % columns) + columns) % columns}-${row}`);
      }
    }
    return [...names];
  }

  /** @param {string} name @param {number} level */
  load(name, level) {
    if (this.cells.has(name)) return;
    if (this.cells.size > MOST_CELLS_KEPT) this.cells.delete([...this.cells.keys()][0]);
    /** @param {PackedCell} cell */
    const keep = (cell) => this.cells.set(name, this.decode(cell, level));
    if (this.carried) {
      if (this.carried[name]) keep(this.carried[name]);
      return;
    }
    this.cells.set(name, null);
    fetch(`cells/${name}`)
      .then((response) => response.json())
      .then(keep)
      .then(this.onLoad, () => this.cells.delete(name));
  }

  /**
   * A packed path is whole steps from each point to the next.
   * @param {PackedCell} cell @param {number} level @returns {Cell}
   */
  decode(cell, level) {
    const units = this.atlas.levels[level].units_a_degree;
    /** @param {number[]} steps */
    const toPath = (steps) => {
      const totals = [0, 0];
      return steps.map((step, index) => (totals[index % 2] += step) / units);
    };
    const layers = Object.keys(this.atlas.layers).map((name) => [name, (cell[name] ?? []).flat().map(toPath)]);
    return { towns: cell.towns ?? [], layers: Object.fromEntries(layers) };
  }
}
