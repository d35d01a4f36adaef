// A scale bar that is true on any world, from west to east across the middle of the view,
// or on an azimuthal map along any line from its centre.

/** @import { View } from "./view.js" */
import { element } from "./dom.js";
import { pixelsAUnit, toPoint } from "./points.js";

const LONGEST_BAR = 200;
const LONGEST_WORDY_BAR = 340;

export class ScaleBar {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.bar = element("div", { class: "scale-bar" });
    view.map.getContainer().append(this.bar);
  }

  show() {
    const { map, world, projection: { chart } } = this.view;
    const [x, y] = chart ? [chart.lon, chart.lat] : toPoint(map.getCenter());
    const pixel = 1 / pixelsAUnit(map);
    const metresAPixel = world.metresBetween([x, y], chart?.unproject(pixel, 0) ?? [x + pixel, y]);
    // Over a wide view the scale varies too much to leave unsaid where it holds.
    const varies = world.wraps && pixel * map.getSize().y > 20;
    const metres = world.roundLength(metresAPixel * (varies ? LONGEST_WORDY_BAR : LONGEST_BAR));
    this.bar.hidden = !metres;
    this.bar.style.width = `${metres / metresAPixel}px`;
    const where = chart ? "from the pin" : `at ${Math.round(Math.min(90, Math.abs(y)))}°${y < 0 ? "S" : "N"}`;
    this.bar.textContent = world.show(metres) + (varies ? ` ${where}` : "");
  }
}
