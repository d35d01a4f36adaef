// A picture that is pinned on a globe, over its own ground and any streets.

/** @import { Brush } from "./brush.js" */
/** @import { Point } from "./scene.js" */
/** @import { View } from "./view.js" */
import { Azimuthal } from "./azimuthal.js";
import { element } from "./dom.js";
import { paintSheet, patchSheet } from "./sheets.js";

export class Pinned {
  url = "";
  /** @type {HTMLImageElement | null} */
  image = null;

  /** @param {View} view @param {() => void} onLoad */
  constructor(view, onLoad) {
    this.view = view;
    this.onLoad = onLoad;
  }

  /** @param {Brush} brush */
  paint(brush) {
    const { url = "", frame } = brush.world.pinned ?? {};
    if (url !== this.url) this.image = url ? element("img", { src: url, onload: this.onLoad }) : null;
    this.url = url;
    if (frame?.[4] && this.image?.complete && this.image.naturalWidth) paintSheet(brush, this.image, patchSheet(frame[4]));
  }

  /** @param {Point} point */
  covers(point) {
    const patch = this.view.world.pinned?.frame[4];
    if (!patch) return false;
    const [x, y] = new Azimuthal(...patch.chart).project(...point);
    return Math.abs(x) <= patch.part[2] && Math.abs(y) <= patch.part[3];
  }
}
