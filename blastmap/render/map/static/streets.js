// Street tiles. They are fetched, because an <img> would show the picture that comes with a refusal.

/** @import { Point } from "./scene.js" */
import { element } from "./dom.js";

const TILE_PIXELS = 256;
const LAST_TILE_ZOOM = 19;

export class Streets extends L.GridLayer {
  /** @type {Map<HTMLElement, L.Coords>} The tiles that are on show. */
  shown = new Map();
  /** @type {WeakMap<HTMLElement, AbortController>} */
  requests = new WeakMap();

  /** @param {string} address @param {() => void} onChange */
  constructor(address, onChange) {
    super({ tileSize: TILE_PIXELS, maxNativeZoom: LAST_TILE_ZOOM, updateWhenIdle: true });
    this.address = address;
    this.on("tileload", ({ tile, coords }) => {
      this.shown.set(tile, coords);
      onChange();
    });
    this.on("tileunload", ({ tile }) => {
      this.requests.get(tile)?.abort();
      if (this.shown.delete(tile)) onChange();
    });
  }

  /** @param {L.Coords} coords @param {L.DoneCallback} done */
  createTile(coords, done) {
    const [tile, request] = [element("img", { alt: "" }), new AbortController()];
    this.requests.set(tile, request);
    /** @param {Error} [error] */
    const end = (error) => request.signal.aborted || done(error, tile);
    this.load(tile, coords, request.signal).then(() => end(), end);
    return tile;
  }

  /** @param {HTMLImageElement} tile @param {L.Coords} coords @param {AbortSignal} signal */
  async load(tile, coords, signal) {
    const response = await fetch(L.Util.template(this.address, { ...coords, s: "a", r: "" }), { signal });
    if (!response.ok) throw new Error(`The tile server answered ${response.status}.`);
    tile.src = URL.createObjectURL(await response.blob());
    await tile.decode().finally(() => URL.revokeObjectURL(tile.src));
  }

  /** Whether a tile lies over this longitude and latitude, on any turn of the world. @param {Point} point */
  covers([lng, lat]) {
    return [...this.shown.values()].some(({ x, y, z }) => {
      const tile = L.CRS.EPSG3857.latLngToPoint({ lat, lng }, z).divideBy(TILE_PIXELS).floor();
      return tile.y === y && (tile.x - x) % 2 ** z === 0;
    });
  }
}
