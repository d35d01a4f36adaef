// Walls, doors and what is low. A ring that ends at a wall is drawn over it, but never over a door.

/** @import { Brush } from "./brush.js" */
/** @import { Wall } from "./scene.js" */
/** @import { View } from "./view.js" */
import { SETTINGS } from "./settings.js";

export class Walls {
  /** @type {Wall[]} */
  shown = [];

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.painters = [
      view.painter("walls", 390, (brush) => this.paint(brush, false)),
      view.painter("doors", 415, (brush) => this.paint(brush, true)),
    ];
  }

  /** @param {boolean} restyled */
  show(restyled) {
    const { walls } = this.view.app;
    const changed = walls !== this.shown;
    this.shown = walls;
    if (changed || restyled) for (const painter of this.painters) painter.repaint();
  }

  /** @param {Brush} brush @param {boolean} doors */
  paint(brush, doors) {
    const walls = this.shown.filter(({ kind }) => (kind === "door") === doors);
    for (const [name, { colour, width, dashes }] of Object.entries(SETTINGS.wallLooks)) {
      const paths = walls.filter(({ look }) => look === name).map(({ path }) => path);
      if (!brush.trace(paths, { skipUnseen: true })) continue;
      brush.stroke("#fff", width + 2, 0.85, dashes);
      brush.stroke(colour, width, 1, dashes);
    }
  }
}
