// Walls, doors and what is low. A ring that ends at a wall is drawn over it, but never over a door.

/** @import { Brush } from "./brush.js" */
/** @import { Wall } from "./scene.js" */
/** @import { View } from "./view.js" */
import { SETTINGS } from "./settings.js";

const RIM = 4;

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
    const picture = this.view.app.tool === "walls" ? null : brush.world.picture;
    brush.context.save();
    // A cropped map brings the walls of its whole dungeon.
    if (picture) {
      const [west, south, east, north] = picture.box;
      brush.context.beginPath();
      brush.context.rect(brush.x(west) - RIM, brush.y(north) - RIM, (east - west) * brush.scale + 2 * RIM, (north - south) * brush.scale + 2 * RIM);
      brush.context.clip();
    }
    for (const [name, { colour, width, dashes }] of Object.entries(SETTINGS.wallLooks)) {
      const paths = walls.filter(({ look }) => look === name).map(({ path }) => path);
      if (!brush.trace(paths, { skipUnseen: true })) continue;
      brush.stroke("#fff", width + 2, 0.85, dashes);
      brush.stroke(colour, width, 1, dashes);
    }
    brush.context.restore();
  }
}
