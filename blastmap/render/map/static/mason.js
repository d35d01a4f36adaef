// The GM's hand on a flat map: drawing, dragging and erasing walls, and swinging doors.

/** @import { Point, Side } from "./scene.js" */
/** @import { View } from "./view.js" */
import { SMALLEST_CELL_PIXELS } from "./ground.js";
import { pixelsAUnit, toLatLng, toPoint } from "./points.js";
import { apart, onLattice, wallAt } from "./snap.js";

const REACH_PIXELS = 8;
const FINGER_PIXELS = 14;
const SHORTEST_DRAG_PIXELS = 5;

export class Mason {
  /** @type {Point | null} Where the next length of wall starts. */
  anchor = null;
  /** Alt is held, so nothing snaps. */
  isFree = false;
  /** The click that ends a drag is not to draw as well. */
  hasDragged = false;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.sketch = L.layerGroup().addTo(view.map);
    this.renderer = L.svg({ pane: "markerPane" });
    const container = view.map.getContainer();
    container.addEventListener("pointerdown", (event) => this.press(event), true);
    container.addEventListener("pointermove", (event) => this.hover(event), true);
    container.addEventListener("dblclick", () => this.clear());
    container.addEventListener("contextmenu", (event) => {
      if (this.anchor) event.preventDefault();
      this.clear();
    });
  }

  clear() {
    this.anchor = null;
    this.sketch.clearLayers();
  }

  /** Says whether the click was for a wall or a door. @param {L.LatLng} latlng */
  click(latlng) {
    const { app } = this.view;
    const found = this.target(latlng);
    if (app.tool !== "walls") {
      if (found) app.send({ type: "swing-door", side: found.side, open: !found.wall.open });
      return Boolean(found);
    }
    if (this.hasDragged) this.hasDragged = false;
    else if (app.building !== "erase") this.extend(this.corner(latlng), app.building);
    else if (found) app.send({ type: "erase-wall", side: found.side });
    return true;
  }

  /** @param {Point} corner @param {"wall" | "low" | "door"} kind */
  extend(corner, kind) {
    const { anchor } = this;
    const isEnd = anchor && apart(anchor, corner) * pixelsAUnit(this.view.map) < SHORTEST_DRAG_PIXELS;
    if (anchor && !isEnd) this.view.app.send({ type: "add-wall", side: [anchor, corner], kind });
    this.anchor = isEnd || (anchor && kind === "door") ? null : corner;
    this.draw(this.anchor ? [this.anchor] : []);
  }

  /** What a click here would act on: any wall while building, and else a door. @param {L.LatLng} latlng */
  target(latlng) {
    const { app, map, isTouched } = this.view;
    if (!app.isLive || !["walls", "move"].includes(app.tool)) return null;
    const reach = (isTouched ? FINGER_PIXELS : REACH_PIXELS) / pixelsAUnit(map);
    if (app.tool === "walls") return wallAt(app.walls, toPoint(latlng), reach);
    const found = wallAt(app.walls.filter(({ kind }) => kind === "door"), toPoint(latlng), reach);
    // From so far out that a door is a speck, a click is meant for the pin.
    return found && apart(...found.side) * pixelsAUnit(map) >= REACH_PIXELS ? found : null;
  }

  /** The end of a wall that is there, or else a corner of the grid. @param {L.LatLng} latlng @param {Point} [but] */
  corner(latlng, but) {
    const own = !this.isFree && this.target(latlng)?.corner;
    return own && String(own) !== String(but) ? own : this.snapped(latlng, this.view.world.grid?.[1].flat());
  }

  /** Where a token goes: the middle of a cell. @param {L.LatLng} latlng */
  seat(latlng) {
    return this.snapped(latlng, this.view.app.scene.floor?.centres);
  }

  /** Only to a grid that is large enough to be drawn. @param {L.LatLng} latlng @param {Point[]} [points] */
  snapped(latlng, points) {
    const { view } = this;
    const period = view.world.grid?.[0];
    const snaps = period && points && !this.isFree && Math.min(...period) * pixelsAUnit(view.map) >= SMALLEST_CELL_PIXELS;
    return snaps ? onLattice(toPoint(latlng), period, points) : view.pointAt(latlng);
  }

  /** @param {PointerEvent} event */
  hover(event) {
    const { app, map } = this.view;
    this.isFree = event.altKey;
    if (!app.isReady || !app.scene.floor || event.buttons) return;
    const latlng = map.mouseEventToLatLng(event);
    const found = this.anchor ? null : this.target(latlng);
    const isBuilding = app.tool === "walls" && app.building !== "erase";
    map.getContainer().dataset.over = found ? (isBuilding ? "wall" : "door") : "";
    if (isBuilding) this.draw([...(this.anchor ? [this.anchor] : []), this.corner(latlng)]);
    else this.draw(app.tool === "walls" && found ? found.side : []);
  }

  /** A press on a wall takes hold of it, or of its corner, in place of the map. @param {PointerEvent} press */
  press(press) {
    const { app, map } = this.view;
    this.isFree = press.altKey;
    this.hasDragged = false;
    const from = map.mouseEventToLatLng(press);
    const found = app.tool === "walls" && app.building !== "erase" && !this.anchor && !press.button && this.target(from);
    if (!found) return;
    const { side, corner } = found;
    /** @param {PointerEvent} event @returns {Side} */
    const moved = (event) => {
      const to = map.mouseEventToLatLng(event);
      if (corner) return [side[+(side[0] === corner)], this.corner(to, corner)];
      const start = this.corner(toLatLng([side[0][0] + to.lng - from.lng, side[0][1] + to.lat - from.lat]), side[0]);
      return [start, [side[1][0] + start[0] - side[0][0], side[1][1] + start[1] - side[0][1]]];
    };
    const held = new AbortController();
    /** @param {PointerEvent} event */
    const drag = (event) => {
      this.hasDragged ||= apart([press.clientX, press.clientY], [event.clientX, event.clientY]) > SHORTEST_DRAG_PIXELS;
      if (this.hasDragged) this.draw(moved(event));
    };
    /** @param {PointerEvent} event */
    const drop = (event) => {
      held.abort();
      map.dragging.enable();
      if (!this.hasDragged || event.type === "pointercancel") return;
      const to = moved(event);
      app.send({ type: "move-corners", moves: corner ? [[corner, to[1]]] : [[side[0], to[0]], [side[1], to[1]]] });
      this.clear();
    };
    map.dragging.disable();
    addEventListener("pointermove", drag, { signal: held.signal });
    addEventListener("pointerup", drop, { signal: held.signal });
    addEventListener("pointercancel", drop, { signal: held.signal });
  }

  /** @param {Point[]} points */
  draw(points) {
    const look = { renderer: this.renderer, interactive: false, className: "sketch" };
    const line = points.map(toLatLng);
    this.sketch.clearLayers();
    if (!line.length) return;
    const dots = line.map((point) => L.circleMarker(point, { ...look, radius: 4, fillOpacity: 1 }));
    for (const layer of [L.polyline(line, look), ...dots]) this.sketch.addLayer(layer);
  }
}
