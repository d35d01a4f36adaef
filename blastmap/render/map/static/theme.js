// Colours, light or dark.

/** @import { Family } from "./scene.js" */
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

/** @param {Family} family */
export function familyColour(family) {
  return SETTINGS.looks[family][isDark() ? "on_dark" : "colour"];
}

/** @param {string} name */
export function groundColour(name) {
  return SETTINGS.palettes[isDark() ? "dark" : "light"][name];
}
