// Walls, doors and what is low, which lie over the rings.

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
    this.painter = view.painter("walls", 415, (brush) => this.paint(brush));
  }

  /** @param {boolean} restyled */
  show(restyled) {
    const { walls } = this.view.app;
    const changed = walls !== this.shown;
    this.shown = walls;
    if (changed || restyled) this.painter.repaint();
  }

  /** @param {Brush} brush */
  paint(brush) {
    for (const [name, { colour, width, dashes }] of Object.entries(SETTINGS.wallLooks)) {
      const paths = this.shown.filter(({ look }) => look === name).map(({ path }) => path);
      if (!brush.trace(paths, { skipUnseen: true })) continue;
      brush.stroke("#fff", width + 2, 0.85, dashes);
      brush.stroke(colour, width, 1, dashes);
    }
  }
}
