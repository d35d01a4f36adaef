// One Leaflet map and all that is drawn on it. A comparison side by side has two.

/** @import { App } from "./app.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Family, Point, Pointer, Ring } from "./scene.js" */
import { onSingleClick } from "./clicks.js";
import { Crosshair } from "./crosshair.js";
import { element } from "./dom.js";
import { Ground } from "./ground.js";
import { Labels } from "./labels.js";
import { Marks } from "./marks.js";
import { Mason } from "./mason.js";
import { Painter } from "./painter.js";
import { Pins, SELECTED } from "./pins.js";
import { EXACT, pixelsAUnit, toPoint } from "./points.js";
import { Places } from "./places.js";
import { Probe } from "./probe.js";
import { Projection } from "./projection.js";
import { Rings } from "./rings.js";
import { Ruler } from "./ruler.js";
import { ScaleBar } from "./scalebar.js";
import { sameOutline } from "./scene.js";
import { Terrain } from "./terrain.js";
import { Walls } from "./walls.js";

const MOST_LABELLED_RINGS = 45;
const LONGEST_CLICK_PIXELS = 24;
// From a press, this long is left free for the click and its answer.
const CLICK_MILLISECONDS = 250;

export class View {
  /** @type {Painter[]} */
  painters = [];
  isTouched = false;
  revision = 0;

  /** @param {App} app @param {L.Map} map @param {boolean} isTwin */
  constructor(app, map, isTwin) {
    this.app = app;
    this.map = map;
    this.isTwin = isTwin;
    /** @type {View | false} The two sides of a comparison share a projection and its ground. */
    const main = isTwin && app.views[0];
    /** @type {Projection} */
    this.projection = main ? main.projection : new Projection(app);
    /** @type {Terrain} */
    this.terrain = main ? main.terrain : new Terrain(() => app.repaintGround());
    this.ground = new Ground(this);
    this.places = new Places(this);
    this.rings = new Rings(this);
    this.marks = new Marks(this);
    this.walls = new Walls(this);
    this.mason = new Mason(this);
    this.strikePins = new Pins(this, "strike");
    this.tokenPins = new Pins(this, "token");
    this.labels = new Labels(this);
    this.scaleBar = new ScaleBar(this);
    this.probe = new Probe(this);
    this.crosshair = new Crosshair(this);
    this.ruler = new Ruler(this);
    this.caption = element("div", { class: "caption" });
    const container = map.getContainer();
    container.append(this.caption);
    container.setAttribute("aria-label", "Map. The arrow keys move a crosshair, and Enter clicks there.");
    container.role = "application";
    Object.assign(container.dataset, { rings: 0, revision: 0 });
    map.doubleClickZoom.disable();
    this.listen();
  }

  get world() {
    return this.app.world;
  }

  listen() {
    const { app, map, probe } = this;
    const container = map.getContainer();
    let pressed = L.point(0, 0);
    container.addEventListener("pointerdown", (event) => {
      this.isTouched = event.pointerType === "touch";
      this.terrain.pause(CLICK_MILLISECONDS);
      pressed = L.point(event.clientX, event.clientY);
    });
    container.addEventListener("pointermove", (event) => {
      if (!app.isReady || event.pointerType === "touch" || event.buttons) return;
      const latlng = map.mouseEventToLatLng(event);
      if (!this.projection.holds(latlng)) probe.hide();
      else if (!probe.isTapped) this.pointTo(latlng, "mouse");
    });
    container.addEventListener("pointerleave", () => {
      if (probe.spot?.by === "mouse") probe.hide();
      this.rings.bringForward(undefined);
    });
    onSingleClick(map, (latlng, { clientX, clientY, isTrusted }) => {
      // While it zooms Leaflet will not pan, and takes a drag for a click.
      if (isTrusted && pressed.distanceTo([clientX, clientY]) > LONGEST_CLICK_PIXELS) return;
      if (!this.projection.holds(latlng)) return probe.hide();
      this.click(latlng, this.isTouched);
    });
    map.on("movestart", () => probe.spot?.by === "mouse" && probe.hide());
    map.on("moveend", () => app.isReady && this.settle());
  }

  /** @param {L.LatLng} latlng @param {Pointer} by */
  pointTo(latlng, by) {
    if (this.app.tool === "ruler") this.ruler.follow(latlng);
    this.probe.show(latlng, by);
    this.rings.pointAt(toPoint(latlng));
    for (const pins of [this.tokenPins, this.strikePins]) pins.pointAt(latlng);
  }

  /** On the map itself, and not on a marker. @param {L.LatLng} latlng */
  click(latlng, isTap = false) {
    const { app } = this;
    // What was under the pointer is about to change.
    if (!isTap) this.probe.hide();
    if (!app.isReady || (app.tool === "move" && this.mason.click(latlng))) return;
    const isPointing = app.tool === "look" || (isTap && app.tool === "move");
    if (!isPointing) return app.act(this, latlng);
    if (isTap) [this.tokenPins, this.strikePins].some((pins) => pins.pickAt(latlng));
    this.pointTo(latlng, isTap ? "finger" : "mouse");
  }

  /** @param {string} name @param {number} zIndex @param {(brush: Brush) => void} paint */
  painter(name, zIndex, paint) {
    const pane = this.map.createPane(name);
    Object.assign(pane.style, { zIndex, pointerEvents: "none" });
    const painter = new Painter(this, pane, paint);
    this.painters.push(painter);
    return painter;
  }

  project() {
    const [main] = this.app.views;
    if (this === main) this.projection.follow();
    // A twin that has just been made is nowhere yet.
    else if (!this.revision) this.app.mirror(main, this);
  }

  /**
   * Side by side, the twin shows the rival in place of the selected strike.
   * @param {boolean} isRival @param {number} [number]
   */
  holds(isRival, number) {
    const { split, selected } = this.app.scene;
    if (!split) return true;
    return number === undefined || number === selected ? isRival === this.isTwin : !isRival;
  }

  /** @param {Ring} ring */
  isDashed(ring) {
    return ring.rival && !this.app.scene.split;
  }

  blasts() {
    return this.app.strikes.flat().filter((blast) => this.holds(blast.rival, blast.number));
  }

  /** @template {{family: Family}} T @param {T[]} rings */
  visible(rings) {
    return rings.filter((ring) => !this.app.scene.hidden.includes(ring.family));
  }

  footprints() {
    return this.visible(this.app.footprints).filter((ring) => this.holds(ring.rival));
  }

  // The outermost come first.
  labelledRings() {
    const rings = this.app.selected.filter((blast) => this.holds(blast.rival)).flatMap((blast) => blast.rings);
    const distinct = rings.filter(
      (ring) => rings.find((other) => other.label === ring.label && sameOutline(ring, other)) === ring,
    );
    const shown = [...this.visible(distinct), ...this.footprints()];
    return shown.filter((ring) => !ring.past || this.app.isSeenFromAfar).slice(0, MOST_LABELLED_RINGS);
  }

  /** @param {boolean} restyled */
  draw(restyled) {
    const { app } = this;
    if (restyled) this.ground.show();
    else this.ground.showStreets();
    if (restyled || app.leader) this.ruler.draw();
    const rings = this.rings.show(restyled);
    if (restyled) this.places.painter.repaint();
    this.marks.show(restyled);
    this.walls.show(restyled);
    for (const painter of this.painters) if (painter.isStale) painter.repaint();
    this.settle();
    this.caption.textContent = app.scene.split ? app.selected[+this.isTwin].heading : "";
    const { dataset } = this.map.getContainer();
    Object.assign(dataset, { rings, revision: ++this.revision });
  }

  settle() {
    const { strikes, scene } = this.app;
    this.strikePins.show(
      (scene.strikeless ? [] : strikes).map(([{ id, name, at, spent }], number) => ({
        id,
        name,
        at,
        category: number === scene.selected ? SELECTED : "strike",
        state: spent ? "spent" : undefined,
      })),
    );
    this.tokenPins.show(scene.tokens);
    this.places.showHandles();
    this.labels.place();
    this.scaleBar.show();
    this.probe.refresh();
  }

  /** A clicked point, on the world's first turn. @param {L.LatLng} latlng @returns {Point} */
  pointAt(latlng) {
    return this.world.rounded(this.world.nearest(toPoint(latlng), 0), EXACT.has(latlng) ? Infinity : pixelsAUnit(this.map));
  }
}
