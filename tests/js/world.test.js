import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "../../blastmap/render/map/static/world.js";

const METRIC = [["m", 1], ["km", 1000]];
const IMPERIAL = [["yd", 0.9144], ["mi", 1609.344]];
const earth = new World({ projection: "mercator", radius: 6378137, flattening: 1 / 298.257223563 }, METRIC);
const ball = new World({ projection: "equirectangular", radius: 1000, flattening: 0 }, METRIC);
const table = new World({ projection: "flat", metresPerPixel: 0.5 }, IMPERIAL);

function near(actual, expected, within) {
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not within ${within} of ${expected}`);
}

test("distances on Earth agree with WGS 84", () => {
  near(earth.metresBetween([0, 0], [0, 90]), 10_001_965.7, 15);
  near(earth.metresBetween([179.5, 0], [-179.5, 0]), 111_319.49, 0.01);
  assert.equal(earth.metresBetween([2, 48], [2, 48]), 0);
});

test("distances on a sphere are arcs, as far as the antipode", () => {
  near(ball.metresBetween([0, 45], [90, 45]), (1000 * Math.PI) / 3, 1e-9);
  near(ball.metresBetween([10, 20], [-170, -20]), 1000 * Math.PI, 1e-3);
});

test("distances on a flat map are straight, at its scale", () => {
  assert.equal(table.metresBetween([0, 0], [300, -400]), 250);
});

test("a globe repeats sideways and a flat map does not", () => {
  assert.deepEqual(earth.nearest([-175, 10], 170), [185, 10]);
  assert.deepEqual(table.nearest([-175, 10], 170), [-175, 10]);
  assert.deepEqual(earth.turns(10, 20, { west: -355, east: 375 }).map((turn) => turn + 0), [-360, 0, 360]);
  assert.deepEqual(earth.turns(10, 20, { west: 30, east: 300 }), []);
  assert.deepEqual(table.turns(10, 20, { west: -355, east: 375 }), [0]);
  assert.deepEqual(table.turns(10, 20, { west: 365, east: 375 }), []);
});

test("a clicked point keeps the digits that a pixel is worth, and stays between the poles", () => {
  assert.deepEqual(earth.rounded([2.2944813, 48.8583701], 1000), [2.2945, 48.8584]);
  assert.deepEqual(earth.rounded([2.26, 97], 1), [2.3, 90]);
  assert.deepEqual(table.rounded([12.3456, -500.111], 1e6), [12.35, -500.11]);
});

test("a length is shown in the unit that suits it", () => {
  assert.equal(earth.show(999), "999 m");
  assert.equal(earth.show(1234), "1.23 km");
  assert.equal(earth.show(12_345_000), "12,345 km");
  assert.equal(table.show(91.44), "100 yd");
  assert.equal(table.show(3218.688), "2 mi");
});

test("the scale bar's length is round in the GM's units", () => {
  assert.deepEqual([1, 19, 20, 499, 7300].map((metres) => earth.roundLength(metres)), [1, 10, 20, 200, 5000]);
  near(table.roundLength(100), 91.44, 1e-9);
  near(table.roundLength(5000), 3218.688, 1e-9);
});
