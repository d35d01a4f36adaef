// What a click on the map does, and the zoom buttons.

/** @import { App } from "./app.js" */
/** @import { Tool } from "./scene.js" */
import { element } from "./dom.js";

const TOOLS = {
  move: ["Move pin", ""],
  look: ["Look", ""],
  token: ["+ Token", "Click to add a token, of the kind chosen under Party."],
  strike: ["+ Strike", "Click to add a copy of this strike."],
  ruler: ["Ruler", "Click both ends."],
};

export class Toolbar {
  /** @param {App} app */
  constructor(app) {
    /** @type {Tool[]} */
    const names = app.isLive ? ["move", "token", "strike", "ruler"] : ["look", "ruler"];
    /** @param {string} text @param {string} label @param {() => unknown} onclick */
    const button = (text, label, onclick) => element("button", { "aria-label": label, title: label, onclick }, text);
    const map = () => app.views[0].map;
    this.buttons = names.map((name) =>
      element("button", { "data-tool": name, onclick: () => app.useTool(name) }, TOOLS[name][0]),
    );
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
      this.hint,
    );
    document.addEventListener("keydown", (event) => event.key === "Escape" && app.useTool(names[0]));
  }

  /** @param {Tool} tool */
  show(tool, hint = TOOLS[tool][1]) {
    for (const button of this.buttons) button.ariaPressed = String(button.dataset.tool === tool);
    this.hint.textContent = hint;
  }
}
