// Prints a GeoJSON or KML file as GeoJSON, by libraries that share nothing with blastmap.

import { readFileSync } from "node:fs";
import process from "node:process";
import { check } from "@placemarkio/check-geojson";
import { kml } from "@tmcw/togeojson";
import { DOMParser } from "@xmldom/xmldom";

const [, , path] = process.argv;
const text = readFileSync(path, "utf8");
const json = path.endsWith(".kml") ? JSON.stringify(kml(new DOMParser().parseFromString(text, "text/xml"))) : text;
process.stdout.write(JSON.stringify(check(json)));
