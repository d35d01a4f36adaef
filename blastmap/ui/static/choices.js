// Controls that send one of a few values.

/** @import { ControlData } from "./control.js" */
/** @import { Outbox } from "./outbox.js" */
import { element } from "../../render/map/static/dom.js";
import { Control } from "./control.js";

export class Choice extends Control {
  list = element("select", { id: this.id });
  listed = "";
  /** Arrow keys pass through other choices on the way to the one that is meant. */
  isStepping = false;

  /**
   * @param {Outbox} outbox
   * @param {ControlData} data
   */
  constructor(outbox, data) {
    super(outbox, data);
    this.root.append(this.heading, this.list);
    this.list.onkeydown = ({ key }) => void (this.isStepping = key !== "Enter");
    this.list.onpointerdown = () => void (this.isStepping = false);
    this.list.onkeyup = ({ key }) => void (key === "Enter" && outbox.commitTyping());
    this.list.onchange = () => {
      this.send({ value: JSON.parse(this.list.value) });
      if (!this.isStepping) outbox.commitTyping();
    };
  }

  get input() {
    return this.list;
  }

  show() {
    const options = this.data.options ?? [];
    const listed = JSON.stringify(options);
    if (listed !== this.listed) {
      this.list.replaceChildren(...options.map(([value, title]) => new Option(title, JSON.stringify(value))));
    }
    this.listed = listed;
    this.list.value = JSON.stringify(this.data.value);
  }
}

export class Segments extends Control {
  group = element("div", { role: "radiogroup", "aria-labelledby": this.label.id });
  listed = "";

  /**
   * @param {Outbox} outbox
   * @param {ControlData} data
   */
  constructor(outbox, data) {
    super(outbox, data);
    this.root.append(this.heading, this.group);
  }

  get input() {
    return this.group;
  }

  show() {
    const options = this.data.options ?? [];
    const listed = JSON.stringify(options);
    if (listed !== this.listed) this.group.replaceChildren(...options.map((each, place) => this.segment(each, place)));
    this.listed = listed;
    this.check(options.findIndex(([value]) => value === this.data.value));
  }

  /**
   * @param {[unknown, string]} option
   * @param {number} place
   */
  segment([value, title], place) {
    const button = element("button", { type: "button", role: "radio" }, title);
    button.onclick = ({ detail }) => {
      if (detail > 1) return;
      this.check(place);
      this.send({ value });
    };
    return button;
  }

  /** @param {number} chosen */
  check(chosen) {
    [...this.group.children].forEach((button, place) => (button.ariaChecked = String(place === chosen)));
  }
}

export class Switch extends Control {
  box = element("input", { id: this.id, type: "checkbox" });

  /**
   * @param {Outbox} outbox
   * @param {ControlData} data
   */
  constructor(outbox, data) {
    super(outbox, data);
    this.root.append(this.box, this.heading);
    this.root.onclick = (event) => void (event.detail > 1 && event.preventDefault());
    this.box.onchange = () => this.send({ value: this.box.checked });
  }

  get input() {
    return this.box;
  }

  show() {
    this.box.checked = Boolean(this.data.value);
  }
}

export class Slider extends Control {
  range = element("input", { id: this.id, type: "range" });
  reading = element("span", { class: "reading", "aria-hidden": "true" });
  isHeld = false;

  /**
   * @param {Outbox} outbox
   * @param {ControlData} data
   */
  constructor(outbox, data) {
    super(outbox, data);
    this.root.append(this.heading, element("div", {}, this.range, this.reading));
    this.range.oninput = () => {
      this.isHeld = true;
      this.reading.textContent = this.range.value;
    };
    this.range.onblur = this.range.onpointerup = () => void (this.isHeld = false);
    this.range.onchange = () => {
      this.isHeld = false;
      this.send({ value: this.range.valueAsNumber });
    };
  }

  get input() {
    return this.range;
  }

  show() {
    if (this.isHeld) return;
    [this.range.min, this.range.max] = (this.data.span ?? []).map(String);
    this.reading.textContent = this.range.value = String(this.data.value);
  }
}
