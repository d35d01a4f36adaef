// Meridians and parallels, and their names.

/** @import { Brush } from "./brush.js" */
/** @import { Name } from "./labels.js" */
import { SETTINGS } from "./settings.js";
import { groundColour } from "./theme.js";

/** @param {Brush} brush @param {number} opacity @returns {Name[]} */
export function paintGraticule(brush, opacity) {
  const { west, east } = brush.box;
  const [south, north] = [Math.max(-90, brush.box.south), Math.min(90, brush.box.north)];
  const step = stepFor(north - south, brush.chart ? 8 : 12);
  const apart = brush.chart ? stepFor(east - west, 12) : step;
  const [lons, lats] = [multiples(apart, west, east), multiples(step, south, north)];
  // The brush repeats them on each turn of the world.
  const end = Math.min(east, west + 360);
  brush.trace([...lons.filter((x) => x < end).map((x) => [x, south, x, north]), ...lats.map((y) => [west, y, end, y])]);
  brush.stroke(groundColour("lines"), 1, opacity);
  // Lines that curve are named along one of their own, and not along the edge of the view.
  const across = brush.chart ? brush.chart.lon + apart / 2 : undefined;
  const along = brush.chart ? (south + north) / 2 + step / 2 : undefined;
  return [
    ...lats.map((y) => ({ text: nameOf(y, "NS"), x: across, y, kind: "degrees" })),
    ...lons.map((x) => ({ text: nameOf(brush.world.nearest([x, 0], 0)[0], "EW"), x, y: along, kind: "degrees" })),
  ];
}

/** @param {number} span @param {number} most */
function stepFor(span, most) {
  const steps = SETTINGS.graticuleSteps;
  return steps.find((each) => each >= span / most) ?? Math.max(...steps);
}

/** @param {number} step @param {number} from @param {number} to */
function multiples(step, from, to) {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.ceil(to / step) - first }, (_, n) => (first + n) * step);
}

/** @param {number} degrees @param {string} letters */
function nameOf(degrees, letters) {
  return `${+Math.abs(degrees).toFixed(6)}°${degrees && Math.abs(degrees) !== 180 ? letters[+(degrees < 0)] : ""}`;
}
