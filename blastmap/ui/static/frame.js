// Holds the map's page in a frame that is never reloaded.

/** @import { App } from "../../render/map/static/app.js" */
/** @import { Look, Scene } from "../../render/map/static/scene.js" */
/** @import { Outbox } from "./outbox.js" */
import { element } from "../../render/map/static/dom.js";
import { takeDrops } from "./dropping.js";

// A tab that is out of sight gets no frames.
const LONGEST_FRAME_MILLISECONDS = 100;
// On a touch screen the click comes a moment after the finger has lifted.
const CLICK_MILLISECONDS = 50;
const PATIENCE_MILLISECONDS = 200;

export class MapFrame {
  /** @type {App | null} */
  app = null;
  /** @type {Scene | null} */
  scene = null;
  wasDark = false;
  painting = 0;
  wait = 0;
  /** @type {Promise<unknown> | null} A new yield may refit the view, which must not happen under a press. */
  press = null;

  /**
   * @param {string} root
   * @param {Outbox} outbox
   * @param {(look: Look) => void} onLook
   */
  constructor(root, outbox, onLook) {
    this.frame = element("iframe", { src: `${root}map`, title: "Map" });
    this.frame.addEventListener("load", () => {
      const inside = /** @type {Window & {blastmap?: App}} */ (this.frame.contentWindow);
      this.app = inside.blastmap ?? null;
      if (!this.app) return;
      this.app.send = (action) => outbox.send({ action });
      this.app.onLook = onLook;
      takeDrops(inside, outbox);
      inside.addEventListener("pointerdown", () => {
        outbox.commitTyping();
        if (outbox.waiting.length) this.press = endOfPress(inside);
      }, true);
      if (this.scene) void this.show(this.scene, false).then(() => outbox.announce());
    });
  }

  get isPainting() {
    return this.painting > 0;
  }

  // Light text means a dark theme.
  get isDark() {
    const [red, green, blue] = getComputedStyle(this.frame).color.match(/[\d.]+/g)?.map(Number) ?? [];
    return red + green + blue > 384;
  }

  /** @param {HTMLElement} parent */
  attach(parent) {
    if (this.frame.parentElement !== parent) {
      this.app = null;
      parent.append(this.frame);
    }
    if (this.scene && this.isDark !== this.wasDark) void this.show(this.scene, true);
  }

  /**
   * Ends when the scene is on the screen.
   * @param {Scene} scene
   * @param {boolean} byHand Whether it answers the GM's own hand on the map, so that the view stays.
   */
  async show(scene, byHand) {
    this.scene = scene;
    this.wasDark = this.isDark;
    this.painting++;
    await this.press;
    // A scene whose parts are gone has been replaced, and the next one is on its way.
    await this.app?.show(scene, { dark: this.wasDark, byHand }).catch(console.warn);
    await new Promise((painted) => {
      requestAnimationFrame(() => setTimeout(painted));
      setTimeout(painted, LONGEST_FRAME_MILLISECONDS);
    });
    this.painting--;
  }

  /** Only after a while. A change of style at once would draw a frame, and hold up the answer. @param {boolean} isWaiting */
  showWaiting(isWaiting) {
    const show = () => this.frame.contentDocument?.body?.classList.toggle("waiting", isWaiting);
    if (isWaiting) return void (this.wait ||= setTimeout(show, PATIENCE_MILLISECONDS));
    clearTimeout(this.wait);
    this.wait = 0;
    show();
  }
}

/** @param {Window} inside */
function endOfPress(inside) {
  const listening = new AbortController();
  return new Promise((ended) => {
    const options = { capture: true, signal: listening.signal };
    for (const type of ["pointerup", "pointercancel"]) {
      for (const target of [inside, window]) target.addEventListener(type, () => setTimeout(ended, CLICK_MILLISECONDS), options);
    }
  }).finally(() => listening.abort());
}
