// When the map should move by itself. The view is the GM's, so: only when it must.

/** @import { App } from "./app.js" */
/** @import { Box, Look, Point } from "./scene.js" */
import { toLatLng } from "./points.js";

const FIT_MARGIN = 24;
// Rings suit the view while they span between these shares of it.
const SUITABLE = [0.25, 1.1];

export class Framing {
  /** @type {{overview: string, stage: string, at: string, size: number, tokens: number} | null} */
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
      const [corner, other] = [L.point(0, 0), this.room()].map((point) => this.map.containerPointToLatLng(point));
      const turn = this.map.wrapLatLng(this.map.getCenter()).lng - this.map.getCenter().lng;
      if (this.before) this.app.onLook({ box: [corner.lng + turn, other.lat, other.lng + turn, corner.lat], mover: this.mover });
      setTimeout(() => (this.mover = "hand"));
    });
  }

  fitTheRings() {
    this.mover = "fit";
    this.fit(this.app.scene.frame);
  }

  get map() {
    return this.app.views[0].map;
  }

  /** `byHand` is true if the change came from the map itself. @param {boolean} byHand */
  follow(byHand) {
    const { scene, selected: own, world } = this.app;
    const drawn = own.flatMap((blast) => blast.weapon.zones.filter((zone) => zone.row));
    const now = {
      overview: scene.overview.id,
      stage: JSON.stringify([world.name, world.projection, world.picture?.box, scene.split, scene.strikeless]),
      at: String(own[0].at),
      size: Math.max(...drawn.map((zone) => zone.metres)),
      tokens: scene.tokens.length,
    };
    const { before } = this;
    this.before = now;
    if (!before || now.overview !== before.overview) return this.fit(scene.overview.box);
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

  /** @param {Box} box */
  suits([west, south, east, north]) {
    const size = this.map.project([south, east]).subtract(this.map.project([north, west]));
    const share = Math.max(size.x / this.room().x, size.y / this.room().y);
    return share >= SUITABLE[0] && share <= SUITABLE[1];
  }

  /** @param {Box} box */
  fit([west, south, east, north]) {
    const covered = this.map.getSize().subtract(this.room());
    const limit = this.app.world.projection === "mercator" ? 80 : Infinity;
    const [bottom, top] = [Math.min(north, Math.max(south, -limit)), Math.max(south, Math.min(north, limit))];
    const isPolar = top - bottom < (north - south) / 2;
    this.map.fitBounds(isPolar ? [[south, west], [north, east]] : [[bottom, west], [top, east]], {
      paddingTopLeft: [FIT_MARGIN / 2, FIT_MARGIN * 2],
      paddingBottomRight: covered.add([FIT_MARGIN / 2, FIT_MARGIN / 2]),
      animate: false,
    });
  }
}
