import assert from "node:assert/strict";
import { test } from "node:test";
import { Azimuthal } from "../../blastmap/render/map/static/azimuthal.js";

function near(actual, expected, within = 1e-9) {
  const gap = Math.hypot(actual[0] - expected[0], actual[1] - expected[1]);
  assert.ok(gap <= within, `${actual} is not within ${within} of ${expected}`);
}

test("from a pole, a parallel is a circle and a meridian is a spoke", () => {
  near(new Azimuthal(0, -90).project(90, -80), [10, 0]);
  near(new Azimuthal(0, 90).project(0, 0), [0, -90]);
});

test("a turned map can be undone", () => {
  const chart = new Azimuthal(170, 48, 33);
  near(chart.unproject(...chart.project(-150, -20)), [210, -20]);
});

test("a map that is moved over a pole does not turn", () => {
  const before = new Azimuthal(0, -89.9);
  const after = before.movedTo([170, -89.8]);
  const [[x, y], [dx, dy]] = [before.project(60, -89.7), before.project(170, -89.8)];
  near(after.project(60, -89.7), [x - dx, y - dy], 1e-5);
});

test("only a path that holds the antipode turns inside out", () => {
  const cap = [-180, 60, 180, 60, 180, 90, -180, 90, -180, 60];
  const turns = (chart) => chart.turnsInsideOut(cap, chart.line(cap, 0.01), [-180, 60, 180, 90]);
  assert.deepEqual([-70, -50, 70].map((lat) => turns(new Azimuthal(20, lat))), [true, false, false]);
});
