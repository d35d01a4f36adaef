// The rings. Those that are being edited have a canvas of their own, so that moving one strike
// never repaints the hundreds that stood still.

/** @import { Brush } from "./brush.js" */
/** @import { Ring } from "./scene.js" */
/** @import { View } from "./view.js" */
import { sameOutline } from "./scene.js";
import { SETTINGS } from "./settings.js";
import { colourOf, groundColour } from "./theme.js";

const DASHES = [8, 6];

export class Rings {
  /** @type {Ring[]} */
  still = [];
  /** @type {Ring[]} */
  live = [];

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.stillPainter = view.painter("still", 400, (brush) => this.paint(brush, this.still));
    this.livePainter = view.painter("live", 410, (brush) => this.paint(brush, this.live));
  }

  /** @param {Ring[]} still @param {Ring[]} live @param {boolean} restyled */
  show(still, live, restyled) {
    const changed = still.length !== this.still.length || still.some((r, i) => r !== this.still[i]);
    Object.assign(this, { still, live });
    if (changed || restyled) this.stillPainter.repaint();
    this.livePainter.repaint();
  }

  /** @param {Brush} brush @param {Ring[]} rings */
  paint(brush, rings) {
    const { view } = this;
    const isOnAPicture = brush.world.picture || brush.world.pinned;
    const seen = rings.filter((ring) => ring.paths.some((path) => brush.turns(path).length));
    for (const ring of seen) {
      if (view.isDashed(ring) || ring.past || !brush.trace(ring.paths)) continue;
      const look = SETTINGS.looks[ring.look];
      brush.fill(colourOf(ring.look), isOnAPicture ? look.on_a_picture : look.fill_opacity);
    }
    // Over a picture or streets, a pale edge keeps a line apart from what is under it.
    const cased = isOnAPicture || view.ground.showsStreets;
    const width = seen.length > 200 ? 1 : SETTINGS.strokeWidth;
    for (const [index, ring] of seen.entries()) {
      if (!brush.trace(ring.edges ?? ring.paths, { skipUnseen: view.isDashed(ring) })) continue;
      const dashes = view.isDashed(ring) ? DASHES : [];
      if (ring.past) {
        const firmness = view.app.isSeenFromAfar ? 2 : 1;
        brush.stroke(colourOf(ring.look), firmness, firmness * SETTINGS.pastOpacity);
        continue;
      }
      if (cased) brush.stroke(groundColour("land"), width + 2, 0.7, dashes);
      // A ring that the next one lies exactly on is drawn wider, so that both colours show.
      const next = seen[index + 1];
      const isCovered = next && next.look !== ring.look && sameOutline(ring, next);
      brush.stroke(colourOf(ring.look), isCovered ? width * 2.5 : width, 1, dashes);
    }
  }
}
