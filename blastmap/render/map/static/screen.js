// The players' screen: the map, with a key, the clock and the latest results. It only listens.

/** @import { Scene } from "./scene.js" */
import { App } from "./app.js";
import { element } from "./dom.js";
import { Spread } from "./spread.js";
import { colourOf } from "./theme.js";

/** @typedef {{title: string, scene: Scene, clock: string, results: {time: string, text: string}[]}} Message */

const RETRY_MILLISECONDS = 1000;
const CHECK_MILLISECONDS = 8000;
const LARGEST_LABELS = 2;
const WIDTH_OF_USUAL_LABELS = 1000;
const GONE = "The GM has replaced this address. Ask for the new one.";
const WAITING = "Waiting for the GM…";

export class Screen {
  board = element("aside", { class: "board", "aria-label": "The story so far", tabindex: "0" });
  status = element("p", { class: "status", role: "status" }, WAITING);
  /** @type {WebSocket | null} */
  socket = null;
  /** @type {Set<string> | null} The strikes that had gone off when the last message came. */
  spent = null;

  /** @param {L.Map} map */
  constructor(map) {
    document.title = "Players' screen";
    document.body.classList.add("screen");
    document.body.append(this.board, this.status);
    map.invalidateSize();
    this.app = new App(map, null, false);
    this.app.isSeenFromAfar = true;
    this.app.pick = () => {};
    this.spread = new Spread(this.app.views[0]);
    this.sizeLabels();
    addEventListener("resize", () => this.sizeLabels());
    // A socket that has slept may look open, and never hear another word.
    addEventListener("online", () => this.connect());
    document.addEventListener("visibilitychange", () => document.hidden || this.connect());
    setInterval(() => void this.check(), CHECK_MILLISECONDS);
    this.connect();
  }

  sizeLabels() {
    this.app.labelScale = Math.min(LARGEST_LABELS, Math.max(1.1, innerWidth / WIDTH_OF_USUAL_LABELS));
    document.body.style.setProperty("--label-scale", String(this.app.labelScale));
  }

  connect() {
    this.socket?.close();
    const socket = new WebSocket(new URL("live", location.href.replace("http", "ws")));
    this.socket = socket;
    socket.onmessage = ({ data }) => void this.show(JSON.parse(data));
    socket.onclose = () => setTimeout(() => this.socket === socket && void this.check(true), RETRY_MILLISECONDS);
  }

  /** @param {boolean} isLost */
  async check(isLost = false) {
    const response = await fetch("alive", { signal: AbortSignal.timeout(CHECK_MILLISECONDS / 2) }).catch(() => null);
    if (response?.ok && !isLost) return;
    this.status.textContent = response?.status === 404 ? GONE : WAITING;
    if (response?.status !== 404) this.connect();
  }

  /** @param {Message} message */
  async show(message) {
    const { app } = this;
    this.status.textContent = "";
    try {
      await app.show(message.scene, { dark: matchMedia("(prefers-color-scheme: dark)").matches });
    } catch {
      return this.socket?.close();
    }
    if (app.scene !== message.scene) return;
    this.write(message);
    const spent = app.strikes.map(([blast]) => blast).filter((blast) => blast.spent && !app.scene.strikeless);
    const before = this.spent;
    this.spent = new Set(spent.map(({ id }) => id));
    // A rename gives a strike another id, and sets nothing off.
    if (!before || spent.length <= before.size) return;
    const [west, south, east, north] = app.scene.frame;
    const isInView = app.framing.shows([west, south]) && app.framing.shows([east, north]);
    // On a battle map, the GM's own view of the room is the better one.
    if (!isInView && !app.scene.floor) app.framing.fit(app.scene.frame);
    this.spread.play(spent.filter(({ id }) => !before.has(id)));
  }

  /** @param {Message} message */
  write({ title, clock, results, scene }) {
    const [blast, rival] = this.app.selected;
    const rows = blast.weapon.zones
      .flatMap(({ family, look, label, metres, row }) => (row && !scene.hidden.includes(family) ? { look, label, metres, row } : []))
      .sort((one, other) => one.metres - other.metres)
      .map(({ look, label, row }) =>
        element("li", {}, element("i", { class: "swatch", style: `color: ${colourOf(look)}` }), element("span", {}, label), row.radius),
      );
    const entries = results.map(({ time, text }) => element("li", {}, element("small", {}, time), text));
    const parts = [
      element("header", {}, title && element("h1", {}, title), clock && element("p", { class: "clock" }, `Clock: ${clock}`)),
      !scene.strikeless && element("section", { class: "key" }, element("h2", {}, `${blast.name}: ${blast.heading}`), element("ul", {}, rows), rival && element("p", {}, `Dashed: ${rival.heading}`)),
      entries.length > 0 && element("section", { class: "results" }, element("h2", {}, "Latest"), element("ul", {}, entries)),
      scene.strikeless && !entries.length && element("p", {}, "All is quiet."),
    ];
    this.board.replaceChildren(...parts.flatMap((part) => part || []));
  }
}
