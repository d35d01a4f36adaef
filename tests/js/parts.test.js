import assert from "node:assert/strict";
import { test } from "node:test";
import { Parts } from "../../blastmap/render/map/static/parts.js";

test("a part that came with the scene is used as it is", async () => {
  const rings = [];
  assert.equal(await new Parts().get(rings), rings);
  assert.equal(await new Parts().get(undefined), null);
});

test("an address is fetched once for as long as scenes name it", async (context) => {
  let count = 0;
  context.mock.method(globalThis, "fetch", async () => Response.json(++count));
  const parts = new Parts();
  assert.deepEqual([await parts.get("a"), await parts.get("b"), await parts.get("a")], [1, 2, 1]);
  parts.keepOnly(["b"]);
  assert.deepEqual([await parts.get("a"), await parts.get("b")], [3, 2]);
});

test("a fetch that failed is tried again", async (context) => {
  const answers = [new Response("", { status: 404 }), Response.json("found")];
  context.mock.method(globalThis, "fetch", async () => answers.shift());
  const parts = new Parts();
  await assert.rejects(parts.get("a"));
  assert.equal(await parts.get("a"), "found");
});
