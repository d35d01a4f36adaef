// A text field. Its text is sent on Enter, or as soon as the GM turns to anything else.

/** @import { ControlData } from "./control.js" */
/** @import { Outbox } from "./outbox.js" */
import { element } from "../../render/map/static/dom.js";
import { Control } from "./control.js";

export class Field extends Control {
  box = element("input", { id: this.id, type: "text", autocomplete: "off", spellcheck: "false" });
  /** What it was drawn with, or last sent. */
  text = "";
  /** @type {{data: ControlData, drawn: number} | null} As it was when the typing began. */
  begun = null;

  /**
   * @param {Outbox} outbox
   * @param {ControlData} data
   */
  constructor(outbox, data) {
    super(outbox, data);
    this.root.append(this.heading, this.box);
    this.box.oninput = () => {
      this.begun ??= { data: this.data, drawn: this.drawn };
      outbox.typing.add(this);
      outbox.announce();
    };
    this.box.onkeydown = (event) => {
      if (event.key === "Enter" && !event.isComposing) this.commit();
      if (event.key !== "Escape" || !this.begun) return;
      event.preventDefault();
      this.discard();
    };
  }

  get input() {
    return this.box;
  }

  get companion() {
    return this.data.companion;
  }

  show() {
    this.box.placeholder = this.data.placeholder ?? "";
    this.text = this.data.typed ?? String(this.data.value);
    if (this.begun || this.box.value === this.text) return;
    const { selectionStart, selectionEnd, value } = this.box;
    this.box.value = this.text;
    if (document.activeElement === this.box && selectionStart === 0 && selectionEnd === value.length) {
      this.box.select();
    }
  }

  commit() {
    const value = this.box.value.trim();
    if (!this.begun || value === this.text) return this.discard();
    const { data, drawn } = this.begun;
    this.text = data.empties ? "" : value;
    this.discard();
    const action = { ...data.action, value };
    this.sent = this.outbox.add({ action, control: data.key, was: String(this.data.value), drawn });
  }

  discard() {
    this.begun = null;
    this.outbox.typing.delete(this);
    if (this.box.value !== this.text) this.box.value = this.text;
  }
}
