// Two clicks and the distance between them.

class Ruler {
  constructor(view) {
    this.view = view;
    this.layers = L.layerGroup().addTo(view.map);
    this.renderer = L.svg({ pane: "markerPane" });
  }

  clear() {
    this.ends = null;
    this.layers.clearLayers();
  }

  click(latlng) {
    const isSecond = this.ends && !this.isFixed;
    this.ends = [isSecond ? this.ends[0] : latlng, latlng];
    this.isFixed = Boolean(isSecond);
    this.draw();
    if (isSecond) {
      const [from, to] = this.ends.map((end) => this.view.pointAt(end));
      this.view.app.send({ type: "measure", from, to });
    }
  }

  follow(latlng) {
    if (!this.ends || this.isFixed) return;
    this.ends[1] = latlng;
    this.draw();
  }

  draw() {
    if (!this.ends) return;
    const { world } = this.view;
    const look = { renderer: this.renderer, interactive: false, className: "ruler" };
    const length = element("span", {}, world.show(world.metresBetween(...this.ends.map(toPoint))));
    const tip = { permanent: true, direction: "top", className: "ruler-length", offset: [0, -6] };
    const dots = this.ends.map((end) => L.circleMarker(end, { ...look, radius: 4, fillOpacity: 1 }));
    this.layers.clearLayers();
    for (const layer of [L.polyline(this.ends, look), dots[0], dots[1].bindTooltip(length, tip)]) {
      this.layers.addLayer(layer);
    }
  }
}
