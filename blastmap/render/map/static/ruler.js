// Two clicks and the distance between them; or many, for a route or an outline.

/** @import { View } from "./view.js" */
import { element } from "./dom.js";
import { toLatLng, toPoint } from "./points.js";

export class Ruler {
  /** @type {L.LatLng[]} */
  points = [];
  /** @type {L.LatLng | null} Where the pointer is, while the line is still being drawn. */
  tip = null;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.layers = L.layerGroup().addTo(view.map);
    this.renderer = L.svg({ pane: "markerPane" });
  }

  clear() {
    this.points = [];
    this.tip = null;
    this.layers.clearLayers();
  }

  /** Where a route starts. It is drawn and measured, but is no waypoint. */
  get start() {
    const { app, map, world } = this.view;
    const leader = app.scene.tokens.find(({ id }) => id === app.leader);
    return leader ? [toLatLng(world.nearest(leader.at, (this.points[0] ?? map.getCenter()).lng))] : [];
  }

  get isOpen() {
    return this.points.length === 1 || (this.points.length > 0 && this.view.app.takesWaypoints);
  }

  /** @param {L.LatLng} latlng */
  click(latlng) {
    const { app } = this.view;
    this.points = this.isOpen ? [...this.points, latlng] : [latlng];
    this.tip = null;
    this.draw();
    if (this.points.length > 1 || app.takesWaypoints) {
      app.send({ type: "measure", line: this.points.map((point) => this.view.pointAt(point)) });
    }
  }

  /** @param {L.LatLng} latlng */
  follow(latlng) {
    if (!this.isOpen && !this.view.app.leader) return;
    this.tip = latlng;
    this.draw();
  }

  draw() {
    if (!this.points.length && !this.tip) return;
    const { world } = this.view;
    const line = [...this.start, ...this.points, ...(this.tip ? [this.tip] : [])];
    const look = { renderer: this.renderer, interactive: false, className: "ruler" };
    const metres = line.slice(1).reduce((sum, to, n) => sum + world.metresBetween(toPoint(line[n]), toPoint(to)), 0);
    /** @type {L.TooltipOptions} */
    const label = { permanent: true, direction: "top", className: "ruler-length", offset: [0, -6] };
    const dots = line.map((point) => L.circleMarker(point, { ...look, radius: 4, fillOpacity: 1 }));
    dots.at(-1)?.bindTooltip(element("span", {}, world.show(metres)), label);
    this.layers.clearLayers();
    for (const layer of [L.polyline(line, look), ...dots]) this.layers.addLayer(layer);
  }
}
