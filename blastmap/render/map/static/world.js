// Measuring on the stage, for the read-out, the ruler and the scale bar. Points are [x, y].

const RADIANS = Math.PI / 180;
const toLatLng = ([x, y]) => L.latLng(y, x);
const toPoint = ({ lat, lng }) => [lng, lat];
const pixelsAUnit = (map) => map.project([0, 1]).x - map.project([0, 0]).x;

class World {
  constructor(stage, units) {
    Object.assign(this, stage, { units });
    this.wraps = stage.projection !== "flat";
    this.crs = { mercator: L.CRS.EPSG3857, equirectangular: L.CRS.EPSG4326, flat: L.CRS.Simple }[
      stage.projection
    ];
  }

  // Lambert's formula: exact on a sphere, and within metres across an ocean on WGS 84.
  metresBetween([x1, y1], [x2, y2]) {
    if (!this.wraps) return Math.hypot(x2 - x1, y2 - y1) * this.metresPerPixel;
    const { sin, cos, asin, atan, tan, sqrt, min } = Math;
    const [a, b] = [y1, y2].map((y) => atan((1 - this.flattening) * tan(y * RADIANS)));
    const half = sin((b - a) / 2) ** 2 + cos(a) * cos(b) * sin(((x2 - x1) * RADIANS) / 2) ** 2;
    const angle = 2 * asin(sqrt(min(1, half)));
    if (half < 1e-24 || half > 0.9999) return this.radius * angle;
    const p = ((angle - sin(angle)) * (sin((a + b) / 2) * cos((b - a) / 2)) ** 2) / (1 - half);
    const q = ((angle + sin(angle)) * (cos((a + b) / 2) * sin((b - a) / 2)) ** 2) / half;
    return this.radius * (angle - (this.flattening / 2) * (p + q));
  }

  // The copy of a point, on a world that repeats sideways, that is nearest to a longitude.
  nearest([x, y], longitude) {
    return this.wraps ? [x + 360 * Math.round((longitude - x) / 360), y] : [x, y];
  }

  // The shifts at which something between two longitudes shows in a view.
  turns(west, east, box) {
    if (!this.wraps) return east >= box.west && west <= box.east ? [0] : [];
    const turns = [];
    for (let n = Math.ceil((box.west - east) / 360); n * 360 + west <= box.east; n++) {
      turns.push(n * 360);
    }
    return turns;
  }

  unitFor(metres) {
    const [small, large] = SETTINGS.lengthUnits[this.units];
    return metres >= large[1] ? large : small;
  }

  show(metres) {
    const [name, size] = this.unitFor(metres);
    const digits = { maximumSignificantDigits: metres / size >= 1000 ? 5 : 3 };
    return `${(metres / size).toLocaleString("en", digits)} ${name}`;
  }
}
