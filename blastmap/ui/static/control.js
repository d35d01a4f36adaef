// What all controls share: a label, help, and sending an action.

/** @import { Action, Outbox } from "./outbox.js" */
import { element } from "../../render/map/static/dom.js";

/**
 * As `ui/controls.py` describes it.
 * @typedef {object} ControlData
 * @property {"text" | "choice" | "segments" | "menu" | "switch" | "slider" | "button" | "entry" | "note" | "swatches" | "picture"} kind
 * @property {string} key
 * @property {string} label
 * @property {Action} action
 * @property {unknown} [value]
 * @property {[unknown, string][]} [options]
 * @property {[number, number]} [span]
 * @property {string} [about]
 * @property {[string, string, string[]][]} [lines]
 * @property {string | null} [colour]
 * @property {string | null} [picture] Its address, from blastmap's root.
 * @property {string} [help]
 * @property {string} [placeholder]
 * @property {string} [icon]
 * @property {string} [style]
 * @property {boolean} [disabled]
 * @property {boolean} [repeats]
 * @property {boolean} [wakes]
 * @property {boolean} [empties]
 * @property {string} [companion]
 * @property {string} [answers]
 * @property {Action} [paste] For several cells pasted into this one.
 * @property {Action} [shifted] For a click with Shift held.
 * @property {string} [typed] Text that was refused.
 * @property {string} [fault]
 */

let count = 0;

export class Control {
  id = `control-${++count}`;
  root = element("div");
  label = element("label", { for: this.id, id: `${this.id}-label` });
  tip = element("div", { class: "tip", popover: "manual", role: "tooltip", id: `${this.id}-tip` });
  help = element("span", { class: "help", "aria-hidden": "true", tabindex: "-1" });
  heading = element("div", { class: "heading" }, this.label, this.help, this.tip);
  /** The number of its last action. What was drawn before that was answered is out of date. */
  sent = 0;
  drawn = 0;

  /**
   * @param {Outbox} outbox
   * @param {ControlData} data
   */
  constructor(outbox, data) {
    this.outbox = outbox;
    this.data = data;
    this.help.onpointerenter = this.help.onfocus = () => popUp(this.tip, this.help);
    this.help.onpointerleave = this.help.onblur = () => this.tip.hidePopover();
    this.root.addEventListener("paste", (event) => this.paste(event));
  }

  /** @returns {HTMLElement} */
  get input() {
    return this.root;
  }

  /**
   * @param {ControlData} data
   * @param {number} done
   */
  update(data, done) {
    this.data = data;
    this.drawn = done;
    this.root.className = `control ${data.kind} ${data.style ?? ""}`;
    this.root.dataset.key = data.key;
    if (this.label.textContent !== data.label) this.label.textContent = data.label;
    this.tip.textContent = data.help ?? "";
    this.help.hidden = !data.help;
    if (data.help) this.input.setAttribute("aria-describedby", this.tip.id);
    this.input.ariaInvalid = data.typed === undefined ? null : "true";
    if (done >= this.sent) this.show();
  }

  /** Show the value in `data`. */
  show() {}

  /** Forget what has been typed and not sent. */
  discard() {}

  /** @param {{value?: unknown}} chosen */
  send(chosen = {}) {
    const { action, key, answers } = this.data;
    this.sent = this.outbox.send({ action: { ...action, ...chosen }, control: answers ?? key });
  }

  /** @param {ClipboardEvent} event */
  paste(event) {
    const { paste, key, kind } = this.data;
    const value = event.clipboardData?.getData("text/plain") ?? "";
    if (!paste || (kind === "text" && !/[\t\n]/.test(value.replace(/\r?\n$/, "")))) return;
    event.preventDefault();
    this.discard();
    this.outbox.send({ action: { ...paste, value }, control: key });
  }
}

/**
 * Open a popover under an element, or over it if there is more room there.
 * @param {HTMLElement} popover
 * @param {HTMLElement} anchor
 */
export function popUp(popover, anchor) {
  popover.showPopover();
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = popover;
  const fits = bottom + offsetHeight + 8 < innerHeight;
  popover.style.left = `${Math.max(8, Math.min(left, innerWidth - offsetWidth - 8))}px`;
  popover.style.top = `${fits ? bottom + 4 : Math.max(8, top - offsetHeight - 4)}px`;
}
