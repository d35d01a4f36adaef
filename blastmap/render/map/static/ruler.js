// Two clicks and the distance between them.

/** @import { View } from "./view.js" */
import { element } from "./dom.js";
import { toPoint } from "./points.js";

export class Ruler {
  /** @type {L.LatLng[] | null} */
  ends = null;
  isFixed = false;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.layers = L.layerGroup().addTo(view.map);
    this.renderer = L.svg({ pane: "markerPane" });
  }

  clear() {
    this.ends = null;
    this.layers.clearLayers();
  }

  /** @param {L.LatLng} latlng */
  click(latlng) {
    const start = this.isFixed ? undefined : this.ends?.[0];
    this.ends = [start ?? latlng, latlng];
    this.isFixed = Boolean(start);
    this.draw();
    if (start) {
      this.view.app.send({ type: "measure", line: this.ends.map((end) => this.view.pointAt(end)) });
    }
  }

  /** @param {L.LatLng} latlng */
  follow(latlng) {
    if (!this.ends || this.isFixed) return;
    this.ends[1] = latlng;
    this.draw();
  }

  draw() {
    if (!this.ends) return;
    const { world } = this.view;
    const look = { renderer: this.renderer, interactive: false, className: "ruler" };
    const [from, to] = this.ends.map(toPoint);
    const length = element("span", {}, world.show(world.metresBetween(from, to)));
    /** @type {L.TooltipOptions} */
    const tip = { permanent: true, direction: "top", className: "ruler-length", offset: [0, -6] };
    const dots = this.ends.map((end) => L.circleMarker(end, { ...look, radius: 4, fillOpacity: 1 }));
    this.layers.clearLayers();
    for (const layer of [L.polyline(this.ends, look), dots[0], dots[1].bindTooltip(length, tip)]) {
      this.layers.addLayer(layer);
    }
  }
}
