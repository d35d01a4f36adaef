// Holds the map's page in a frame that is never reloaded, and passes messages both ways.

const RESEND_MILLISECONDS = 2000;

export default function ({ parentElement, data, setTriggerValue }) {
  const host = (parentElement.blastmapHost ??= new Host(parentElement));
  host.trigger = setTriggerValue;
  host.receive(JSON.parse(new TextDecoder().decode(data)));
}

class Host {
  constructor(parent) {
    this.page = Math.random().toString(36).slice(2);
    this.count = 0;
    this.waiting = [];
    this.frame = Object.assign(document.createElement("iframe"), { src: "blastmap/map", title: "Map" });
    this.frame.addEventListener("load", () => {
      this.app = this.frame.contentWindow.blastmap;
      this.app.send = (action) => this.send(action);
      this.show(false);
    });
    parent.append(this.frame);
  }

  send(action) {
    this.waiting.push({ ...action, id: [this.page, ++this.count] });
    // One batch is under way at a time; what comes meanwhile goes with the next.
    if (this.waiting.length === 1) this.flush();
  }

  flush() {
    clearTimeout(this.timer);
    this.frame.contentDocument?.body.classList.toggle("waiting", this.waiting.length > 0);
    if (!this.waiting.length) return;
    this.trigger("actions", [...this.waiting]);
    this.timer = setTimeout(() => this.flush(), RESEND_MILLISECONDS);
  }

  receive(scene) {
    const [page, done] = scene.done ?? [];
    const before = this.waiting.length;
    if (page === this.page) this.waiting = this.waiting.filter(({ id }) => id[1] > done);
    const answered = this.waiting.length < before;
    this.scene = scene;
    if (answered) this.flush();
    this.show(answered);
  }

  show(byHand) {
    const [red, green, blue] = getComputedStyle(this.frame).color.match(/[\d.]+/g).map(Number);
    // Light text means a dark theme.
    this.app?.show(this.scene, { dark: red + green + blue > 384, byHand });
  }
}
