// A canvas that follows the map, and is painted straight from flat arrays of x and y.
// Leaflet's own shapes make an object for every vertex, which is too slow for a campaign.

/** @import { View } from "./view.js" */
import { Brush } from "./brush.js";
import { element } from "./dom.js";

// This share of the view is painted beyond each side, so that a short pan shows no gap.
const MARGIN = 0.15;

export class Painter {
  // Leaflet's style sheet eases the transform of this class while the map zooms.
  canvas = element("canvas", { class: "leaflet-zoom-animated", hidden: true });
  context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  /** The zoom of the last painting, and its top left corner in the whole world's pixels. */
  painted = { zoom: 0, corner: L.point(0, 0) };
  isStale = true;
  isZooming = false;

  /** @param {View} view @param {HTMLElement} pane @param {(brush: Brush) => void} paint */
  constructor(view, pane, paint) {
    this.view = view;
    this.paint = paint;
    pane.append(this.canvas);
    const { map } = view;
    map.on("zoomanim", ({ center, zoom }) => {
      this.isZooming = true;
      this.stretch(center, zoom);
    });
    map.on("zoom", () => this.stretch(map.getCenter(), map.getZoom()));
    map.on("zoomend", () => (this.isZooming = false));
    map.on("moveend", () => this.repaint());
  }

  repaint() {
    const { app, map } = this.view;
    // The view may move while a scene is being set up. It is painted once, afterwards.
    this.isStale = !app.isReady || this.isZooming;
    if (this.isStale) return;
    const size = map.getSize();
    // A canvas that lies between two pixels is blurred.
    const corner = map.containerPointToLayerPoint(size.multiplyBy(-MARGIN)).round();
    const extent = size.multiplyBy(1 + 2 * MARGIN).round();
    this.clear(corner, extent);
    this.painted = { zoom: map.getZoom(), corner: corner.add(map.getPixelOrigin()) };
    const brush = new Brush(this.view, L.bounds(corner, corner.add(extent)), this.context);
    this.paint(brush);
    // Even an empty canvas takes time to lay over the others.
    this.canvas.hidden = !brush.hasPainted;
  }

  /** Lay a blank canvas over these pixels of the map's layers. @param {L.Point} corner @param {L.Point} extent */
  clear(corner, extent) {
    const { canvas, context } = this;
    const density = L.Browser.retina ? 2 : 1;
    const { x: width, y: height } = extent.multiplyBy(density);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    Object.assign(canvas.style, { width: `${extent.x}px`, height: `${extent.y}px` });
    L.DomUtil.setTransform(canvas, corner);
    context.resetTransform();
    if (!canvas.hidden) context.clearRect(0, 0, width, height);
    context.scale(density, density);
    context.translate(-corner.x, -corner.y);
  }

  /** Until a zoom ends, the last painting stands in. @param {L.LatLng} centre @param {number} zoom */
  stretch(centre, zoom) {
    const { map } = this.view;
    const scale = map.getZoomScale(zoom, this.painted.zoom);
    const viewCorner = map.project(centre, zoom).subtract(map.getSize().divideBy(2));
    const inView = this.painted.corner.multiplyBy(scale).subtract(viewCorner);
    L.DomUtil.setTransform(this.canvas, map.containerPointToLayerPoint(inView), scale);
  }
}
