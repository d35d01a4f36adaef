// What the map is given to draw, as `render/scene.py` writes it, and what it says back.

/**
 * @typedef {[x: number, y: number]} Point Longitude and latitude, or pixels on a flat map.
 * @typedef {[west: number, south: number, east: number, north: number]} Box
 * @typedef {number[] & {extent?: Box}} Path x, y, x, y and so on. Painting notes its extent on it.
 * @typedef {"crater" | "blast" | "firestorm" | "radiation"} Family
 * @typedef {"metric" | "imperial" | "feet"} Units
 * @typedef {"move" | "token" | "strike" | "ruler" | "walls" | "look"} Tool
 * @typedef {"wall" | "low" | "door" | "erase"} Building What the Walls tool does.
 * @typedef {[Point, Point]} Side A straight length of wall.
 * @typedef {"mouse" | "finger" | "key"} Pointer
 * @typedef {"strike" | "token"} PieceType
 * @typedef {[...Box, patch?: import("./azimuthal.js").Patch]} Frame A view, with its layout if that is azimuthal.
 * @typedef {{box: Box, patch?: Frame[4], mover: "hand" | "fit" | "map"}} Look A view, and what brought the map to it.
 */

/**
 * @typedef {object} Scene
 * @property {Stage} stage
 * @property {number} count How many strikes there are.
 * @property {number} selected The number of the strike that the legend describes.
 * @property {boolean} [strikeless] The one strike is a stand-in, and is not to be shown.
 * @property {Record<PieceType, string[]> | null} [secrets] The ids to mark as secret, for the GM.
 * @property {Frame} frame What to show of that strike.
 * @property {{id: string, box: Frame}} overview What to show whenever the id changes.
 * @property {Token[]} tokens
 * @property {Record<string, string>} [portraits] The address of each `picture` of a token.
 * @property {string[]} [marked] The ids of the selected tokens.
 * @property {Point[][]} routes
 * @property {{name: string, path: Point[]}[]} zones
 * @property {Family[]} hidden
 * @property {Units} units
 * @property {boolean} [unitsAreFixed] By the rulebook or the grid.
 * @property {boolean} split Whether a comparison is side by side.
 * @property {Bundle} live The strikes that are being edited.
 * @property {Heavy<Bundle>} [still] The rest.
 * @property {Heavy<Ring[]>} [footprints] Merged rings.
 * @property {Heavy<Wall[]>} [walls]
 * @property {{centres: Point[]} | null} [floor] Only a flat map has one. The middles of its cells.
 * @property {Heavy<Place[]>} [places]
 * @property {{place: string, corners: Point[], middle: Point | null} | null} [handles] Of the place that is being moved.
 * @property {{id: string, name: Tool, hint?: string, waypoints?: boolean, leader?: string} | null} [tool] Taken up when the id changes.
 */

/**
 * A large part of a scene, or the address to fetch it from.
 * @template T
 * @typedef {T | string | null} Heavy
 */

/**
 * @typedef {object} Stage
 * @property {string} name
 * @property {"mercator" | "equirectangular" | "flat"} projection
 * @property {{url: string, box: Box} | null} picture
 * @property {{url: string, frame: Frame} | null} [pinned] A picture on part of a globe.
 * @property {boolean} [earth] Whether the shipped base map applies.
 * @property {{key: string, credit: string} | null} [ground] Of a globe that has its own.
 * @property {number} [radius] Of a globe, in metres.
 * @property {number} [flattening] Of a globe.
 * @property {number} [metresPerPixel] Of a flat map.
 * @property {[period: Point, pattern: Point[][]] | null} [grid] Of a flat map.
 */

/**
 * @typedef {object} Bundle
 * @property {Weapon[]} weapons
 * @property {(Omit<Blast, "weapon" | "isLive"> & {weapon: number})[]} blasts
 */

/**
 * @typedef {object} Blast
 * @property {string} id Its strike's.
 * @property {number} number Its strike's place in the list.
 * @property {string} name
 * @property {string} place
 * @property {string} heading What it is. In a comparison, all that sets it apart.
 * @property {string} subheading What its heading leaves out.
 * @property {Point} at
 * @property {boolean} rival Whether it is the second side of a comparison.
 * @property {boolean} azimuthal Whether its rings are round only on a map that is centred on it.
 * @property {boolean} spent Whether it has gone off.
 * @property {Weapon} weapon
 * @property {Ring[]} rings
 * @property {{kind: string, short_of: Path}[]} [barriers] The strongest first, each with the ground before it.
 * @property {Record<string, string>} [areas] Of its rings by label, once walls have had their share.
 * @property {boolean} isLive
 */

/**
 * @typedef {object} Weapon
 * @property {string[]} notes
 * @property {Record<string, string>} glossary
 * @property {Zone[]} zones The strongest first.
 * @property {Record<string, {words: string, zones: Zone[]}>} behind The same, behind each kind of barrier.
 */

/**
 * @typedef {object} Zone
 * @property {Family} family
 * @property {string} look
 * @property {string} hazard
 * @property {string} label
 * @property {number} metres
 * @property {string} gist
 * @property {Row | false} row Its entry in the legend, if it is drawn.
 */

/**
 * @typedef {object} Ring
 * @property {Family} family
 * @property {string} look
 * @property {string} label
 * @property {boolean} rival
 * @property {number} metres Its radius in the open.
 * @property {boolean} past Its work is done, so it is drawn faintly.
 * @property {Path[]} paths
 * @property {Path[] | null} edges The outline, if the paths also run along a cut or a pole.
 */

/**
 * @typedef {{radius: string, area: string, summary: string, note: string}} Row
 * @typedef {{id: string, name: string, category: string, at: Point, inside?: string | null,
 *   badge?: string, state?: string, colour?: string, picture?: string}} Token
 * @typedef {{kind: "wall" | "low" | "door", open: boolean | null, look: string, path: Path}} Wall
 * @typedef {{id: string, form: "point" | "line" | "area", secret?: boolean | null, name: string, paths: Path[], at: Point}} Place
 */

/**
 * Each is a class in `scenario/edits` or `workspace/commands`.
 * @typedef {{type: "add-strike" | "place-token", at: Point, onto?: string}
 *   | {type: `pick-${PieceType}`, value: string}
 *   | {type: `move-${PieceType}`, strike?: string, token?: string, at: Point, onto?: string}
 *   | {type: "move-place", place: string, start: Point, at: Point, corner?: number}
 *   | {type: "move-together", token: string, others: string[], at: Point}
 *   | {type: "mark-token", token: string}
 *   | {type: "show-family", family: Family, shown: boolean}
 *   | {type: "set-showing", name: "units", value: Units}
 *   | {type: "add-wall" | "erase-wall" | "swing-door", side: Side, kind?: string, open?: boolean}
 *   | {type: "move-corners", moves: [from: Point, to: Point][]}
 *   | {type: "measure", line: Point[]}} Action
 */

/** @type {Scene} What the map holds until its first scene comes. */
export const BLANK = {
  stage: { name: "", projection: "flat", picture: null },
  count: 0,
  selected: 0,
  frame: [0, 0, 0, 0],
  overview: { id: "", box: [0, 0, 0, 0] },
  tokens: [],
  routes: [],
  zones: [],
  hidden: [],
  units: "metric",
  split: false,
  live: { weapons: [], blasts: [] },
};

/**
 * Each strike's blasts. Those in the live bundle replace their older selves in the still one.
 * @param {number} count @param {Bundle | null} still @param {Bundle} live
 */
export function gather(count, still, live) {
  /** @type {Blast[][]} */
  const strikes = [];
  for (const bundle of still ? [still, live] : [live]) {
    for (const sent of bundle.blasts) {
      const blast = { ...sent, weapon: bundle.weapons[sent.weapon], isLive: bundle === live };
      if (blast.rival) strikes[blast.number].push(blast);
      else strikes[blast.number] = [blast];
    }
  }
  return strikes.slice(0, count);
}

/**
 * Zones come strongest first, so the first of each hazard that holds the spot is the one.
 * @param {{zones: Zone[]}} weapon @param {number} metres
 */
export function zonesAt(weapon, metres) {
  /** @type {Map<string, Zone>} */
  const strongest = new Map();
  for (const zone of weapon.zones) {
    if (metres <= zone.metres && !strongest.has(zone.hazard)) strongest.set(zone.hazard, zone);
  }
  return [...strongest.values()];
}

/** What a spot is behind, with the zones as they are there. @param {Blast} blast @param {Point} at */
export function coverAt({ barriers = [], weapon }, at) {
  const barrier = barriers.find(({ short_of }) => !holds(short_of, at));
  return barrier ? weapon.behind[barrier.kind] : { words: "", zones: weapon.zones };
}

/** @param {Path} path A closed one. @param {Point} at */
function holds(path, [x, y]) {
  let isInside = false;
  for (let index = 0; index + 2 < path.length; index += 2) {
    const [x1, y1, x2, y2] = path.slice(index, index + 4);
    if (y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1)) isInside = !isInside;
  }
  return isInside;
}

/** The one that stands for a strike's rings, which come largest first. @param {Ring[]} rings */
export function outlineOf(rings) {
  // The faintest dose can reach far past all that a GM would call the blast.
  return rings.find(({ family }) => family !== "radiation") ?? rings.at(0);
}

/** @param {Ring} one @param {Ring} other */
export function sameOutline({ paths: [ours] }, { paths: [theirs] }) {
  return ours.length === theirs.length && ours.every((value, index) => value === theirs[index]);
}
