// When the map should move by itself. The view is the GM's, so: only when it must.

/** @import { App } from "./app.js" */
/** @import { Part } from "./azimuthal.js" */
/** @import { Frame, Look, Point } from "./scene.js" */
import { Azimuthal } from "./azimuthal.js";
import { Lens } from "./brush.js";
import { pixelsAUnit, toLatLng } from "./points.js";

const FIT_MARGIN = 24;
// Rings suit the view while they span between these shares of it.
const SUITABLE = [0.25, 1.1];

export class Framing {
  /** @type {{overview: string, stage: string, pinned: string, at: string, size: number, tokens: number} | null} */
  before = null;
  /** @type {Look["mover"]} */
  mover = "hand";

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.map.on("moveend", () => this.report());
    // Leaflet moves the map when its frame changes size, and says so just afterwards.
    this.map.on("resize", () => (this.mover = "map"));
  }

  report() {
    if (!this.app.isReady) this.mover = "map";
    queueMicrotask(() => {
      if (this.before) this.app.onLook({ ...this.look(), mover: this.mover });
      setTimeout(() => (this.mover = "hand"));
    });
  }

  /** @returns {Omit<Look, "mover">} */
  look() {
    const { map, app } = this;
    const corner = map.containerPointToLayerPoint([0, 0]);
    const { box, chart, part } = new Lens(app.views[0], L.bounds(corner, corner.add(this.room())));
    const turn = map.wrapLatLng(map.getCenter()).lng - map.getCenter().lng;
    return { box: [box.west + turn, box.south, box.east + turn, box.north], ...(chart && { patch: { chart: chart.chart, part } }) };
  }

  fitTheRings() {
    this.mover = "fit";
    this.fit(this.app.scene.frame);
  }

  get map() {
    return this.app.views[0].map;
  }

  get projection() {
    return this.app.views[0].projection;
  }

  /** `byHand` is true if the change came from the map itself. @param {boolean} byHand */
  follow(byHand) {
    const { scene, selected: own, world } = this.app;
    const drawn = own.flatMap((blast) => blast.weapon.zones.filter((zone) => zone.row));
    const now = {
      overview: scene.overview.id,
      stage: JSON.stringify([world.name, world.projection, world.picture?.box, scene.split, scene.strikeless]),
      pinned: JSON.stringify(world.pinned?.frame),
      at: String(own[0].at),
      size: Math.max(...drawn.map((zone) => zone.metres)),
      tokens: scene.tokens.length,
    };
    const { before } = this;
    this.before = now;
    if (!before || now.overview !== before.overview) return this.fit(scene.overview.box);
    if (world.pinned && now.pinned !== before.pinned) return this.fit(world.pinned.frame);
    if (now.stage !== before.stage) return this.fit(scene.frame);
    if (byHand) return;
    const lost = now.at !== before.at && !this.shows(own[0].at);
    const strayed = now.tokens > before.tokens && !this.shows(scene.tokens[now.tokens - 1].at);
    const resized = now.size !== before.size && !(this.suits(scene.frame) && this.shows(own[0].at));
    if (lost || strayed || resized) this.fit(scene.frame);
  }

  // The part of the map that the legend leaves free.
  room() {
    return this.map.getSize().subtract([this.app.scene.split ? 0 : this.app.legend.coveredWidth(), 0]);
  }

  /** @param {Point} at */
  shows(at) {
    const point = toLatLng(this.app.world.nearest(at, this.map.getCenter().lng));
    return L.bounds([0, 0], this.room()).contains(this.map.latLngToContainerPoint(point));
  }

  /** @param {Frame} frame */
  suits(frame) {
    const [west, south, east, north] = frame;
    const { chart } = this.projection;
    const size = chart
      ? sizeOf(layoutOf(frame, chart)[1]).multiplyBy(pixelsAUnit(this.map))
      : this.map.project([south, east]).subtract(this.map.project([north, west]));
    const share = Math.max(size.x / this.room().x, size.y / this.room().y);
    return share >= SUITABLE[0] && share <= SUITABLE[1];
  }

  /** @param {Frame} frame */
  fit(frame) {
    const [west, south, east, north] = frame;
    const { chart, isMercator } = this.projection;
    const covered = this.map.getSize().subtract(this.room());
    const [before, after] = [L.point(FIT_MARGIN / 2, FIT_MARGIN * 2), covered.add([FIT_MARGIN / 2, FIT_MARGIN / 2])];
    if (chart) return this.fitPatch(...layoutOf(frame, chart), before, after);
    const limit = isMercator ? 80 : Infinity;
    const [bottom, top] = [Math.min(north, Math.max(south, -limit)), Math.max(south, Math.min(north, limit))];
    const isPolar = top - bottom < (north - south) / 2;
    this.map.fitBounds(isPolar ? [[south, west], [north, east]] : [[bottom, west], [top, east]], {
      paddingTopLeft: before,
      paddingBottomRight: after,
      animate: false,
    });
  }

  /** @param {Azimuthal} chart @param {Part} part @param {L.Point} before @param {L.Point} after The margins. */
  fitPatch(chart, part, before, after) {
    const { map } = this;
    const [room, size] = [map.getSize().subtract(before).subtract(after), sizeOf(part)];
    const scale = Math.max(Math.min(room.x / size.x, room.y / size.y), 0) || 1;
    this.projection.use(chart, () => {
      const steps = Math.floor(4 * map.getScaleZoom(scale / pixelsAUnit(map), map.getZoom())) / 4;
      const zoom = Math.max(map.getMinZoom(), Math.min(map.getMaxZoom(), steps));
      const middle = L.point(part[0] + part[2], -part[1] - part[3]).multiplyBy((pixelsAUnit(map) * map.getZoomScale(zoom, map.getZoom())) / 2);
      return [map.unproject(middle.add(after.subtract(before).divideBy(2)), zoom), zoom];
    });
  }
}

/**
 * A frame's own patch holds only for a map with the same centre.
 * @param {Frame} frame @param {Azimuthal} chart @returns {[Azimuthal, Part]}
 */
function layoutOf([west, south, east, north, patch], chart) {
  if (patch && chart.isAbout([patch.chart[0], patch.chart[1]])) return [new Azimuthal(...patch.chart), patch.part];
  return [chart, chart.bounds([west, south, east, north])];
}

/** @param {Part} part */
function sizeOf([west, south, east, north]) {
  return L.point(east - west, north - south);
}
