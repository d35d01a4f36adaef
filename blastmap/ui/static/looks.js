// Controls for a token's colour and picture.

/** @import { ControlData } from "./control.js" */
/** @import { Outbox } from "./outbox.js" */
import { element } from "../../render/map/static/dom.js";
import { Button } from "./buttons.js";
import { Control } from "./control.js";

// The server makes the portrait. This only keeps a photo from holding up the socket.
const SHORTER_SIDE = 288;
const LONGEST_SIDE = 4096;

/** A few ready colours, and the browser's own picker for any other. */
export class Swatches extends Control {
  picker = element("input", { id: this.id, type: "color", title: "Another colour" });
  swatches = (this.data.options ?? []).map(([value, title]) => {
    const swatch = element("button", { type: "button", title, "aria-label": title, onclick: () => this.send({ value }) });
    swatch.style.background = String(value || this.data.placeholder);
    return swatch;
  });

  /**
   * @param {Outbox} outbox
   * @param {ControlData} data
   */
  constructor(outbox, data) {
    super(outbox, data);
    this.root.append(this.heading, element("div", {}, this.swatches, this.picker));
    this.picker.onchange = () => this.send({ value: this.picker.value });
  }

  show() {
    const { value, placeholder, options = [] } = this.data;
    this.picker.value = String(value || placeholder);
    this.picker.classList.toggle("own", options.every(([ready]) => ready !== value));
    for (const [place, swatch] of this.swatches.entries()) swatch.ariaPressed = String(options[place][0] === value);
  }
}

/** It asks for an image file, and also takes one that is dropped or pasted on it. */
export class PictureButton extends Button {
  chooser = element("input", { type: "file", accept: "image/*" });

  /**
   * @param {Outbox} outbox
   * @param {ControlData} data
   */
  constructor(outbox, data) {
    super(outbox, data);
    this.chooser.onchange = () => this.take(this.chooser.files?.[0]);
    this.root.ondragover = (event) => event.preventDefault();
    this.root.ondrop = (event) => {
      event.preventDefault();
      void this.take(event.dataTransfer?.files[0]);
    };
  }

  press() {
    this.chooser.value = "";
    this.chooser.click();
  }

  /** @param {ClipboardEvent} event */
  paste(event) {
    void this.take(event.clipboardData?.files[0]);
  }

  /** What is no image goes as nothing, and the server says what is wrong. @param {File} [file] */
  async take(file) {
    if (file) this.send({ value: await reduced(file).catch(() => "") });
  }
}

/**
 * @param {File} file
 * @returns {Promise<string>} A PNG, in base64.
 */
async function reduced(file) {
  const image = element("img", { src: URL.createObjectURL(file) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const { width, height } = image;
  const scale = Math.min(1, SHORTER_SIDE / Math.min(width, height), LONGEST_SIDE / Math.max(width, height));
  const canvas = Object.assign(element("canvas"), { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  const context = canvas.getContext("2d");
  if (context) Object.assign(context, { imageSmoothingQuality: "high" }).drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL().split(",")[1];
}
