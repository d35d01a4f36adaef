// What a click on the map does, and the zoom buttons.

/** @import { App } from "./app.js" */
/** @import { Building, Tool } from "./scene.js" */
import { element } from "./dom.js";

const TOOLS = {
  move: ["Move pin", ""],
  look: ["Look", ""],
  token: ["+ Token", "Click to add a token, of the kind chosen under Party."],
  strike: ["+ Strike", "Click to add a copy of this strike."],
  ruler: ["Ruler", "Click both ends."],
  walls: ["Walls", ""],
};
const DRAWING = "Click each corner, and the last twice. Drag a wall to move it.";
const BUILDINGS = {
  wall: ["Wall", DRAWING],
  low: ["Low", "For furniture and low walls. Click each corner, and the last twice."],
  door: ["Door", "Click both ends. With Move pin, a click on a door opens or shuts it."],
  erase: ["Erase", "Click a wall to remove it."],
};

export class Toolbar {
  /** @param {App} app */
  constructor(app) {
    /** @type {Tool[]} */
    const names = app.isLive ? ["move", "token", "strike", "ruler", "walls"] : ["look", "ruler"];
    /** @param {string} text @param {string} label @param {() => unknown} onclick */
    const button = (text, label, onclick) => element("button", { "aria-label": label, title: label, onclick }, text);
    const map = () => app.views[0].map;
    this.buttons = names.map((name) =>
      element("button", { "data-tool": name, onclick: () => app.useTool(name) }, TOOLS[name][0]),
    );
    this.app = app;
    this.kinds = /** @type {Building[]} */ (Object.keys(BUILDINGS)).map((name) => {
      const onclick = () => {
        app.building = name;
        app.useTool("walls");
      };
      return element("button", { "data-building": name, onclick }, BUILDINGS[name][0]);
    });
    this.building = element("nav", { class: "tools building-tools", "aria-label": "What to build" }, this.kinds);
    this.offerWalls(false);
    this.hint = element("div", { class: "hint", role: "status" });
    document.body.append(
      element("nav", { class: "tools", "aria-label": "What a click does" }, this.buttons),
      element(
        "nav",
        { class: "zoom", "aria-label": "Zoom" },
        button("+", "Zoom in", () => map().zoomIn()),
        button("−", "Zoom out", () => map().zoomOut()),
        button("◎", "Fit the rings", () => app.isReady && app.framing.fitTheRings()),
      ),
      this.building,
      this.hint,
    );
    document.addEventListener("keydown", (event) => event.key === "Escape" && app.useTool(names[0]));
  }

  /** @param {boolean} isFlat */
  offerWalls(isFlat) {
    for (const button of this.buttons) button.hidden = button.dataset.tool === "walls" && !isFlat;
  }

  // The ruler also draws routes and places, but the GM did not ask for it by that name.
  pressNone() {
    for (const button of this.buttons) button.ariaPressed = "false";
  }

  /** @param {Tool} tool */
  show(tool, hint = tool === "walls" ? BUILDINGS[this.app.building][1] : TOOLS[tool][1]) {
    for (const button of this.buttons) button.ariaPressed = String(button.dataset.tool === tool);
    for (const button of this.kinds) button.ariaPressed = String(button.dataset.building === this.app.building);
    this.building.hidden = tool !== "walls";
    this.hint.textContent = hint;
  }
}
