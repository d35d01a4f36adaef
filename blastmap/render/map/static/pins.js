// Markers for strikes and tokens, which can be picked and dragged.

/** @import { PieceType, Token } from "./scene.js" */
/** @import { View } from "./view.js" */
import { onSingleClick } from "./clicks.js";
import { Crowd } from "./crowd.js";
import { element } from "./dom.js";
import { exactly, toLatLng } from "./points.js";

export const SELECTED = "strike selected";
const CONTAINERS = ["vehicle", "building"];
const BOARDING_PIXELS = 14;
const SEAT_PIXELS = 17;
const SEATS = 9;

/** The markers of one type of piece. */
export class Pins {
  /** @type {Map<string, {marker: L.Marker, dot: HTMLElement, name?: string, seat: L.Point}>} */
  byId = new Map();
  /** @type {string | null} The id of the one in the GM's hand, which no scene may move or remove. */
  dragged = null;
  /** @type {Token[]} */
  pieces = [];

  /** @param {View} view @param {PieceType} type */
  constructor(view, type) {
    this.view = view;
    this.type = type;
    this.crowd = new Crowd(view, type);
  }

  /** Only the markers that differ are touched. @param {Token[]} pieces */
  show(pieces) {
    const { map, world } = this.view;
    this.pieces = pieces;
    const middle = map.getCenter().lng;
    const marked = (this.type === "token" && this.view.app.scene.marked) || [];
    const secrets = new Set(this.view.app.scene.secrets?.[this.type]);
    const gone = new Map(this.byId);
    /** @type {Map<string, number>} */
    const seated = new Map();
    const pinned = this.crowd.sift(pieces, ({ id, category }) => category === SELECTED || marked.includes(id));
    for (const { id, name, category, at, inside, badge, state, colour, picture } of pinned) {
      gone.delete(id);
      const latlng = toLatLng(world.nearest(at, middle));
      const pin = this.byId.get(id) ?? this.add(id, latlng);
      const { marker, dot } = pin;
      if (id !== this.dragged && !marker.getLatLng().equals(latlng, 0)) marker.setLatLng(latlng);
      const number = inside ? (seated.get(inside) ?? 0) : null;
      if (inside) seated.set(inside, (number ?? 0) + 1);
      if (id !== this.dragged) seat(pin, number, name);
      decorate(marker, badge, [state, marked.includes(id) && "marked"].filter(Boolean).join(" "));
      dress(marker, colour, picture && this.view.app.scene.portraits?.[picture]);
      marker.getElement()?.classList.toggle("secret", secrets.has(id));
      if (pin.name === name && dot.className === category) continue;
      pin.name = name;
      dot.className = category;
      marker.getElement()?.setAttribute("aria-label", name);
      marker.setZIndexOffset(this.type === "token" ? (category === "person" ? 3100 : 3000) : category === SELECTED ? 2000 : 0);
    }
    for (const [id, { marker }] of gone) {
      if (id === this.dragged) continue;
      marker.remove();
      this.byId.delete(id);
    }
  }

  /** One of a crowd gets its marker as the pointer comes to it. @param {L.LatLng} latlng */
  pointAt(latlng) {
    const pointed = this.crowd.at(this.view.map.latLngToLayerPoint(latlng));
    if (pointed?.id === this.crowd.pointed?.id) return;
    this.crowd.pointed = pointed;
    this.show(this.pieces);
  }

  /** A finger gives no such warning. @param {L.LatLng} latlng */
  pickAt(latlng) {
    const found = this.crowd.at(this.view.map.latLngToLayerPoint(latlng));
    if (found) this.view.app.pick(this.type, found.id);
    return Boolean(found);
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
      if (!view.projection.holds(marker.getLatLng())) return view.settle();
      const spot = view.map.latLngToContainerPoint(marker.getLatLng()).add(pin.seat);
      const dropped = pin.seat.equals([0, 0]) ? marker.getLatLng() : view.map.containerPointToLatLng(spot);
      const at = type === "token" ? view.mason.seat(dropped) : view.pointAt(dropped);
      const others = type === "token" ? (app.scene.marked ?? []) : [];
      if (others.length > 1 && others.includes(id)) app.send({ type: "move-together", token: id, others, at });
      else app.send({ type: `move-${type}`, [type]: id, at, onto: this.containerAt(spot, id) });
    });
    onSingleClick(marker, (_, click) => {
      const reads = view.isTouched && type === "strike" && ["move", "look"].includes(app.tool);
      if (reads) view.pointTo(view.map.mouseEventToLatLng(click), "finger");
      if (click.shiftKey && type === "token" && app.isLive) app.send({ type: "mark-token", token: id });
      else if (app.tool === "move" || app.tool === "look") app.pick(type, id);
      else app.act(view, exactly(marker.getLatLng()), this.containerAt(view.map.latLngToContainerPoint(marker.getLatLng())));
    });
    marker.addTo(view.map).getElement()?.setAttribute("role", "img");
    const pin = { marker, dot, name: undefined, seat: L.point(0, 0) };
    this.byId.set(id, pin);
    return pin;
  }

  /** The id of the vehicle or building under a spot. @param {L.Point} spot @param {string} [but] */
  containerAt(spot, but) {
    const near = [...this.byId]
      .filter(([id, { dot }]) => id !== but && CONTAINERS.includes(dot.className))
      .map(([id, { marker }]) => ({ id, gap: this.view.map.latLngToContainerPoint(marker.getLatLng()).distanceTo(spot) }))
      .filter(({ gap }) => gap <= BOARDING_PIXELS);
    return near.sort((a, b) => a.gap - b.gap)[0]?.id;
  }
}

/**
 * Passengers sit in an arc over their container, from where they can be dragged out.
 * @param {{marker: L.Marker, seat: L.Point}} pin
 * @param {number | null} number Null for one who is in none.
 * @param {string} name
 */
function seat(pin, number, name) {
  const angle = Math.PI * (1.17 + ((number ?? 0) % SEATS) * 0.22);
  const spot = number === null ? L.point(0, 0) : L.point(Math.cos(angle), Math.sin(angle)).multiplyBy(SEAT_PIXELS).round();
  const node = pin.marker.getElement();
  if (!node || spot.equals(pin.seat)) return;
  pin.seat = spot;
  node.style.translate = `${spot.x}px ${spot.y}px`;
  node.classList.toggle("passenger", number !== null);
  node.title = number === null ? "" : name;
}

/** @param {L.Marker} marker @param {string | undefined} badge @param {string} state */
function decorate(marker, badge, state) {
  const data = marker.getElement()?.dataset;
  if (!data || ((data.state ?? "") === state && data.badge === badge)) return;
  data.state = state;
  if (badge) data.badge = badge;
  else delete data.badge;
  if (state === "spent") marker.dragging?.disable();
  else if (marker.options.draggable) marker.dragging?.enable();
}

/** @param {L.Marker} marker @param {string} [colour] @param {string} [url] Of its picture. */
function dress(marker, colour = "", url = "") {
  const node = marker.getElement();
  if (!node) return;
  node.style.setProperty("--colour", colour);
  node.style.setProperty("--picture", url && `url("${url}")`);
  node.classList.toggle("pictured", Boolean(url));
}
