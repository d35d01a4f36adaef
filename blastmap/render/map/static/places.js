// The GM's places, which lie under the rings, and the handles that move them.

/** @import { Brush } from "./brush.js" */
/** @import { Point } from "./scene.js" */
/** @import { View } from "./view.js" */
import { onSingleClick } from "./clicks.js";
import { element } from "./dom.js";
import { exactly, toLatLng } from "./points.js";
import { groundColour } from "./theme.js";

const MOST_HANDLES = 200;
const DOT_PIXELS = 3.5;
const DOTS = [2, 4];

/** @typedef {{place: string, start: Point, corner?: number, kind: string}} Handle */

export class Places {
  shown = "";
  isDragging = false;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.painter = view.painter("places", 250, (brush) => this.paint(brush));
    this.markers = L.layerGroup().addTo(view.map);
  }

  /** @param {Brush} brush */
  paint(brush) {
    const colour = groundColour("text");
    const { app, map, world } = this.view;
    const middle = map.getCenter().lng;
    /** @type {Map<number, Point>} Of points that would hide each other, one is enough. */
    const dots = new Map();
    for (const { form, paths, secret } of app.places) {
      if (form === "point") {
        for (const path of paths) {
          const [x, y] = brush.pixel(...world.nearest([path[0], path[1]], middle));
          if (brush.shows(x, y)) dots.set(Math.round(x / DOT_PIXELS) + 1e6 * Math.round(y / DOT_PIXELS), [x, y]);
        }
      } else if (brush.trace(paths, { skipUnseen: Boolean(secret) })) {
        if (form === "area" && !secret) brush.fill(colour, 0.08);
        brush.stroke(colour, form === "line" ? 2.5 : 1.5, 1, secret ? DOTS : []);
      }
    }
    for (const [x, y] of dots.values()) {
      brush.trace([]);
      brush.context.arc(x, y, DOT_PIXELS, 0, 2 * Math.PI);
      brush.fill(colour);
    }
  }

  /** The open place's corners, and any point, so long as few are in view. */
  showHandles() {
    const { app, map, world } = this.view;
    if (!app.isLive || this.isDragging) return;
    const [bounds, middle] = [map.getBounds(), map.getCenter().lng];
    /** @param {Handle[]} handles */
    const few = (handles) => {
      const seen = handles.filter(({ start }) => bounds.contains(toLatLng(world.nearest(start, middle))));
      return seen.length > MOST_HANDLES ? [] : seen;
    };
    const open = app.scene.handles;
    const points = app.places.length > 20 * MOST_HANDLES ? [] : app.places.filter(({ id, form }) => form === "point" && id !== open?.place);
    const handles = few(points.map(({ id, at }) => ({ place: id, start: at, corner: 0, kind: "spot" })));
    if (open) handles.push(...few(open.corners.map((start, corner) => ({ place: open.place, start, corner, kind: "corner" }))));
    if (open?.middle) handles.push({ place: open.place, start: open.middle, kind: "whole" });
    const shown = JSON.stringify([handles, Math.round(middle / 90)]);
    if (shown === this.shown) return;
    this.shown = shown;
    this.markers.clearLayers();
    for (const handle of handles) this.add(handle, toLatLng(world.nearest(handle.start, middle)));
  }

  /** @param {Handle} handle @param {L.LatLng} latlng */
  add({ kind, ...handle }, latlng) {
    const { view } = this;
    const icon = L.divIcon({ className: `handle ${kind}`, iconSize: [18, 18], html: element("i") });
    const marker = L.marker(latlng, { icon, draggable: true, keyboard: false, zIndexOffset: kind === "spot" ? -1000 : 4000 });
    marker.on("dragstart", () => {
      this.isDragging = true;
      view.app.holdStillUntil(new Promise((dropped) => marker.once("dragend", dropped)));
    });
    marker.on("dragend", () => {
      this.isDragging = false;
      // If the move is refused, the next scene puts the handle back.
      this.shown = "";
      view.app.send({ type: "move-place", ...handle, at: view.pointAt(marker.getLatLng()) });
    });
    onSingleClick(marker, () => kind === "spot" && view.app.act(view, exactly(latlng)));
    this.markers.addLayer(marker);
  }
}
