// Keeps the map, the address and the panel in step with the server's answers.

/** @import { Answer } from "./channel.js" */
/** @import { MapData } from "./main.js" */
/** @import { Request } from "./outbox.js" */
import { element } from "../../render/map/static/dom.js";
import { Channel } from "./channel.js";
import { takeDrops } from "./dropping.js";
import { MapFrame } from "./frame.js";
import { Outbox } from "./outbox.js";

// A list that the browser opens can swallow the end of a press.
const LONGEST_PRESS_MILLISECONDS = 1000;
const PANEL_MILLISECONDS = 600;
const KEEP_FILE_MILLISECONDS = 60_000;
const STOPPED = "blastmap has stopped. Your work is kept. Start it again, and this page carries on.";

export class Host {
  outbox = new Outbox();
  banner = element("p", { class: "banner", role: "status", onclick: () => this.say("") });
  rerun = () => {};
  campaign = "";
  /** The revisions that the map and the panel show. */
  painted = 0;
  drawn = 0;
  asked = 0;
  press = 0;
  tokens = 0;

  /** @param {string} root */
  constructor(root) {
    this.root = root;
    this.channel = new Channel(root, this.outbox, this);
    this.frame = new MapFrame(root, this.outbox, (look) => this.channel.tell(look));
    this.outbox.listeners.add(() => this.showBusy());
    takeDrops(window, this.outbox);
    addEventListener("pointerdown", () => this.hold(), true);
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => this.hold(0), true);
    addEventListener("blur", () => this.outbox.commitTyping());
    addEventListener("beforeunload", () => {
      this.outbox.commitTyping();
      this.channel.flush(true);
    });
    addEventListener("popstate", () => {
      this.campaign = "";
      this.outbox.send({ action: { type: "visit", query: location.search.slice(1) } });
    });
  }

  /**
   * @param {HTMLElement} parent
   * @param {MapData} data
   * @param {() => void} rerun
   */
  draw(parent, { channel, revision }, rerun) {
    this.rerun = rerun;
    this.drawn = revision;
    this.frame.attach(parent);
    if (channel !== this.channel.key) {
      this.painted = this.asked = 0;
      this.channel.connect(channel);
    }
    this.showBusy();
  }

  /**
   * @param {Answer} answer
   * @param {Request[]} settled
   */
  async answered(answer, settled) {
    const byHand = settled.length > 0 && settled.every(({ control, action }) => !control && action.type !== "visit");
    const isOwn = settled.length > 0;
    if (this.banner.textContent === STOPPED) this.say("");
    if (answer.window) open(answer.window, "_blank", "popup,noreferrer,width=1280,height=720");
    for (const file of answer.files) void this.download(file);
    if (isOwn && !byHand && answer.scene.tokens.length === this.tokens + 1) revealLastToken();
    this.tokens = answer.scene.tokens.length;
    await this.frame.show(answer.scene, byHand);
    this.showAddress(answer);
    this.painted = answer.revision;
    this.catchUp();
  }

  // If the server has restarted, only a run of the page makes a new channel.
  lost() {
    this.say(STOPPED);
    this.rerun();
  }

  /** The panel is not redrawn under a pressed button, which might move and miss its click. */
  hold(milliseconds = LONGEST_PRESS_MILLISECONDS) {
    clearTimeout(this.press);
    this.press = setTimeout(() => {
      this.press = 0;
      this.catchUp();
    }, milliseconds);
  }

  catchUp() {
    if (!this.press && !this.outbox.waiting.length && Math.max(this.drawn, this.asked) < this.painted) {
      this.asked = this.painted;
      this.rerun();
    }
    this.showBusy();
  }

  showBusy() {
    const isWaiting = this.outbox.waiting.length > 0;
    this.frame.showWaiting(isWaiting);
    const isBusy = isWaiting || this.frame.isPainting || this.drawn !== this.painted;
    document.body.classList.toggle("busy", isBusy);
  }

  /**
   * An edit replaces the address. Another campaign is a new entry, so that Back returns to this.
   * @param {Answer} answer
   */
  showAddress({ campaign, query }) {
    if (this.outbox.waiting.some(({ action }) => action.type === "visit")) return;
    if (this.campaign && campaign !== this.campaign) history.pushState(null, "", `?${query}`);
    else if (location.search !== `?${query}`) history.replaceState(null, "", `?${query}`);
    this.campaign = campaign;
  }

  /** @param {{name: string, url: string}} file */
  async download({ name, url }) {
    const response = await fetch(this.root + url).catch(() => null);
    if (!response?.ok) return this.say(`${name} could not be made. ${(await response?.text()) ?? STOPPED}`);
    const href = URL.createObjectURL(await response.blob());
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MILLISECONDS);
  }

  /** @param {string} message */
  say(message) {
    document.body.classList.toggle("stopped", message === STOPPED);
    if (!message) this.banner.remove();
    else if (!this.banner.isConnected) document.body.append(this.banner);
    if (this.banner.textContent !== message) this.banner.textContent = message;
  }
}

// On a phone the panel is under the map, and a new token's result would be off the screen.
function revealLastToken() {
  if (!matchMedia("(max-width: 860px)").matches) return;
  const last = () => [...document.querySelectorAll(".entry")].at(-1);
  setTimeout(() => last()?.scrollIntoView({ behavior: "smooth", block: "nearest" }), PANEL_MILLISECONDS);
}
