// The scene at one moment of a played campaign, from the changes that `render/replay.py` lists.

/** @import { Bundle, Point, Ring, Scene, Token, Weapon } from "./scene.js" */

/**
 * @typedef {Pick<Ring, "paths" | "edges">} Outline
 * @typedef {Omit<Bundle["blasts"][0], "rings"> & {rings: (Omit<Ring, keyof Outline> & {outline: number})[]}} Phase
 * @typedef {object} Record
 * @property {string} now
 * @property {[clock: string, linesSoFar: number][]} moments
 * @property {string[]} lines
 * @property {{[id: string]: [moment: number, {at?: Point, badge?: string, state?: string}][]}} tokens
 * @property {Weapon[]} weapons
 * @property {Outline[]} outlines Numbered on from the scene's own rings.
 * @property {[moment: number, Phase][]} phases
 */

/**
 * The strikes that have gone off by a moment, as they then were. The latest is last.
 * @param {Scene} scene @param {Record} record @param {number} moment
 * @returns {Bundle}
 */
export function strikesAt(scene, record, moment) {
  const outlines = [...scene.live.blasts.flatMap((blast) => blast.rings), ...record.outlines];
  const latest = new Map(record.phases.filter(([from]) => from <= moment).map(([, phase]) => [phase.id, phase]));
  const blasts = [...latest.values()].map((phase, number) => ({
    ...phase,
    number,
    rings: phase.rings.map((ring) => ({ ...outlines[ring.outline], ...ring })),
  }));
  return { weapons: record.weapons, blasts };
}

/**
 * Each is where the log last had it, or else where the log first has it, or else where it is now.
 * @param {Scene} scene @param {Record} record @param {number} moment
 * @returns {Token[]}
 */
export function tokensAt(scene, record, moment) {
  const tokens = new Map(scene.tokens.map((token) => [token.id, token]));
  /** @param {Token} token @returns {Point} */
  const placeOf = ({ id, at, inside }) => {
    const changes = record.tokens[id] ?? [];
    const known = changes.findLast(([from]) => from <= moment)?.[1].at ?? changes.find(([, { at }]) => at)?.[1].at;
    const container = tokens.get(inside ?? "");
    return known ?? (container ? placeOf(container) : at);
  };
  return scene.tokens.map((token) => {
    const { badge, state } = record.tokens[token.id]?.findLast(([from]) => from <= moment)?.[1] ?? {};
    const [at, container] = [placeOf(token), tokens.get(token.inside ?? "")];
    const isAboard = container && String(placeOf(container)) === String(at);
    return { ...token, at, badge, state, inside: isAboard ? token.inside : null };
  });
}
