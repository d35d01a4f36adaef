// Between the scene's points, which are x and y, and Leaflet's, which have the latitude first.

/** @import { Point } from "./scene.js" */

/** @param {Point} point */
export const toLatLng = ([x, y]) => L.latLng(y, x);

/** @param {L.LatLng} latlng @returns {Point} */
export const toPoint = ({ lat, lng }) => [lng, lat];

/** @param {L.Map} map */
export const pixelsAUnit = (map) => map.project([0, 1]).x - map.project([0, 0]).x;
