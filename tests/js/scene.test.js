import assert from "node:assert/strict";
import { test } from "node:test";
import { gather, zonesAt } from "../../blastmap/render/map/static/scene.js";

const blast = (number, id, weapon = 0, rival = false) => ({ number, id, weapon, rival, rings: [] });
const still = {
  weapons: [{ notes: ["old"] }],
  blasts: [blast(0, "a"), blast(1, "b"), blast(1, "b", 0, true), blast(2, "c")],
};
const live = { weapons: [{ notes: ["new"] }, { notes: ["rival"] }], blasts: [blast(1, "b")] };
const weapons = (strikes) => strikes.map((sides) => sides.map((side) => side.weapon.notes[0]));

test("a live strike replaces its still self, rival and all", () => {
  const strikes = gather(3, still, live);
  assert.deepEqual(weapons(strikes), [["old"], ["new"], ["old"]]);
  assert.deepEqual(strikes.map(([side]) => side.isLive), [false, true, false]);
});

test("a rival stands second to its strike", () => {
  const compared = { ...live, blasts: [blast(0, "a"), blast(0, "a", 1, true)] };
  assert.deepEqual(weapons(gather(1, null, compared)), [["new", "rival"]]);
});

test("still strikes beyond the count are gone", () => {
  assert.deepEqual(gather(2, still, live).map(([side]) => side.id), ["a", "b"]);
});

test("bundles are left as they came, and still rings stay the same objects, which spares a repaint", () => {
  const before = structuredClone([still, live]);
  assert.equal(gather(3, still, live)[0][0].rings, still.blasts[0].rings);
  assert.deepEqual([still, live], before);
});

test("a spot is in the strongest zone of each hazard, and the edge counts as inside", () => {
  const zones = [
    { label: "flattened", hazard: "blast", metres: 100 },
    { label: "shaken", hazard: "blast", metres: 300 },
    { label: "burnt", hazard: "heat", metres: 200 },
  ];
  const labels = (metres) => zonesAt({ zones }, metres).map((zone) => zone.label);
  assert.deepEqual(labels(100), ["flattened", "burnt"]);
  assert.deepEqual(labels(101), ["shaken", "burnt"]);
  assert.deepEqual(labels(250), ["shaken"]);
  assert.deepEqual(labels(301), []);
});
