// The read-out: how far a spot is from ground zero, and all that applies there.

/** @import { Blast, Pointer, Zone } from "./scene.js" */
/** @import { View } from "./view.js" */
import { element } from "./dom.js";
import { toLatLng, toPoint } from "./points.js";
import { coverAt, zonesAt } from "./scene.js";
import { colourOf } from "./theme.js";

/** @typedef {{blast: Blast, metres: number, behind: string, zones: Zone[]}} Reading */

const MOST_BLASTS_PROBED = 4;
// Room for the tools above a tapped spot, and for a finger's width around it.
const [TOOLS_PIXELS, CLEAR_PIXELS] = [70, 24];

export class Probe {
  /** @type {{at: L.LatLng, by: Pointer} | null} */
  spot = null;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.card = element("div", { class: "probe", role: "status", hidden: true });
    view.map.getContainer().append(this.card);
    L.DomEvent.disableClickPropagation(this.card);
  }

  get isTapped() {
    return this.spot?.by === "finger";
  }

  hide() {
    this.spot = null;
    this.card.hidden = true;
    this.view.crosshair.show(null);
  }

  /** @param {L.LatLng} at @param {Pointer} [by] */
  show(at, by = "mouse") {
    this.spot = { at, by };
    this.view.crosshair.show(by === "mouse" ? null : at);
    this.refresh();
    if (by === "finger") this.keepInSight(at);
  }

  /** For a new scene, or a new view. */
  refresh() {
    const { app } = this.view;
    this.card.hidden = !this.spot || ["ruler", "walls"].includes(app.tool) || Boolean(app.scene.strikeless);
    if (!this.spot || this.card.hidden) return;
    const { at } = this.spot;
    const readings = this.read(at);
    const more = readings.length - MOST_BLASTS_PROBED;
    // A finger cannot hover, so after a tap the card offers what a click would have done.
    const mayMove = this.isTapped && app.isLive && !app.selected[0].spent;
    const move = () => {
      this.hide();
      app.act(this.view, at);
    };
    this.card.replaceChildren(
      element(
        "div",
        {},
        this.isTapped && element("button", { class: "close", "aria-label": "Close the read-out", onclick: () => this.hide() }, "✕"),
        readings.slice(0, MOST_BLASTS_PROBED).map((reading) => this.describe(reading, readings.length)),
        more > 0 && element("p", {}, `… and ${more} more`),
        mayMove && element("button", { class: "move", onclick: move }, "Move the strike here"),
      ),
    );
    this.card.classList.toggle("tapped", this.isTapped);
    Object.assign(this.card.style, this.isTapped ? { left: "", top: "" } : this.beside(at));
  }

  /** The selected strike's first, and then the nearest. @param {L.LatLng} latlng @returns {Reading[]} */
  read(latlng) {
    const { app, world } = this.view;
    const at = toPoint(latlng);
    /** @param {Reading} reading */
    const isOwn = ({ blast }) => blast.number === app.scene.selected;
    return this.view
      .blasts()
      .map((blast) => {
        const metres = world.metresBetween(blast.at, at);
        const isInReach = blast.weapon.zones.some((zone) => metres <= zone.metres);
        const cover = isInReach ? coverAt(blast, at) : { words: "", zones: [] };
        return { blast, metres, behind: cover.words, zones: this.view.visible(zonesAt(cover, metres)) };
      })
      .filter((reading) => reading.zones.length || isOwn(reading))
      .sort((a, b) => +isOwn(b) - +isOwn(a) || a.metres - b.metres);
  }

  /** @param {L.LatLng} at */
  beside(at) {
    const { app, map } = this.view;
    const { x, y } = map.latLngToContainerPoint(at);
    /** @param {number} from @param {number} extent @param {number} limit */
    const along = (from, extent, limit) =>
      `${Math.max(4, Math.min(from + 16 + extent < limit ? from + 16 : from - 16 - extent, limit - extent - 4))}px`;
    return { left: along(x, this.card.offsetWidth, app.framing.room().x), top: along(y, this.card.offsetHeight, map.getSize().y) };
  }

  /** The card lies along the foot of the map, which slides if the pin or the spot is under it. @param {L.LatLng} at */
  keepInSight(at) {
    const { app, map, world } = this.view;
    const pin = toLatLng(world.nearest(app.selected[0].at, at.lng));
    const [own, pins] = [at, pin].map((each) => map.latLngToContainerPoint(each).y);
    const lowest = Math.max(own, pins <= map.getSize().y ? pins : 0);
    const slide = Math.min(lowest + CLEAR_PIXELS - this.card.offsetTop, own - TOOLS_PIXELS);
    if (!this.card.hidden && slide > 0) map.panBy([0, slide]);
  }

  /** @param {Reading} reading @param {number} among */
  describe({ blast, metres, behind, zones }, among) {
    const { app, world } = this.view;
    const from = app.strikes.length > 1 ? blast.name : "ground zero";
    const which = app.strikes[blast.number].length > 1 ? `: ${blast.heading}` : "";
    return element(
      "section",
      {},
      element("h3", {}, `${world.show(metres)} from ${from}${behind && `, ${behind}`}${which}`),
      zones.map(({ look, label, gist }) =>
        element("p", {}, element("i", { class: "swatch", style: `color: ${colourOf(look)}` }), element("b", {}, label), among < 3 && ` ${gist}`),
      ),
      !zones.length && element("p", {}, "Outside every ring."),
    );
  }
}
