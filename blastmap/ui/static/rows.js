// Lays controls out in a row or a table. A control keeps its element, and so its focus and text.

/** @import { ControlData } from "./control.js" */
/** @import { Outbox } from "./outbox.js" */
import { element } from "../../render/map/static/dom.js";
import { Button, Entry, Menu } from "./buttons.js";
import { Choice, Segments, Slider, Switch } from "./choices.js";
import { Control } from "./control.js";
import { Field } from "./field.js";
import { PictureButton, Swatches } from "./looks.js";

/**
 * @typedef {{part: "row", controls: ControlData[], style: string, done: number}} RowData
 * @typedef {{part: "table", headings: string[], rows: (ControlData | null)[][],
 *   controls: ControlData[], done: number}} TableData
 */

const MOST_CONTROLS_KEPT = 2000;

class Note extends Control {
  show() {
    this.root.textContent = this.data.label;
  }
}

const KINDS = {
  text: Field,
  choice: Choice,
  segments: Segments,
  menu: Menu,
  switch: Switch,
  slider: Slider,
  button: Button,
  entry: Entry,
  note: Note,
  swatches: Swatches,
  picture: PictureButton,
};

export class Rows {
  /** @type {Map<string, Control>} */
  controls = new Map();
  /** @type {WeakMap<Element, string>} What each parent was last laid out for. */
  layouts = new WeakMap();

  /** @param {Outbox} outbox */
  constructor(outbox) {
    this.outbox = outbox;
    for (const type of ["pointerdown", "focusin"]) {
      addEventListener(type, ({ target }) => this.turnTo(target), true);
    }
  }

  /**
   * What has been typed elsewhere is sent, unless it is waiting for this very control.
   * @param {EventTarget | null} target
   */
  turnTo(target) {
    const control = target instanceof Element ? target.closest(".control") : null;
    const key = control instanceof HTMLElement ? control.dataset.key : null;
    this.outbox.commitTyping((field) => field.companion === key || (field instanceof Field && field.root === control));
  }

  /**
   * @param {HTMLElement} parent
   * @param {RowData} data
   */
  drawRow(parent, { controls, style, done }) {
    const roots = controls.map((data) => this.rootOf(data, done));
    this.lay(parent, roots, "", () => element("div", { class: `row ${style}` }, roots));
    // Below several fields, a fault says which it is about.
    const isShared = controls.filter(({ kind }) => kind === "text").length > 1;
    showFaults(parent, isShared ? controls.map((data) => ({ ...data, fault: named(data) })) : controls);
  }

  /**
   * @param {HTMLElement} parent
   * @param {TableData} data
   */
  drawTable(parent, { headings, rows, controls, done }) {
    const cells = rows.map((row) => row.map((data) => (data ? this.rootOf(data, done) : undefined)));
    const foot = controls.map((data) => this.rootOf(data, done));
    const isOpening = !parent.hasChildNodes();
    const roots = [...cells.flat().flatMap((root) => root ?? []), ...foot];
    this.lay(parent, roots, headings.join(), () => {
      const head = element("tr", {}, headings.map((title) => element(title ? "th" : "td", {}, title)));
      const body = cells.map((row) => element("tr", {}, row.map((root) => element("td", {}, root))));
      const table = element("table", { "aria-label": "Tokens" }, element("thead", {}, head), element("tbody", {}, body));
      return element("div", { class: "sheet" }, element("div", { class: "cells" }, table), element("div", { class: "row" }, foot));
    });
    if (isOpening) [...parent.querySelectorAll("input")].at(-1)?.focus();
    parent.onkeydown = ({ key, target, defaultPrevented }) => {
      if (key === "Escape" && !defaultPrevented && !(target instanceof HTMLOptionElement)) foot.at(-1)?.querySelector("button")?.click();
    };
    showFaults(parent, rows.flat().flatMap((data) => (data ? { ...data, fault: named(data) } : [])));
  }

  /**
   * @param {ControlData} data
   * @param {number} done
   */
  rootOf(data, done) {
    const name = `${data.kind} ${data.key}`;
    const control = this.controls.get(name) ?? new KINDS[data.kind](this.outbox, data);
    this.controls.set(name, control);
    control.update(data, done);
    return control.root;
  }

  /**
   * Build a parent's content anew only when it has other controls.
   * @param {HTMLElement} parent
   * @param {HTMLElement[]} roots
   * @param {string} headings
   * @param {() => HTMLElement} build
   */
  lay(parent, roots, headings, build) {
    const layout = JSON.stringify([headings, roots.map((root) => root.dataset.key)]);
    if (this.layouts.get(parent) === layout && roots.every((root) => parent.contains(root))) return;
    this.layouts.set(parent, layout);
    const focused = document.activeElement;
    const { scrollTop = 0, scrollLeft = 0 } = parent.querySelector(".cells") ?? {};
    parent.replaceChildren(build(), element("div", { class: "faults" }));
    parent.querySelector(".cells")?.scrollTo(scrollLeft, scrollTop);
    if (focused instanceof HTMLElement && parent.contains(focused)) focused.focus();
    if (this.controls.size < MOST_CONTROLS_KEPT) return;
    for (const [name, { root }] of this.controls) if (!root.isConnected) this.controls.delete(name);
  }
}

/**
 * @param {HTMLElement} parent
 * @param {ControlData[]} controls
 */
function showFaults(parent, controls) {
  const faults = controls.flatMap(({ fault }) => fault ?? []);
  const shown = parent.querySelector(".faults");
  if (!shown || shown.textContent === faults.join("")) return;
  shown.replaceChildren(...faults.map((fault) => element("p", { class: "fault", role: "alert" }, fault)));
}

/**
 * For a fault that is not beside its field.
 * @param {ControlData} cell
 */
function named({ label, fault, typed }) {
  return fault && typed !== undefined ? `${label}: ${fault}` : fault;
}
