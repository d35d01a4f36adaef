// Where the keyboard points, or a finger has tapped. The arrows move it, and Enter clicks there.

/** @import { View } from "./view.js" */
import { element } from "./dom.js";

const ARROWS = /** @type {Record<string, L.PointTuple>} */ ({ ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] });
const [STEP_PIXELS, STRIDE_PIXELS] = [10, 60];
const MARGIN_PIXELS = 50;

export class Crosshair {
  /** @type {L.LatLng | null} */
  at = null;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    const icon = L.divIcon({ className: "crosshair", iconSize: [31, 31], html: element("i") });
    this.marker = L.marker([0, 0], { icon, interactive: false, keyboard: false, zIndexOffset: 9000 });
    const container = view.map.getContainer();
    // Not on focus, which Leaflet also gives the map on a press.
    container.addEventListener("keyup", ({ key, target }) => key === "Tab" && target === container && this.step([0, 0]));
    container.addEventListener("pointerdown", () => container.classList.remove("keyed"));
    container.addEventListener("blur", () => view.probe.spot?.by === "key" && view.probe.hide());
    container.addEventListener("keydown", (event) => event.target === container && this.press(event));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { view } = this;
    const arrow = ARROWS[event.key];
    if (arrow && !event.altKey && !event.ctrlKey && !event.metaKey) {
      // Leaflet would pan.
      event.stopPropagation();
      event.preventDefault();
      this.step(L.point(arrow).multiplyBy(event.shiftKey ? STRIDE_PIXELS : STEP_PIXELS));
    } else if (event.key === "Enter" && !event.repeat) {
      const at = this.at ?? this.start();
      if (!view.projection.holds(at)) return;
      view.click(at);
      view.pointTo(at, "key");
    }
  }

  /** The middle of what the legend leaves free. */
  start() {
    return this.view.map.containerPointToLatLng(this.view.app.framing.room().divideBy(2));
  }

  /** The map follows when it nears an edge. @param {L.PointExpression} by */
  step(by) {
    const { map, app, projection } = this.view;
    if (!app.isReady) return;
    map.getContainer().classList.add("keyed");
    const at = map.unproject(map.project(this.at ?? this.start()).add(by));
    if (!projection.holds(at)) return;
    const covered = map.getSize().subtract(app.framing.room());
    const margin = L.point(MARGIN_PIXELS, MARGIN_PIXELS);
    map.panInside(at, { paddingTopLeft: margin, paddingBottomRight: margin.add(covered), animate: false });
    this.view.pointTo(at, "key");
  }

  /** @param {L.LatLng | null} at */
  show(at) {
    this.at = at;
    if (at) this.marker.setLatLng(at).addTo(this.view.map);
    else this.marker.remove();
  }
}
