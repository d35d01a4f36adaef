// One Leaflet map and all that is drawn on it. A comparison side by side has two.

const MOST_LABELLED_RINGS = 45;

class View {
  constructor(app, map, isTwin) {
    Object.assign(this, { app, map, isTwin, painters: [] });
    this.ground = new Ground(this);
    this.rings = new Rings(this);
    this.pins = new Pins(this);
    this.labels = new Labels(this);
    this.scaleBar = new ScaleBar(this);
    this.probe = new Probe(this);
    this.ruler = new Ruler(this);
    this.caption = element("div", { class: "caption" });
    const container = map.getContainer();
    container.append(this.caption);
    container.setAttribute("aria-label", "Map. The arrow keys pan, and Enter clicks its middle.");
    Object.assign(container.dataset, { rings: 0, revision: 0 });
    map.doubleClickZoom.disable();
    this.listen();
  }

  listen() {
    const { app, map, probe, ruler } = this;
    const container = map.getContainer();
    container.addEventListener("pointerdown", (event) => (this.isTouched = event.pointerType === "touch"));
    container.addEventListener("pointermove", (event) => {
      if (!this.world || event.pointerType === "touch" || event.buttons) return;
      const latlng = map.mouseEventToLatLng(event);
      if (app.tool === "ruler") ruler.follow(latlng);
      else probe.show(latlng);
    });
    container.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && probe.hide());
    container.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target === container) app.act(this, map.getCenter());
    });
    map.on("click", ({ latlng }) => {
      const looks = app.tool === "look" || (this.isTouched && app.tool === "move");
      if (looks) probe.show(latlng, { tapped: this.isTouched });
      else app.act(this, latlng);
    });
    map.on("movestart", () => probe.hide());
    map.on("moveend", () => this.world && !app.isBusy && this.settle());
  }

  painter(pane, zIndex, paint) {
    Object.assign(this.map.createPane(pane).style, { zIndex, pointerEvents: "none" });
    this.painters.push(new Painter({ pane, paint, view: this }).addTo(this.map));
    return this.painters.at(-1);
  }

  setWorld(world) {
    const { map } = this;
    const isNewProjection = world.crs !== this.world?.crs;
    this.world = world;
    if (!isNewProjection) return;
    this.ground.tiles.remove();
    this.ruler.clear();
    const limits = world.wraps ? { minZoom: 0, maxZoom: 23 } : { minZoom: -24, maxZoom: 16 };
    Object.assign(map.options, { crs: world.crs, ...limits });
    map.setView([0, 0], 1, { reset: true });
  }

  // Side by side, the twin shows the rival in place of the selected strike.
  holds(isRival, number) {
    const { split, selected } = this.app.scene;
    if (!split) return true;
    return number === undefined || number === selected ? isRival === this.isTwin : !isRival;
  }

  isDashed(ring) {
    return ring.rival && !this.app.scene.split;
  }

  blasts() {
    return this.app.strikes.flat().filter((blast) => this.holds(blast.rival, blast.number));
  }

  visible(rings) {
    return rings.filter((ring) => !this.app.scene.hidden.includes(ring.family));
  }

  footprints() {
    return this.visible(this.app.footprints).filter((ring) => this.holds(ring.rival));
  }

  // Each ring to label, the outermost first, with the centre to label it from.
  labelledRings() {
    const own = this.app.strikes[this.app.scene.selected];
    const rings = own.filter((blast) => this.holds(blast.rival, blast.number)).flatMap((b) => b.rings);
    const same = (a, b) => a.label === b.label && sameOutline(a, b);
    const distinct = rings.filter((ring) => rings.find((other) => same(ring, other)) === ring);
    return [...this.visible(distinct), ...this.footprints()]
      .slice(0, MOST_LABELLED_RINGS)
      .map((ring) => [ring, own[0].at]);
  }

  draw(restyled) {
    const { app } = this;
    const blasts = this.blasts();
    const ringsOf = (isLive) => this.visible(blasts.filter((b) => b.isLive === isLive).flatMap((b) => b.rings));
    const [still, live] = [ringsOf(false), [...ringsOf(true), ...this.footprints()]];
    if (restyled) {
      this.ground.show();
      this.ruler.draw();
    }
    this.rings.show(still, live, restyled);
    for (const painter of this.painters) if (painter.isStale) painter.repaint();
    this.settle();
    const own = app.strikes[app.scene.selected][+this.isTwin];
    this.caption.textContent = app.scene.split ? headingOf(own, app) : "";
    const { dataset } = this.map.getContainer();
    Object.assign(dataset, { rings: still.length + live.length, revision: +dataset.revision + 1 });
  }

  settle() {
    this.pins.show();
    this.labels.place();
    this.scaleBar.show();
  }

  // A clicked point, on the world's first turn and with no more digits than a pixel is worth.
  pointAt(latlng) {
    const { map, world } = this;
    const [x, y] = toPoint(map.wrapLatLng(latlng));
    const scale = pixelsAUnit(map);
    const digits = Math.max(0, Math.min(world.wraps ? 7 : 2, Math.ceil(Math.log10(scale * 4))));
    return [x, world.wraps ? Math.max(-90, Math.min(90, y)) : y].map((part) => +part.toFixed(digits));
  }
}
