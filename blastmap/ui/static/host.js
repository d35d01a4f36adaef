// Holds the map's page in a frame that is never reloaded, and keeps its line to the server.

const RECONNECT_MILLISECONDS = 1000;
const PANEL_MILLISECONDS = 600;

// It outlives the component, which Streamlit remakes when the server has restarted.
let host;

export default function ({ parentElement, data, setTriggerValue }) {
  host ??= new Host();
  if (host.frame.parentElement !== parentElement) {
    host.app = null;
    parentElement.append(host.frame);
  }
  host.rerun = () => setTriggerValue("changed", true);
  if (data !== host.key) host.connect(data);
  if (host.isDark() !== host.wasDark) host.show(false);
}

// On a phone the panel is under the map, and a new token's result would be off the screen.
function revealLastToken() {
  if (!matchMedia("(max-width: 860px)").matches) return;
  const last = () => [...document.querySelectorAll('[class*="st-key-card-"]')].at(-1);
  setTimeout(() => last()?.scrollIntoView({ behavior: "smooth", block: "nearest" }), PANEL_MILLISECONDS);
}

class Host {
  constructor() {
    this.count = 0;
    this.waiting = [];
    this.frame = Object.assign(document.createElement("iframe"), { src: "blastmap/map", title: "Map" });
    this.frame.addEventListener("load", () => {
      this.app = this.frame.contentWindow.blastmap;
      this.app.send = (action) => this.send(action);
      this.show(false);
    });
  }

  connect(key) {
    this.socket?.close();
    const socket = new WebSocket(new URL(`blastmap/lines/${key}`, location.href.replace("http", "ws")));
    Object.assign(this, { key, socket });
    socket.onopen = () => this.flush();
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = () => setTimeout(() => this.socket === socket && this.reconnect(), RECONNECT_MILLISECONDS);
  }

  // If the server has restarted, this line is gone, and only a run of the page makes a new one.
  reconnect() {
    this.connect(this.key);
    this.rerun();
  }

  say(message) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  // One batch is under way at a time. What comes meanwhile goes with the next, so none is lost.
  send(action) {
    this.waiting.push({ ...action, number: ++this.count });
    if (this.waiting.length === 1) this.flush();
    this.frame.contentDocument.body.classList.add("waiting");
  }

  flush() {
    if (this.waiting.length) this.say(this.waiting);
  }

  async receive(scene) {
    const byHand = this.waiting.some(({ number }) => number <= scene.done);
    this.waiting = this.waiting.filter(({ number }) => number > scene.done);
    if (byHand) this.flush();
    if (!byHand && scene.tokens.length === this.scene?.tokens.length + 1) revealLastToken();
    this.scene = scene;
    // A scene whose parts are gone has been replaced, and the next one is on its way.
    await this.show(byHand)?.catch(console.warn);
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    this.say("painted");
    if (!byHand || this.waiting.length) return;
    this.frame.contentDocument?.body?.classList.remove("waiting");
    this.rerun();
  }

  // Light text means a dark theme.
  isDark() {
    const [red, green, blue] = getComputedStyle(this.frame).color.match(/[\d.]+/g)?.map(Number) ?? [];
    return red + green + blue > 384;
  }

  show(byHand) {
    this.wasDark = this.isDark();
    return this.scene && this.app?.show(this.scene, { dark: this.wasDark, byHand });
  }
}
