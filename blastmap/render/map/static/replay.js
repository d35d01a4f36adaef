// A saved page's slider, which steps through a played campaign. Its last stop is the page as saved.

/** @import { App } from "./app.js" */
/** @import { Record } from "./moments.js" */
import { element } from "./dom.js";
import { strikesAt, tokensAt } from "./moments.js";
import { isDark } from "./theme.js";

const EARLIER_LINES = 4;
const MOST_LINES = 200;

export class Replay {
  /** @param {App} app @param {Record} record */
  constructor(app, record) {
    this.app = app;
    this.record = record;
    this.present = app.scene;
    const end = String(record.moments.length);
    this.slider = element("input", { type: "range", min: "-1", max: end, value: end, "aria-label": "Replay" });
    this.slider.addEventListener("input", () => this.show());
    this.clock = element("output");
    this.lines = element("ol", { "aria-label": "Log", tabindex: "0" });
    const controls = element("div", {}, this.clock, this.stepper("Earlier", "‹", -1), this.slider, this.stepper("Later", "›", 1));
    document.body.append(element("section", { class: "replay" }, controls, this.lines));
    this.tell(record.moments.length);
  }

  /** @param {string} name @param {string} sign @param {number} step */
  stepper(name, sign, step) {
    const onclick = () => {
      this.slider.valueAsNumber += step;
      this.show();
    };
    return element("button", { "aria-label": name, onclick }, sign);
  }

  show() {
    const moment = this.slider.valueAsNumber;
    const { app, present, record } = this;
    const isPast = moment < record.moments.length;
    const live = strikesAt(present, record, moment);
    const count = live.blasts.length;
    // The map needs a strike to select, so until one goes off it keeps them, bare and out of sight.
    const bare = { ...present.live, blasts: present.live.blasts.map((blast) => ({ ...blast, rings: [] })) };
    const strikes = count ? { live, count, selected: count - 1 } : { live: bare };
    const past = { ...strikes, tokens: tokensAt(present, record, moment), footprints: [], routes: [], split: false };
    document.body.classList.toggle("peace", isPast && !count);
    this.tell(moment);
    app.show({ ...present, ...(isPast && past), hidden: app.scene.hidden }, { dark: isDark(), byHand: true });
  }

  /** The clock, and the moment's entries after a few earlier ones. @param {number} moment */
  tell(moment) {
    const { moments, lines, now } = this.record;
    const last = Math.min(moment, moments.length - 1);
    const [from, to] = [moments[last - 1]?.[1] ?? 0, moments[last]?.[1] ?? 0];
    const clock = moment < 0 ? "The start" : moment > last ? `Now: ${now}` : `At ${moments[moment][0]}`;
    this.clock.textContent = this.slider.ariaValueText = clock;
    const earlier = lines.slice(Math.max(0, from - EARLIER_LINES), from).map((line) => element("li", { class: "earlier" }, line));
    const fresh = lines.slice(from, Math.min(to, from + MOST_LINES)).map((line) => element("li", {}, line));
    const more = to - from - fresh.length;
    this.lines.replaceChildren(...earlier, ...fresh, ...(more ? [element("li", {}, `… and ${more} more`)] : []));
    this.lines.scrollTop = fresh[0]?.offsetTop ?? this.lines.scrollHeight;
  }
}
