import assert from "node:assert/strict";
import { test } from "node:test";
import { Basemap } from "../../blastmap/render/map/static/basemap.js";

const ATLAS = {
  levels: [
    { cell_degrees: 360, units_a_degree: 1, widest_view: 1e9 },
    { cell_degrees: 30, units_a_degree: 10, widest_view: 100 },
  ],
  layers: { land: ["land", 0], roads: ["roads", 1] },
};
const PARIS = { west: 1, south: 47, east: 3, north: 49 };
const cellWith = (town) => ({ towns: [[town, 0, 0, 1]] });
const towns = (cells) => cells.map((cell) => cell.towns[0][0]);

test("a view across 180 degrees takes cells from both ends, and none beyond the pole", () => {
  const box = { west: 170, south: 70, east: 190, north: 120 };
  assert.deepEqual(new Basemap(ATLAS, {}).names(1, box), ["1-11-5", "1-0-5"]);
});

test("a cell's paths are unpacked from steps to degrees", () => {
  const carried = { "1-6-4": { land: [[[10, 470, 5, 0, 0, -20]]] } };
  assert.deepEqual(new Basemap(ATLAS, carried).inView(PARIS), [
    { towns: [], layers: { land: [[1, 47, 1.5, 47, 1.5, 45]], roads: [] } },
  ]);
});

test("a saved page falls back on the coarse cell where it carries no fine one", () => {
  const basemap = new Basemap(ATLAS, { "0-0-0": cellWith("coarse"), "1-6-4": cellWith("fine") });
  assert.deepEqual(towns(basemap.inView(PARIS)), ["fine"]);
  assert.deepEqual(towns(basemap.inView({ ...PARIS, west: -1 })), ["coarse"]);
});

test("the live page fetches a cell once, and says when it has come", async (context) => {
  const fetch = context.mock.method(globalThis, "fetch", async () => Response.json(cellWith("fetched")));
  let basemap;
  await new Promise((loaded) => {
    basemap = new Basemap(ATLAS, undefined, loaded);
    assert.deepEqual([basemap.inView(PARIS), basemap.inView(PARIS)], [[], []]);
  });
  assert.deepEqual(towns(basemap.inView(PARIS)), ["fetched"]);
  assert.deepEqual(fetch.mock.calls.map((call) => call.arguments), [["cells/1-6-4"]]);
});
