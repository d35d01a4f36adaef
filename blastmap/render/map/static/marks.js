// Hot zones and routes, which lie over the rings.

/** @import { Brush } from "./brush.js" */
/** @import { View } from "./view.js" */
import { SETTINGS } from "./settings.js";
import { colourOf, groundColour } from "./theme.js";

const DOTS = [2, 6];

export class Marks {
  shown = "";

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.painter = view.painter("marks", 420, (brush) => this.paint(brush));
  }

  /** @param {boolean} restyled */
  show(restyled) {
    const { routes, zones } = this.view.app.scene;
    const shown = JSON.stringify([routes, zones]);
    if (shown !== this.shown || restyled) this.painter.repaint();
    this.shown = shown;
  }

  /** @param {Brush} brush */
  paint(brush) {
    const { routes, zones } = this.view.app.scene;
    for (const { path } of zones) {
      if (!brush.trace([path.flat()])) continue;
      brush.fill(colourOf("radiation"), 0.25);
      brush.stroke(colourOf("radiation"), SETTINGS.strokeWidth);
    }
    if (!routes.length || !brush.trace(routes.map((path) => path.flat()), { skipUnseen: true })) return;
    brush.stroke(groundColour("land"), 5, 0.7);
    brush.stroke(SETTINGS.tokenColour, 3, 1, DOTS);
  }
}
