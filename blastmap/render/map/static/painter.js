// A canvas over the map that is painted straight from flat arrays of x and y.
// Leaflet's own shapes make an object for every vertex, which is too slow for a campaign.

const MERCATOR_LIMIT = 85.0511;

const Painter = L.Canvas.extend({
  options: { padding: 0.15 },
  _draw() {
    const { view, paint } = this.options;
    // While a new scene is being set up, the view may move. It is painted once, afterwards.
    this.isStale = !view.world || view.app.isBusy;
    if (this.isStale) return;
    const brush = new Brush(view, this);
    paint(brush);
    // Even an empty canvas takes time to lay over the others.
    this._container.hidden = !brush.hasPainted;
  },
  // Leaflet's own would leave the canvas between two pixels, which blurs it.
  _reset() {
    this._postponeUpdatePaths = false;
    this._update();
  },
  repaint() {
    if (this._ctx && !this._map._animatingZoom) this._redraw();
  },
});

// Plane coordinates to the pixels of the map's layers, at the present zoom.
class Lens {
  constructor({ map, world }, pixels) {
    this.world = world;
    this.origin = map.project([0, 0]).subtract(map.getPixelOrigin());
    this.scale = pixelsAUnit(map);
    this.pixels = pixels;
    const [low, high] = [pixels.min, pixels.max].map((corner) => map.layerPointToLatLng(corner));
    this.box = { west: low.lng, east: high.lng, south: high.lat, north: low.lat };
  }

  x(x) {
    return this.origin.x + x * this.scale;
  }

  y(y) {
    if (this.world.projection !== "mercator") return this.origin.y - y * this.scale;
    const latitude = Math.max(-MERCATOR_LIMIT, Math.min(MERCATOR_LIMIT, y));
    return this.origin.y - (Math.atanh(Math.sin(latitude * RADIANS)) / RADIANS) * this.scale;
  }

  // The shifts at which a path is in view, if it is larger than a speck.
  turns(path) {
    const [west, south, east, north] = (path.extent ??= extentOf(path));
    if (north < this.box.south || south > this.box.north) return [];
    if (path.length > 2 && Math.max(east - west, north - south) * this.scale < 1) return [];
    return this.world.turns(west, east, this.box);
  }
}

class Brush extends Lens {
  constructor(view, painter) {
    super(view, painter._bounds);
    this.context = painter._ctx;
    this.context.lineJoin = "round";
  }

  // Start a shape from some paths, and say whether any of it shows.
  trace(paths, { skipUnseen = false } = {}) {
    const { context, pixels } = this;
    const sides = (x, y) =>
      (x < pixels.min.x) | ((x > pixels.max.x) << 1) | ((y < pixels.min.y) << 2) | ((y > pixels.max.y) << 3);
    let shows = false;
    context.beginPath();
    for (const path of paths) {
      for (const turn of this.turns(path)) {
        shows = true;
        let [lastX, lastY] = [NaN, NaN];
        for (let index = 0; index < path.length; index += 2) {
          // Two halves that are cut at 180 degrees meet on a whole pixel, and so leave no seam.
          const isCut = Math.abs(path[index]) === 180;
          const x = isCut ? Math.round(this.x(path[index] + turn)) : this.x(path[index] + turn);
          const y = this.y(path[index + 1]);
          const isNear = Math.abs(x - lastX) + Math.abs(y - lastY) < 1.5;
          if (isNear && !isCut && index < path.length - 2) continue;
          // Dashing a side that is millions of pixels long would stall the browser.
          if (!index || (skipUnseen && sides(x, y) & sides(lastX, lastY))) context.moveTo(x, y);
          else context.lineTo(x, y);
          lastX = x;
          lastY = y;
        }
      }
    }
    return shows;
  }

  image(...placing) {
    this.hasPainted = true;
    this.context.globalAlpha = 1;
    this.context.drawImage(...placing);
  }

  fill(colour, opacity = 1) {
    this.hasPainted = true;
    Object.assign(this.context, { fillStyle: colour, globalAlpha: opacity });
    this.context.fill("evenodd");
  }

  stroke(colour, width, opacity = 1, dashes = []) {
    this.hasPainted = true;
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width, globalAlpha: opacity });
    this.context.setLineDash(dashes);
    this.context.stroke();
  }
}

function extentOf(path) {
  let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let index = 0; index < path.length; index += 2) {
    west = Math.min(west, path[index]);
    east = Math.max(east, path[index]);
    south = Math.min(south, path[index + 1]);
    north = Math.max(north, path[index + 1]);
  }
  return [west, south, east, north];
}
