// A detonation, played as its rings spreading out from the pin and then fading.

/** @import { Brush } from "./brush.js" */
/** @import { Blast, Path, Point } from "./scene.js" */
/** @import { View } from "./view.js" */
import { SETTINGS } from "./settings.js";
import { colourOf } from "./theme.js";

const SPREAD_MILLISECONDS = 1000;
const FADE_MILLISECONDS = 700;
const MOST_BLASTS = 40;

export class Spread {
  /** @type {Blast[]} */
  blasts = [];
  began = 0;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.painter = view.painter("spread", 430, (brush) => this.paint(brush));
  }

  /** @param {Blast[]} blasts */
  play(blasts) {
    if (!blasts.length || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const isPlaying = this.blasts.length > 0;
    this.blasts = blasts.slice(0, MOST_BLASTS);
    this.began = performance.now();
    const { dataset } = this.view.map.getContainer();
    dataset.played = String(Number(dataset.played ?? 0) + 1);
    if (!isPlaying) this.step();
  }

  step() {
    if (performance.now() - this.began > SPREAD_MILLISECONDS + FADE_MILLISECONDS) this.blasts = [];
    else requestAnimationFrame(() => this.step());
    this.painter.repaint();
  }

  /** Trace some paths, drawn in towards a point. @param {Brush} brush @param {Path[]} paths @param {Point} at @param {number} share */
  traceGrown(brush, paths, at, share) {
    if (!brush.chart) {
      const grown = paths.map((path) => {
        const centre = brush.world.nearest(at, path[0]);
        return path.map((value, index) => centre[index % 2] + (value - centre[index % 2]) * share);
      });
      return brush.trace(grown);
    }
    const [x, y] = brush.pixel(...at);
    brush.context.save();
    brush.context.transform(share, 0, 0, share, x * (1 - share), y * (1 - share));
    const shows = brush.trace(paths);
    brush.context.restore();
    return shows;
  }

  /** @param {Brush} brush */
  paint(brush) {
    const { view } = this;
    const age = performance.now() - this.began;
    const share = 1 - (1 - Math.min(1, age / SPREAD_MILLISECONDS)) ** 2;
    const opacity = Math.max(0, Math.min(1, 1 - (age - SPREAD_MILLISECONDS) / FADE_MILLISECONDS));
    const isMerged = view.app.footprints.length > 0;
    for (const { at, rings } of this.blasts.slice(0, isMerged ? 1 : undefined)) {
      for (const { family, paths, edges } of view.visible(isMerged ? view.app.footprints : rings)) {
        if (!this.traceGrown(brush, paths, at, share)) continue;
        brush.fill(colourOf(family), 2 * SETTINGS.looks[family].fill_opacity * opacity);
        if (edges) this.traceGrown(brush, edges, at, share);
        brush.stroke(colourOf(family), 2 * SETTINGS.strokeWidth, opacity);
      }
    }
  }
}
