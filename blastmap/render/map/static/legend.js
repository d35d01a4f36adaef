// The legend: the selected strike's rings by family, and the map's own switches.

const NARROW = 720;
const FAMILY_HELP = {
  crater: "The hole that a groundburst digs.",
  blast: "The shock wave, and what it throws.",
  firestorm: "The heat and light of the flash.",
  radiation: "The dose, counted in rads.",
};

class Legend {
  constructor(app) {
    this.app = app;
    this.heading = element("summary");
    this.body = element("div", { class: "body" });
    this.box = element("details", { class: "legend", "aria-label": "Legend" }, this.heading, this.body);
    this.box.addEventListener("toggle", () => app.views.forEach((view) => view.labels.place()));
    document.body.append(this.box);
  }

  // How much of the map it hides. On a narrow screen it has room of its own, under the map.
  coveredWidth() {
    return this.box.open && innerWidth >= NARROW ? this.box.offsetWidth + 12 : 0;
  }

  show() {
    const { scene, strikes, world, streets } = this.app;
    const own = strikes[scene.selected];
    const [{ name, place, weapon }] = own;
    if (this.split !== scene.split) this.box.open = !scene.split && innerWidth >= NARROW;
    this.split = scene.split;
    const where = [strikes.length > 1 && name, place, own.length > 1 && own[1].weapon.book !== weapon.book ? weapon.title : weapon.book].filter(Boolean).join(" · ");
    this.heading.replaceChildren(element("h1", {}, own.map((b) => headingOf(b, this.app)).join(" vs ")), element("p", {}, where));

    // The list is left alone while the pin moves, so that it keeps its scroll and its focus.
    const content = JSON.stringify([own.map((b) => b.weapon), scene.hidden, scene.units, world.earth, streets, isDark()]);
    if (content === this.content) return;
    this.content = content;
    const focused = document.activeElement?.name;
    const notes = own.flatMap((blast) =>
      blast.weapon.notes.map((note) => (own.length > 1 ? `${headingOf(blast, this.app)}. ${note}` : note)),
    );
    this.body.replaceChildren(
      ...Object.keys(SETTINGS.looks).flatMap((family) => this.family(family, own) ?? []),
      ...notes.map((note) => element("p", { class: "note" }, note)),
      this.glossary(Object.entries(Object.assign({}, ...own.map((blast) => blast.weapon.glossary)))),
      this.switches(),
    );
    if (focused) this.body.querySelector(`[name="${focused}"]`)?.focus();
  }

  family(family, own) {
    const { app } = this;
    const groups = own
      .map((blast) => [blast, blast.weapon.zones.filter((zone) => zone.row && zone.family === family)])
      .filter(([, zones]) => zones.length);
    if (!groups.length) return null;
    const checked = !app.scene.hidden.includes(family);
    const onchange = (event) => app.showFamily(family, event.target.checked);
    const rows = groups.flatMap(([blast, zones]) => {
      const line = blast.rival ? "dashed" : "solid";
      return [
        own.length > 1 && element("h3", { class: line }, headingOf(blast, app)),
        // A note that several rings in a row share is said once, after the last.
        ...zones.map((zone, index) => this.row(zone, zone.row.note !== zones[index + 1]?.row.note)),
      ];
    });
    return element(
      "section",
      { style: `--family: ${familyColour(family)}` },
      element(
        "label",
        { title: FAMILY_HELP[family] },
        element("input", { type: "checkbox", name: family, checked, onchange }),
        element("h2", {}, family),
      ),
      checked ? rows : [],
    );
  }

  row({ label, row }, withNote) {
    const unfold = ({ currentTarget }) => (currentTarget.ariaExpanded = currentTarget.ariaExpanded === "false");
    return element(
      "button",
      { class: "row", "aria-expanded": "false", title: "Show the whole summary", onclick: unfold },
      element("b", {}, label),
      element("span", { class: "radius" }, row.radius),
      element("span", { class: "area" }, row.area),
      element("p", { class: "summary" }, row.summary),
      withNote && row.note && element("p", { class: "note" }, row.note),
    );
  }

  glossary(terms) {
    const families = Object.entries(FAMILY_HELP);
    const entries = [...families, ...terms].map(([term, meaning]) =>
      element("p", {}, element("b", {}, term), ` ${meaning}`),
    );
    return element("details", { class: "glossary" }, element("summary", {}, "What do these words mean?"), entries);
  }

  switches() {
    const { app } = this;
    const toggle = (name, text, checked, change) =>
      element("label", {}, element("input", { type: "checkbox", name, checked, onchange: (e) => change(e.target.checked) }), text);
    const setUnits = (on) => app.send({ type: "units", units: on ? "imperial" : "metric" });
    if (!app.isLive) return element("footer", {}, "Made with blastmap, an unofficial game aid.");
    return element(
      "footer",
      {},
      toggle("units", "Yards and miles", app.scene.units === "imperial", setUnits),
      app.world.earth && toggle("streets", "Street tiles (online)", app.streets, (on) => app.showStreets(on)),
    );
  }
}
