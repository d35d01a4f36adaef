// Reads [[lat, lon, metres], ...] and the number of sides, and prints the seconds that Turf takes.
import { readFileSync } from "node:fs";
import { circle } from "@turf/circle";

const rings = JSON.parse(readFileSync(process.argv[2]));
const options = { steps: Number(process.argv[3]), units: "meters" };
const draw = (some) => some.map(([lat, lon, metres]) => circle([lon, lat], metres, options));

draw(rings.slice(0, 2000)); // Let the compiler warm up.
const start = performance.now();
draw(rings);
console.log((performance.now() - start) / 1000);
