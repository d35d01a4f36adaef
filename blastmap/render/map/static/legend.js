// The legend: the selected strike's rings by family, and the map's own switches.

/** @import { App } from "./app.js" */
/** @import { Blast, Family, Row, Zone } from "./scene.js" */
import { element } from "./dom.js";
import { SETTINGS } from "./settings.js";
import { colourOf, isDark } from "./theme.js";

const NARROW = 720;
// Its width in map.css, and a margin. To ask the browser would make it lay the page out once more.
const COVERED_PIXELS = 322;
const FAMILY_HELP = {
  crater: "The hole that a groundburst digs.",
  blast: "The shock wave, and what it throws.",
  firestorm: "The heat and light of the flash.",
  radiation: "The dose, counted in rads.",
};
const FAMILIES = /** @type {Family[]} */ (Object.keys(FAMILY_HELP));

export class Legend {
  content = "";
  /** @type {[cell: HTMLElement, side: number, label: string, ofTheDisc: string][]} Walls change these as the pin moves. */
  areas = [];
  /** @type {boolean | null} */
  split = null;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.heading = element("summary");
    this.body = element("div", { class: "body" });
    this.box = element("details", { class: "legend", "aria-label": "Legend" }, this.heading, this.body);
    this.box.addEventListener("toggle", () => {
      for (const { probe } of app.views) if (probe.isTapped) probe.hide();
      const before = app.views[0].map.getSize();
      for (const view of app.views) view.map.invalidateSize({ animate: false });
      if (app.isReady && !app.views[0].map.getSize().equals(before)) app.framing.fit(app.scene.frame);
      for (const view of app.views) view.labels.place();
    });
    document.body.append(this.box);
  }

  // How much of the map it hides. On a narrow screen, or beside two maps, it has room of its own below.
  coveredWidth() {
    return this.box.open && innerWidth >= NARROW && !this.split ? COVERED_PIXELS : 0;
  }

  show() {
    const { scene, strikes, selected: own, world, streets } = this.app;
    const [{ name, place, subheading }] = own;
    this.box.hidden = Boolean(scene.strikeless);
    if (this.split !== scene.split) this.box.open = !scene.split && innerWidth >= NARROW;
    this.split = scene.split;
    this.heading.replaceChildren(
      element("h1", {}, own.map((blast) => blast.heading).join(" vs ")),
      element("p", {}, [(strikes.length > 1 || !this.app.isLive) && name, place, subheading].filter(Boolean).join(" · ")),
    );

    // The list is left alone while the pin moves, so that it keeps its scroll and its focus.
    const sides = own.map((blast) => [blast.heading, blast.weapon]);
    const content = JSON.stringify([sides, scene.hidden, scene.units, scene.unitsAreFixed, scene.split, world.earth, streets, isDark()]);
    if (content !== this.content) this.list(own);
    this.content = content;
    for (const [cell, side, label, usual] of this.areas) cell.textContent = own[side].areas?.[label] ?? usual;
  }

  /** @param {Blast[]} own */
  list(own) {
    this.areas = [];
    const focused = document.activeElement?.getAttribute("name");
    const notes = own.flatMap((blast) =>
      blast.weapon.notes.map((note) => (own.length > 1 ? `${blast.heading}. ${note}` : note)),
    );
    this.body.replaceChildren(
      ...FAMILIES.flatMap((family) => this.family(family, own) ?? []),
      ...notes.map((note) => element("p", { class: "note" }, note)),
      this.glossary(Object.entries(Object.assign({}, ...own.map((blast) => blast.weapon.glossary)))),
      this.switches(),
    );
    for (const input of this.body.querySelectorAll("input")) if (input.name === focused) input.focus();
  }

  /** @param {Family} family @param {Blast[]} own */
  family(family, own) {
    const { app } = this;
    const rows = own.flatMap((blast) => {
      const zones = blast.weapon.zones.filter((zone) => zone.family === family);
      const drawn = zones.flatMap((zone) => (zone.row ? { ...zone, row: zone.row } : []));
      if (!drawn.length) return [];
      return [
        own.length > 1 && element("h3", { class: app.scene.split ? "" : blast.rival ? "dashed" : "solid" }, blast.heading),
        ...drawn.map((zone) => this.row(zone, +blast.rival)),
      ];
    });
    if (!rows.length) return null;
    const checked = !app.scene.hidden.includes(family);
    return element(
      "section",
      { style: `--family: ${colourOf(family)}` },
      element(
        "label",
        { title: FAMILY_HELP[family] },
        checkbox(family, checked, (on) => app.showFamily(family, on)),
        element("h2", {}, family),
      ),
      checked ? rows : [],
    );
  }

  /** @param {Zone & {row: Row}} zone @param {number} side */
  row({ label, gist, row, look, family }, side) {
    const area = element("span", { class: "area" });
    this.areas.push([area, side, label, row.area]);
    const unfold = () => (button.ariaExpanded = String(button.ariaExpanded === "false"));
    /** @type {HTMLElement} */
    const button = element(
      "button",
      { class: "row", "aria-expanded": "false", title: "Click for the rest, and its area", onclick: unfold },
      element("b", { style: look === family ? "" : `color: ${colourOf(look)}` }, label),
      element("span", { class: "radius" }, row.radius),
      element("p", { class: "gist" }, gist),
      element("p", { class: "summary" }, row.summary, " It covers ", area, ".", row.note && element("i", {}, ` ${row.note}`)),
    );
    return button;
  }

  /** @param {[string, string][]} terms */
  glossary(terms) {
    const families = Object.entries(FAMILY_HELP);
    const entries = [...families, ...terms].map(([term, meaning]) =>
      element("p", {}, element("b", {}, term), ` ${meaning}`),
    );
    return element("details", { class: "glossary" }, element("summary", {}, "What do these words mean?"), entries);
  }

  switches() {
    const { app } = this;
    if (!app.isLive) return element("footer", {}, "Made with blastmap, an unofficial game aid.");
    const units = checkbox("units", app.scene.units === "imperial", (on) =>
      app.send({ type: "set-showing", name: "units", value: on ? "imperial" : "metric" }),
    );
    const streets = checkbox("streets", app.streets, (on) => app.showStreets(on));
    return element(
      "footer",
      {},
      !app.scene.unitsAreFixed && element("label", {}, units, "Yards and miles"),
      app.world.earth && !!SETTINGS.tiles && element("label", {}, streets, "Street tiles (online)"),
    );
  }
}

/** @param {string} name @param {boolean} checked @param {(on: boolean) => void} change */
function checkbox(name, checked, change) {
  const input = element("input", { type: "checkbox", name, checked });
  input.addEventListener("change", () => change(input.checked));
  return input;
}
