// A globe's own ground. A live map fetches it in tiles, and a saved one carries some sheets.
// `render/map/tiles.py` makes both.

/** @import { Part } from "./azimuthal.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Carried } from "./settings.js" */
/** @import { Tile } from "./tiles.js" */
import { element } from "./dom.js";
import { SETTINGS } from "./settings.js";
import { boxSheet, paintSheet, patchSheet } from "./sheets.js";
import { isDark } from "./theme.js";
import { tilesInView } from "./tiles.js";

// Besides those that the view needs.
const MOST_SPARE = 200;
// One is being made while the other is on its way. The rest wait here, where they can be dropped.
const MOST_REQUESTS = 2;
// A first, coarse painting is of tiles this many levels up.
const COARSER = 3;
const REPAINT_MILLISECONDS = 150;
const RETRY_MILLISECONDS = 2000;
const SMALLEST_SHEET_PIXELS = 200;
// The outermost pixels of an image lie on its edges. Ground is soft, so fewer and looser cells will do.
const FIT = { inset: 0.5, tolerance: 1.2 };
/** @type {Part} */
const WORLD = [-180, -90, 180, 90];

export class Terrain {
  /** @type {Map<string, ImageBitmap>} By address, the last used last. */
  kept = new Map();
  /** @type {Map<string, AbortController>} */
  requests = new Map();
  /** @type {string[]} What the view lacks, the most pressing first. */
  wanted = [];
  /** @type {Map<string, HTMLImageElement>} */
  carried = new Map();
  /** Whether the last painting left any of the view bare. */
  hasGaps = false;
  needed = 0;
  quietUntil = 0;
  timer = 0;

  /** @param {() => void} repaint */
  constructor(repaint) {
    this.repaint = repaint;
  }

  /** @param {Brush} brush */
  paint(brush) {
    const { ground, picture, radius } = brush.world;
    const theme = isDark() ? "dark" : "light";
    if (!ground || picture) this.want([]);
    else if (SETTINGS.sheets) this.paintCarried(brush, SETTINGS.sheets[theme]);
    else this.paintTiles(brush, `ground/${ground.key}/${Math.round(radius)}/${theme}/`);
  }

  /** @param {Brush} brush @param {Carried[]} sheets */
  paintCarried(brush, sheets) {
    for (const { url, patch } of sheets) {
      const image = this.carried.get(url) ?? element("img", { src: url, onload: this.repaint });
      this.carried.set(url, image);
      const isSpeck = patch && 2 * patch.part[2] * brush.pixelsADegree(patch.chart[1]) < SMALLEST_SHEET_PIXELS;
      if (image.complete && !isSpeck) paintSheet(brush, image, patch ? patchSheet(patch) : boxSheet(WORLD), FIT);
    }
  }

  /** A tile that has not come has its nearest forebear stand in. @param {Brush} brush @param {string} folder */
  paintTiles(brush, folder) {
    /** @param {Tile} tile */
    const has = (tile) => this.kept.has(folder + tile.name);
    const lines = tilesInView(brush);
    const shown = [...new Set(lines.flatMap((line) => line.findLast(has) ?? []))];
    for (const { name, box } of shown.sort((a, b) => a.level - b.level)) {
      const image = /** @type {ImageBitmap} */ (this.kept.get(folder + name));
      this.kept.delete(folder + name);
      this.kept.set(folder + name, image);
      paintSheet(brush, image, boxSheet(box), FIT);
    }
    const coarse = lines.map((line) => line.slice(Math.max(0, line.length - 1 - COARSER))).filter((line) => !line.some(has));
    const wanted = [...coarse.map(([first]) => first), ...lines.map((line) => line[line.length - 1])];
    this.hasGaps = lines.some((line) => !line.some(has));
    this.needed = lines.length;
    this.want([...new Set(wanted.filter((tile) => !has(tile)).map((tile) => folder + tile.name))]);
  }

  /** @param {string[]} addresses */
  want(addresses) {
    this.wanted = addresses;
    for (const [address, request] of this.requests) if (!addresses.includes(address)) request.abort();
    this.ask();
  }

  /** Leave the server and the page to something more pressing. @param {number} milliseconds */
  pause(milliseconds) {
    this.quietUntil = performance.now() + milliseconds;
    if (this.wanted.length) this.repaintIn(milliseconds);
  }

  ask() {
    if (performance.now() < this.quietUntil) return void (this.wanted.length && this.repaintIn(0));
    const waiting = this.wanted.filter((address) => !this.kept.has(address) && !this.requests.has(address));
    for (const address of waiting.slice(0, MOST_REQUESTS - this.requests.size)) void this.load(address);
  }

  /** @param {string} address */
  async load(address) {
    const request = new AbortController();
    this.requests.set(address, request);
    try {
      const response = await fetch(address, { signal: request.signal });
      this.kept.set(address, await createImageBitmap(await response.blob()));
      if (this.kept.size > this.needed + MOST_SPARE) this.kept.delete([...this.kept.keys()][0]);
      this.repaintIn(this.hasGaps ? 0 : REPAINT_MILLISECONDS);
    } catch {
      if (!request.signal.aborted) this.pause(RETRY_MILLISECONDS);
    }
    this.requests.delete(address);
    this.ask();
  }

  /** @param {number} milliseconds */
  repaintIn(milliseconds) {
    this.timer ||= setTimeout(() => {
      const wait = this.quietUntil - performance.now();
      this.timer = 0;
      if (wait > 0) this.repaintIn(wait);
      else this.repaint();
    }, milliseconds);
  }
}
