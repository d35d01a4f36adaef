// The read-out under the pointer: how far it is from ground zero, and all that applies there.

/** @import { Blast, Zone } from "./scene.js" */
/** @import { View } from "./view.js" */
import { element } from "./dom.js";
import { toPoint } from "./points.js";
import { coverAt, zonesAt } from "./scene.js";
import { colourOf } from "./theme.js";

const MOST_BLASTS_PROBED = 4;

export class Probe {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.card = element("div", { class: "probe", role: "status", hidden: true });
    view.map.getContainer().append(this.card);
    L.DomEvent.disableClickPropagation(this.card);
  }

  hide() {
    this.card.hidden = true;
  }

  /**
   * A finger cannot hover, so after a tap the card offers what a click would have done.
   * @param {L.LatLng} latlng
   */
  show(latlng, { tapped = false } = {}) {
    const { app, map, world } = this.view;
    const readings = this.view
      .blasts()
      .map((blast) => ({ blast, metres: world.metresBetween(blast.at, toPoint(latlng)) }))
      .map(({ blast, metres }) => {
        const isInReach = blast.weapon.zones.some((zone) => metres <= zone.metres);
        const cover = isInReach ? coverAt(blast, toPoint(latlng)) : { words: "", zones: [] };
        return { blast, metres, behind: cover.words, zones: zonesAt(cover, metres) };
      })
      .filter(({ blast, zones }) => zones.length || blast.number === app.scene.selected)
      .sort((a, b) => a.metres - b.metres);
    const more = readings.length - MOST_BLASTS_PROBED;
    const move = () => app.act(this.view, latlng);
    this.card.replaceChildren(
      element(
        "div",
        {},
        readings.slice(0, MOST_BLASTS_PROBED).map((reading) => this.describe(reading, readings.length)),
        more > 0 && element("p", {}, `… and ${more} more`),
        tapped && app.isLive && element("button", { onclick: move }, "Move the strike here"),
      ),
    );
    this.card.classList.toggle("tapped", tapped);
    this.card.hidden = false;
    const [spot, size] = [map.latLngToContainerPoint(latlng), map.getSize()];
    const room = app.framing.room().x;
    /** @param {number} at @param {number} extent @param {number} limit */
    const beside = (at, extent, limit) =>
      Math.max(4, Math.min(at + 16 + extent < limit ? at + 16 : at - 16 - extent, limit - extent - 4));
    this.card.style.left = `${beside(spot.x, this.card.offsetWidth, room)}px`;
    this.card.style.top = `${beside(spot.y, this.card.offsetHeight, size.y)}px`;
  }

  /** @param {{blast: Blast, metres: number, behind: string, zones: Zone[]}} reading @param {number} among */
  describe({ blast, metres, behind, zones }, among) {
    const { app, world } = this.view;
    const from = app.strikes.length > 1 ? blast.name : "ground zero";
    const which = app.strikes[blast.number].length > 1 ? `: ${blast.heading}` : "";
    return element(
      "section",
      {},
      element("h3", {}, `${world.show(metres)} from ${from}${behind && `, ${behind}`}${which}`),
      zones.map((zone) =>
        element("p", {}, swatch(zone.look), element("b", {}, zone.label), among < 3 && ` ${zone.gist}`),
      ),
      !zones.length && element("p", {}, "Outside every ring."),
    );
  }
}

/** @param {string} look */
function swatch(look) {
  return element("i", { class: "swatch", style: `color: ${colourOf(look)}` });
}
