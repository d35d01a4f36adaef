// Every name on the map, placed in order of importance wherever there is still room.

const LABEL_HEIGHT = 16;
const MOST_NAMES = 60;
const MOST_CANDIDATES = 500;
const SMALLEST_LABELLED_RING = 22;
const measure = document.createElement("canvas").getContext("2d");

class Labels {
  constructor(view) {
    this.view = view;
    this.pane = view.map.createPane("labels");
    this.pane.classList.add("leaflet-zoom-hide");
  }

  place() {
    const { map, app, ground } = this.view;
    const corner = map.containerPointToLayerPoint([0, 0]);
    this.lens = new Lens(this.view, L.bounds(corner, corner.add(map.getSize())));
    this.middle = map.getCenter().lng;
    const frame = map.getContainer().getBoundingClientRect();
    this.taken = [...document.querySelectorAll(".tools, .zoom, .legend, .scale-bar")].map((control) => {
      const { left, top, right, bottom } = control.getBoundingClientRect();
      const [dx, dy] = [corner.x - frame.left, corner.y - frame.top];
      return [left + dx, top + dy, right + dx, bottom + dy];
    });
    this.nodes = [];
    measure.font = `600 13px ${getComputedStyle(this.pane).fontFamily}`;

    const strikes = app.strikes.map(([blast]) => blast);
    const pins = [...strikes, ...app.scene.tokens].map((piece) => [piece, this.pixel(piece.at)]);
    const seen = pins.filter(([, [x, y]]) => this.lens.pixels.contains([x, y]));
    for (const [, [x, y]] of seen) this.taken.push([x - 9, y - 9, x + 9, y + 9]);
    const named = seen.filter(([piece]) => piece.category || strikes.length > 1);
    for (const [piece, [x, y]] of named.slice(0, MOST_NAMES)) {
      const kind = piece.category ? "token" : "strike";
      const aside = this.halfWidth(piece.name) + 11;
      [[0, 19], [0, -19], [aside, 0], [-aside, 0]].some(([dx, dy]) => this.put(piece.name, x + dx, y + dy, kind));
    }
    for (const [ring, centre] of this.view.labelledRings()) this.putOnRing(ring, this.pixel(centre));

    const own = app.backdrop.filter((shape) => shape.form === "point");
    const names = [
      ...own.map(({ name, paths }) => ({ text: name, at: paths[0], kind: "landmark" })),
      ...(ground.showsStreets ? [] : ground.names),
    ];
    const most = this.nodes.length + Math.min(MOST_NAMES, (map.getSize().x * map.getSize().y) / 22000);
    let tried = 0;
    for (const name of names) {
      if (this.nodes.length >= most || tried > MOST_CANDIDATES) break;
      tried += this.putName(name);
    }
    this.pane.replaceChildren(...this.nodes);
  }

  pixel(at) {
    const [x, y] = this.view.world.nearest(at, this.middle);
    return [this.lens.x(x), this.lens.y(y)];
  }

  // Says whether the name was in view at all.
  putName({ text, at, x, y, kind }) {
    const { min, max } = this.lens.pixels;
    if (at) [x, y] = this.pixel(at);
    else [x, y] = x === undefined ? [min.x + 26, this.lens.y(y)] : [this.lens.x(x), max.y - 56];
    if (!this.lens.pixels.contains([x, y])) return false;
    this.put(text, x, at ? y - 9 : y, kind, { gap: kind === "town" ? 9 : 0 });
    return true;
  }

  // On the part of the ring that is in view, as near as can be to its family's own direction.
  putOnRing(ring, [centreX, centreY]) {
    const isDashed = this.view.isDashed(ring);
    const wanted = SETTINGS.looks[ring.family].label_bearing + (isDashed ? 28 : 0);
    const spots = [];
    for (const path of ring.edges ?? ring.paths) {
      for (const turn of this.lens.turns(path)) {
        for (let index = 0; index < path.length; index += 2) {
          const [x, y] = [this.lens.x(path[index] + turn), this.lens.y(path[index + 1])];
          if (Math.hypot(x - centreX, y - centreY) < SMALLEST_LABELLED_RING) continue;
          const bearing = Math.atan2(x - centreX, centreY - y) / RADIANS;
          spots.push([Math.abs(((bearing - wanted + 900) % 360) - 180), x, y]);
        }
      }
    }
    const kind = isDashed ? "ring rival" : "ring";
    const colour = familyColour(ring.family);
    spots.sort((a, b) => a[0] - b[0]).some(([, x, y]) => this.put(ring.label, x, y, kind, { colour }));
  }

  halfWidth(text) {
    return Math.min(measure.measureText(text).width, 220) / 2 + 5;
  }

  put(text, x, y, kind, { colour, gap = 0 } = {}) {
    const { min, max } = this.lens.pixels;
    const half = this.halfWidth(text);
    const [left, top, right, bottom] = [x - half, y - LABEL_HEIGHT / 2, x + half, y + LABEL_HEIGHT / 2];
    if (left < min.x || top < min.y || right > max.x || bottom > max.y) return false;
    const meets = ([l, t, r, b]) => left - gap < r && right + gap > l && top - gap < b && bottom + gap > t;
    if (this.taken.some(meets)) return false;
    this.taken.push([left, top, right, bottom]);
    const style = `left: ${Math.round(x)}px; top: ${Math.round(y)}px; ${colour ? `color: ${colour}` : ""}`;
    this.nodes.push(element("span", { class: `label ${kind}`, style }, text));
    return true;
  }
}
