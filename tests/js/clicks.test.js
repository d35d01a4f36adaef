import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { test } from "node:test";
import { onSingleClick } from "../../blastmap/render/map/static/clicks.js";

test("only the first click of a run acts", () => {
  const [map, acted] = [new EventEmitter(), []];
  onSingleClick(map, (latlng) => acted.push(latlng));
  for (const [latlng, detail] of [["first", 1], ["second", 2], ["third", 3], ["later", 1], ["by a script", 0]]) {
    map.emit("click", { latlng, originalEvent: { detail } });
  }
  assert.deepEqual(acted, ["first", "later", "by a script"]);
});
