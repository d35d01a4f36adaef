// What lies under the rings: Earth, a world's own ground or the GM's picture, then a grid.

/** @import { Cell } from "./basemap.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Name } from "./labels.js" */
/** @import { Box, Point } from "./scene.js" */
/** @import { View } from "./view.js" */
import { element } from "./dom.js";
import { paintGraticule } from "./graticule.js";
import { Pinned } from "./pinned.js";
import { SETTINGS } from "./settings.js";
import { boxSheet, paintSheet } from "./sheets.js";
import { Streets } from "./streets.js";
import { groundColour } from "./theme.js";

export const SMALLEST_CELL_PIXELS = 10;

export class Ground {
  /** @type {Name[]} What the last painting would like labelled. */
  names = [];
  frame = 0;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.under = view.painter("ground", 150, (brush) => this.paintGround(brush));
    this.over = view.painter("pinned", 240, (brush) => this.pinned.paint(brush));
    /** @type {Pinned} */
    this.pinned = new Pinned(view, () => this.over.repaint());
    this.tiles = new Streets(SETTINGS.tiles?.address ?? "", () => this.followTiles());
    this.credit = element("div", { class: "credit" });
    view.map.getContainer().append(this.credit);
    L.DomEvent.disableClickPropagation(this.credit);
  }

  get showsStreets() {
    return this.tiles.shown.size > 0;
  }

  show() {
    this.showStreets();
    this.showCredit();
    this.under.repaint();
    this.over.repaint();
  }

  showStreets() {
    const { map, world, app, projection } = this.view;
    if (app.streets && world.earth && projection.isMercator) this.tiles.addTo(map);
    else this.tiles.remove();
  }

  showCredit() {
    const { world } = this.view;
    const streets = (this.showsStreets && SETTINGS.tiles?.credit) || [];
    const parts = [...streets, ...SETTINGS.credit].map(([text, href]) =>
      href ? element("a", { href, target: "_blank", rel: "noopener" }, text) : text,
    );
    const credit = !world.picture && world.ground?.credit;
    this.credit.replaceChildren(...(world.earth ? parts : [credit ? `${world.name} · ${credit}` : world.name]));
  }

  // Tiles come and go in crowds, so this waits for the next frame.
  followTiles() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      if (!this.view.app.views.includes(this.view)) return;
      this.showCredit();
      this.view.labels.place();
    });
  }

  // Street tiles and a pinned picture have names of their own.
  uncoveredNames() {
    return this.names.filter(({ x = 0, y = 0 }) => !this.tiles.covers([x, y]) && !this.pinned.covers([x, y]));
  }

  /** @param {Brush} brush */
  paintGround(brush) {
    const { world, app } = this.view;
    this.names = [];
    if (world.wraps || !world.picture) {
      brush.traceWorld();
      brush.fill(groundColour(world.earth ? "water" : "land"));
    }
    this.view.terrain.paint(brush);
    if (world.picture) this.paintPicture(brush, app.picture, world.picture.box);
    else if (world.earth) this.paintEarth(brush, app.basemap.inView(brush.box, (brush.max.x - brush.min.x) / brush.scale));
    // Around a pole, even Earth needs lines to show which way is which.
    if (world.wraps && !world.picture && (brush.chart || !world.earth)) this.names.push(...paintGraticule(brush, world.ground ? 0.25 : 0.4));
    if (world.grid) this.paintGrid(brush, ...world.grid);
  }

  /** @param {Brush} brush @param {Cell[]} cells */
  paintEarth(brush, cells) {
    for (const [layer, [name, width]] of Object.entries(SETTINGS.layers)) {
      for (const cell of cells) {
        if (!brush.trace(cell.layers[layer])) continue;
        if (!width) brush.fill(groundColour(name));
        // A filled layer is outlined too, which closes the hairline between two cells.
        brush.stroke(groundColour(name), width || 1);
      }
    }
    const { west, east, south, north } = brush.box;
    this.names = cells
      .flatMap((cell) => cell.towns)
      .filter(([, x, y]) => y > south && y < north && brush.world.turns(x, x, { west, east }).length)
      .sort((a, b) => b[3] - a[3])
      .map(([text, x, y]) => ({ text, x, y, kind: "town" }));
  }

  /**
   * Only the part in view is drawn: at street zoom a whole world is millions of pixels wide.
   * @param {Brush} brush @param {HTMLImageElement | null} image @param {Box} box
   */
  paintPicture(brush, image, [west, south, east, north]) {
    if (!image?.complete || !image.naturalWidth) return;
    if (brush.chart) return paintSheet(brush, image, boxSheet([west, south, east, north]), { tolerance: 1.2 });
    const [across, down] = [image.naturalWidth / (east - west), image.naturalHeight / (north - south)];
    const [top, bottom] = [Math.min(north, brush.box.north), Math.max(south, brush.box.south)];
    for (const turn of top > bottom ? brush.world.turns(west, east, brush.box) : []) {
      const left = Math.max(west, brush.box.west - turn);
      const right = Math.min(east, brush.box.east - turn);
      const [x1, x2] = [left, right].map((x) => Math.round(brush.x(x + turn)));
      brush.image(
        image,
        [(left - west) * across, (north - top) * down, (right - left) * across, (top - bottom) * down],
        [x1, brush.y(top), x2 - x1, brush.y(bottom) - brush.y(top)],
      );
    }
  }

  /** @param {Brush} brush @param {Point} period @param {Point[][]} pattern */
  paintGrid(brush, [across, down], pattern) {
    if (Math.min(across, down) * brush.scale < SMALLEST_CELL_PIXELS) return;
    const { west, east, south, north } = brush.box;
    const { context } = brush;
    context.save();
    if (brush.world.picture) {
      const [left, bottom, right, top] = brush.world.picture.box;
      brush.trace([[left, bottom, right, bottom, right, top, left, top]]);
      context.clip();
    }
    const lines = [];
    for (let x = Math.floor(west / across) * across; x < east; x += across) {
      for (let y = Math.floor(south / down) * down; y < north; y += down) {
        lines.push(...pattern.map((path) => path.flatMap(([dx, dy]) => [x + dx, y + dy])));
      }
    }
    brush.trace(lines);
    brush.stroke(brush.world.picture ? "#000" : groundColour("lines"), 1, 0.3);
    context.restore();
  }
}
