// The looks and constants that the map shares with the other formats. `page.py` puts them in the page.

/** @import { Patch } from "./azimuthal.js" */
/** @import { Atlas } from "./basemap.js" */
/** @import { Units } from "./scene.js" */
/** @import { Unit } from "./world.js" */

/** @typedef {[text: string, href: string | null][]} Credit */
/** @typedef {{url: string, patch?: Patch}} Carried An image of the ground. With no patch, of all of it. */

/**
 * @typedef {object} Settings
 * @property {Record<string, {colour: string, on_dark: string, fill_opacity: number, on_a_picture: number, label_bearing: number}>} looks
 * @property {Record<string, {colour: string, width: number, dashes: number[]}>} wallLooks
 * @property {number} strokeWidth
 * @property {number} pastOpacity
 * @property {string} tokenColour
 * @property {Record<"light" | "dark", Record<string, string>>} palettes
 * @property {Credit} credit
 * @property {{address: string, credit: Credit} | null} tiles A saved page has none.
 * @property {Record<"light" | "dark", Carried[]> | null} sheets Only a saved page has them.
 * @property {number[]} graticuleSteps
 * @property {Record<Units, [small: Unit, large: Unit]>} lengthUnits
 */

/** @type {Settings & Atlas} */
export const SETTINGS = JSON.parse(document.getElementById("settings")?.textContent ?? "");
