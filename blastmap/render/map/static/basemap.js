// The shipped map of Earth, fetched a cell at a time as it comes into view.

const MOST_CELLS_KEPT = 120;

class Basemap {
  // A saved page carries some cells and can fetch no more.
  constructor(carried, onLoad) {
    Object.assign(this, { carried, onLoad, cells: new Map() });
  }

  // The finest cells that suit a view and are at hand; coarser ones stand in while those load.
  inView(box) {
    const width = (box.east - box.west) / 1.5;
    const finest = SETTINGS.levels.findLastIndex((level) => width <= level.widest_view);
    for (let level = finest; level >= 0; level--) {
      const names = this.names(level, box);
      if (level === finest || this.carried) names.forEach((name) => this.load(name, level));
      const cells = names.map((name) => this.cells.get(name));
      if (cells.every(Boolean)) return cells;
    }
    return this.names(finest, box).flatMap((name) => this.cells.get(name) ?? []);
  }

  names(level, { west, south, east, north }) {
    const size = SETTINGS.levels[level].cell_degrees;
    const columns = 360 / size;
    const names = new Set();
    for (let column = Math.floor((west + 180) / size); column * size < east + 180; column++) {
      const first = Math.floor(Math.max(0, south + 90) / size);
      for (let row = first; row * size < Math.min(180, north + 90); row++) {
        names.add(`${level}-${((column % columns) + columns) % columns}-${row}`);
      }
    }
    return [...names];
  }

  load(name, level) {
    if (this.cells.has(name)) return;
    if (this.cells.size > MOST_CELLS_KEPT) this.cells.delete(this.cells.keys().next().value);
    const keep = (cell) => this.cells.set(name, decodeCell(cell, level));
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
}

function decodeCell(cell, level) {
  const units = SETTINGS.levels[level].units_a_degree;
  const decodePath = (steps) => {
    const totals = [0, 0];
    return steps.map((step, index) => (totals[index % 2] += step) / units);
  };
  const decoded = { towns: cell.towns ?? [] };
  for (const layer of Object.keys(SETTINGS.layers)) {
    decoded[layer] = (cell[layer] ?? []).flatMap((shape) => shape.map(decodePath));
  }
  return decoded;
}
