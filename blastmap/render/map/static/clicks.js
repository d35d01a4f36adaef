// The second click of a double click would add a second piece, so it does nothing.

/** @param {L.Evented} target @param {(latlng: L.LatLng, click: MouseEvent) => void} act */
export function onSingleClick(target, act) {
  target.on("click", ({ latlng, originalEvent }) => originalEvent.detail > 1 || act(latlng, originalEvent));
}
