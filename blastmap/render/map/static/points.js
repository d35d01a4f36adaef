// Between the scene's points, which are x and y, and Leaflet's, which have the latitude first.

/** @import { Point } from "./scene.js" */

/** @param {Point} point */
export const toLatLng = ([x, y]) => L.latLng(y, x);

/** @param {L.LatLng} latlng @returns {Point} */
export const toPoint = ({ lat, lng }) => [lng, lat];

/** Along the equator, or on an azimuthal map from its centre. @param {L.Map} map */
export function pixelsAUnit(map) {
  const crs = /** @type {L.CRS & {pixelsAUnit?: number}} */ (map.options.crs);
  return crs.pixelsAUnit ? crs.pixelsAUnit * crs.scale(map.getZoom()) : map.project([0, 1]).x - map.project([0, 0]).x;
}

/** @type {WeakSet<L.LatLng>} */
export const EXACT = new WeakSet();

/** Marks a spot as a marker's own, which is not to be rounded as a click's is. @param {L.LatLng} latlng */
export function exactly(latlng) {
  EXACT.add(latlng);
  return latlng;
}
