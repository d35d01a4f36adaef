import assert from "node:assert/strict";
import { test } from "node:test";

import { onLattice, wallAt } from "../../blastmap/render/map/static/snap.js";

test("a point goes to the nearest of those that repeat", () => {
  assert.deepEqual(onLattice([149, -1], [70, 70], [[35, 35]]), [175, -35]);
  assert.deepEqual(onLattice([9, 16], [10, 18], [[5, 6], [0, 15]]), [10, 15]);
});

test("the nearest length of wall is found, and its corner only near that", () => {
  const walls = [{ path: [0, 0, 100, 0, 100, 100] }];
  assert.deepEqual(wallAt(walls, [97, 50], 5), { wall: walls[0], side: [[100, 0], [100, 100]], corner: undefined });
  assert.deepEqual(wallAt(walls, [2, 1], 5)?.corner, [0, 0]);
  assert.equal(wallAt(walls, [50, 6], 5), null);
});
