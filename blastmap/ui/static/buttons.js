// Controls that are pressed. A double click is one press.

/** @import { ControlData } from "./control.js" */
/** @import { Outbox } from "./outbox.js" */
import { element } from "../../render/map/static/dom.js";
import { Control, popUp } from "./control.js";

const DRAWN_MILLISECONDS = 150;
const ROOT = new URL("../../../", import.meta.url);

export class Button extends Control {
  icon = element("span", { class: "icon", "aria-hidden": "true" });
  words = element("span", { class: "words" });
  button = element("button", { type: "button" }, this.icon, this.words);
  /** @type {Element | null} The list that it was last chosen in, which is built anew if its order changes. */
  chosenIn = null;

  /**
   * @param {Outbox} outbox
   * @param {ControlData} data
   */
  constructor(outbox, data) {
    super(outbox, data);
    this.root.append(this.button);
    this.button.onclick = (click) => void ((click.detail < 2 || this.data.repeats) && this.press(click));
    if (data.wakes) outbox.listeners.add(() => this.show());
  }

  get input() {
    return this.button;
  }

  show() {
    const { label, icon, disabled, wakes } = this.data;
    const isAwake = wakes && (this.outbox.typing.size > 0 || this.drawn < this.outbox.count);
    if (this.words.textContent !== label) this.words.textContent = label;
    this.button.dataset.about = this.data.about ?? "";
    if (this.chosenIn || this.root.matches(".chosen")) setTimeout(() => this.keepInSight());
    this.icon.dataset.icon = icon ?? "";
    this.icon.hidden = !icon;
    this.button.disabled = Boolean(disabled) && !isAwake;
  }

  keepInSight() {
    const list = this.root.matches(".chosen") ? this.root.parentElement : null;
    if (list && list !== this.chosenIn) showInItsList(this.root);
    this.chosenIn = list;
  }

  /** @param {MouseEvent} click */
  press({ shiftKey }) {
    const { shifted, key } = this.data;
    if (shiftKey && shifted) this.outbox.send({ action: shifted, control: key });
    else this.send();
  }
}

export class Menu extends Button {
  list = element("div", { class: "entries", popover: "auto", role: "menu" });
  wasOpen = false;

  /**
   * @param {Outbox} outbox
   * @param {ControlData} data
   */
  constructor(outbox, data) {
    super(outbox, data);
    this.root.append(this.list);
    this.button.ariaHasPopup = "menu";
    // A press outside the list shuts it before the click comes.
    this.button.onpointerdown = () => void (this.wasOpen = this.list.matches(":popover-open"));
    this.list.onkeydown = (event) => {
      const { key, target } = event;
      if (!(target instanceof HTMLElement) || !["ArrowDown", "ArrowUp"].includes(key)) return;
      event.preventDefault();
      const next = key === "ArrowDown" ? target.nextElementSibling : target.previousElementSibling;
      if (next instanceof HTMLElement) next.focus();
    };
  }

  press() {
    if (this.wasOpen) return void (this.wasOpen = false);
    const entries = (this.data.options ?? []).map(([value, title]) => {
      const entry = element("button", { type: "button", role: "menuitem" }, title);
      entry.onclick = () => {
        this.list.hidePopover();
        this.send({ value });
      };
      return entry;
    });
    this.list.replaceChildren(...entries);
    popUp(this.list, this.button);
    entries[0]?.focus();
  }
}

/** A row of a list, which opens and shuts. */
export class Entry extends Button {
  shown = "";

  show() {
    const { label, about, lines = [], value, colour, picture } = this.data;
    if (value && this.button.ariaExpanded === "false" && !this.root.matches(".logged")) setTimeout(revealOpened, DRAWN_MILLISECONDS);
    this.button.ariaExpanded = String(value);
    const shown = JSON.stringify([label, about, lines, colour, picture]);
    if (shown === this.shown) return;
    this.shown = shown;
    const parts = lines.flatMap(([heading, headline, remarks]) => [
      heading && element("span", { class: "side" }, `${heading} `),
      element("span", { class: "headline" }, `${headline} `),
      remarks.length > 0 && element("span", { class: "remarks" }, remarks.flatMap((remark, place) => [place > 0 && " · ", element("span", {}, remark)])),
    ]);
    const who = element("span", { class: "who" }, face(this.data), element("b", {}, label), " ", element("span", {}, about), " ");
    this.button.replaceChildren(who, ...parts.flatMap((part) => part || []));
  }
}

/** A token's picture, or a dot of its colour. @param {ControlData} data */
function face({ colour, picture }) {
  if (!colour && !picture) return undefined;
  const node = picture ? element("img", { class: "face", alt: "", src: new URL(picture, ROOT).href }) : element("i", { class: "face" });
  node.style.setProperty("--colour", colour ?? "");
  return node;
}

// What opens may be below the screen. As much is shown as fits with its own row still in view.
function revealOpened() {
  const row = document.querySelector('.entry [aria-expanded="true"]');
  const opened = document.querySelector(".st-key-opened");
  if (!row || !opened || matchMedia("(max-width: 860px)").matches) return;
  const isTall = opened.getBoundingClientRect().bottom - row.getBoundingClientRect().top > innerHeight * 0.8;
  (isTall ? row : opened).scrollIntoView({ behavior: "smooth", block: isTall ? "start" : "nearest" });
}

/** Scrolls the list, and not the page. @param {HTMLElement} item */
function showInItsList(item) {
  const list = item.parentElement;
  if (!list) return;
  const lowest = item.offsetTop + item.offsetHeight - list.clientHeight;
  list.scrollTop = Math.max(lowest, Math.min(list.scrollTop, item.offsetTop));
}
