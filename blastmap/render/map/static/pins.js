// Markers for strikes and tokens, which can be picked and dragged.

/** @import { PieceType, Token } from "./scene.js" */
/** @import { View } from "./view.js" */
import { onSingleClick } from "./clicks.js";
import { element } from "./dom.js";
import { toLatLng } from "./points.js";

export const SELECTED = "strike selected";

/** The markers of one type of piece. */
export class Pins {
  /** @type {Map<string, {marker: L.Marker, dot: HTMLElement, name?: string}>} */
  byId = new Map();
  /** @type {string | null} The id of the one in the GM's hand, which no scene may move or remove. */
  dragged = null;

  /** @param {View} view @param {PieceType} type */
  constructor(view, type) {
    this.view = view;
    this.type = type;
  }

  /** Only the markers that differ are touched. @param {Token[]} pieces */
  show(pieces) {
    const { map, world } = this.view;
    const middle = map.getCenter().lng;
    const gone = new Map(this.byId);
    for (const { id, name, category, at } of pieces) {
      gone.delete(id);
      const latlng = toLatLng(world.nearest(at, middle));
      const pin = this.byId.get(id) ?? this.add(id, latlng);
      const { marker, dot } = pin;
      if (id !== this.dragged && !marker.getLatLng().equals(latlng, 0)) marker.setLatLng(latlng);
      if (pin.name === name && dot.className === category) continue;
      pin.name = name;
      dot.className = category;
      marker.getElement()?.setAttribute("aria-label", name);
      marker.setZIndexOffset(this.type === "token" ? 3000 : category === SELECTED ? 2000 : 0);
    }
    for (const [id, { marker }] of gone) {
      if (id === this.dragged) continue;
      marker.remove();
      this.byId.delete(id);
    }
  }

  /** @param {string} id @param {L.LatLng} latlng */
  add(id, latlng) {
    const { view, type } = this;
    const { app } = view;
    const dot = element("i");
    const icon = L.divIcon({ className: `pin ${type}-pin`, iconSize: [24, 24], html: dot });
    const marker = L.marker(latlng, { icon, draggable: app.isLive, keyboard: false });
    marker.on("dragstart", () => {
      this.dragged = id;
      app.holdStillUntil(new Promise((dropped) => marker.once("dragend", dropped)));
    });
    marker.on("dragend", () => {
      this.dragged = null;
      app.send({ type: `move-${type}`, [type]: id, at: view.pointAt(marker.getLatLng()) });
    });
    onSingleClick(marker, () => {
      if (app.tool === "move" || app.tool === "look") app.pick(type, id);
      else app.act(view, marker.getLatLng());
    });
    marker.addTo(view.map);
    const pin = { marker, dot, name: undefined };
    this.byId.set(id, pin);
    return pin;
  }
}
