// Which projection the maps are in, and changing it under the GM's eyes with as little stir as can be.

/** @import { App } from "./app.js" */
/** @import { Point } from "./scene.js" */
import { Azimuthal, RIM } from "./azimuthal.js";
import { pixelsAUnit, toLatLng } from "./points.js";
import { RADIANS } from "./world.js";

export const MERCATOR_LIMIT = 85.0511;
const PROJECTIONS = {
  mercator: { crs: L.CRS.EPSG3857, minZoom: 0, maxZoom: 23 },
  equirectangular: { crs: L.CRS.EPSG4326, minZoom: 0, maxZoom: 23 },
  flat: { crs: L.CRS.Simple, minZoom: -24, maxZoom: 16 },
};

/** @param {number} lat */
export const mercatorStretch = (lat) => 1 / Math.cos(Math.min(Math.abs(lat), MERCATOR_LIMIT) * RADIANS);

export class Projection {
  /** The world's own projection, as last taken up. */
  usual = "";
  /** @type {Azimuthal | null} What is used in its place, for a strike that needs it. */
  chart = null;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  get isMercator() {
    return this.usual === "mercator" && !this.chart;
  }

  /** Whether a spot on the map is on the world, and not beyond its edge. @param {L.LatLng} latlng */
  holds({ lat }) {
    return !this.app.world.wraps || Math.abs(lat) <= (this.isMercator ? MERCATOR_LIMIT : 90);
  }

  // Take up the projection that the world and the selected strike call for.
  follow() {
    const { world, selected, views, drop } = this.app;
    const { at } = selected[0];
    const isWanted = selected.some((blast) => blast.azimuthal);
    if (world.projection !== this.usual) {
      this.usual = world.projection;
      for (const view of views) view.ruler.clear();
      this.use(isWanted ? new Azimuthal(...at) : null, () => [L.latLng(0, 0), 1]);
    } else if (!drop && (isWanted ? !this.chart?.isAbout(at) : this.chart)) {
      this.pivot(at, isWanted ? (this.chart?.movedTo(at) ?? new Azimuthal(...at)) : null);
    }
  }

  /** The ground at a point keeps its place on the screen, and its scale. @param {Point} at @param {Azimuthal | null} chart */
  pivot(at, chart) {
    const [{ map }] = this.app.views;
    const pin = toLatLng(this.app.world.nearest(at, map.getCenter().lng));
    const offset = map.project(pin).subtract(map.project(map.getCenter()));
    const [scale, before] = [this.pixelsADegree(at[1]), map.getZoom()];
    this.use(chart, () => {
      const wanted = before + Math.round(4 * Math.log2(scale / this.pixelsADegree(at[1]))) / 4;
      const zoom = Math.max(map.getMinZoom(), Math.min(map.getMaxZoom(), wanted));
      return [map.unproject(map.project(pin, zoom).subtract(offset), zoom), zoom];
    });
  }

  /** From north to south, at a latitude. @param {number} lat */
  pixelsADegree(lat) {
    return pixelsAUnit(this.app.views[0].map) * (this.isMercator ? mercatorStretch(lat) : 1);
  }

  /** @param {Azimuthal | null} chart @param {() => [L.LatLng, number]} where Asked once the maps have the projection. */
  use(chart, where) {
    const { views, world } = this.app;
    this.chart = chart;
    for (const view of views) {
      Object.assign(view.map.options, PROJECTIONS[world.projection], chart && { crs: crsOf(chart) });
      if (!this.isMercator) view.ground.tiles.remove();
    }
    const [centre, zoom] = where();
    // Leaflet projects anew only on a reset.
    for (const { map } of views) map.setView(centre, zoom, /** @type {L.ZoomPanOptions} */ ({ reset: true }));
  }
}

/**
 * Leaflet needs a latitude for every pixel. Beyond the rim, it is the distance from the centre.
 * @param {Azimuthal} chart @returns {L.CRS}
 */
function crsOf(chart) {
  const projection = {
    /** @param {L.LatLng} latlng */
    project: ({ lat, lng }) => L.point(lat > RIM ? [lat * Math.sin(lng), lat * Math.cos(lng)] : chart.project(lng, lat)),
    /** @param {L.Point} point */
    unproject: ({ x, y }) => (Math.hypot(x, y) > RIM ? L.latLng(Math.hypot(x, y), Math.atan2(x, y)) : toLatLng(chart.unproject(x, y))),
  };
  const transformation = new L.Transformation(256 / 360, 0, -256 / 360, 0);
  return L.Util.extend({}, L.CRS.Simple, { projection, transformation, pixelsAUnit: 256 / 360 });
}
