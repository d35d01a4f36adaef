// Colours, light or dark.

import { SETTINGS } from "./settings.js";

const root = document.documentElement;

/** @param {boolean} dark */
export function setTheme(dark) {
  root.dataset.theme = dark ? "dark" : "light";
  root.style.setProperty("--token", SETTINGS.tokenColour);
}

export function isDark() {
  return root.dataset.theme === "dark";
}

/** @param {string} look A family, or a hazard that has a look of its own. */
export function colourOf(look) {
  return SETTINGS.looks[look][isDark() ? "on_dark" : "colour"];
}

/** @param {string} name */
export function groundColour(name) {
  return SETTINGS.palettes[isDark() ? "dark" : "light"][name];
}
