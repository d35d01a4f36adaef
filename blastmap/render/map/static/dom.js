// Building elements. A child that is a string becomes text, never markup.

function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

function isDark() {
  return document.documentElement.dataset.theme === "dark";
}

function familyColour(family) {
  return SETTINGS.looks[family][isDark() ? "on_dark" : "colour"];
}

function groundColour(name) {
  return SETTINGS.palettes[isDark() ? "dark" : "light"][name];
}

function swatch(family) {
  return element("i", { class: "swatch", style: `color: ${familyColour(family)}` });
}

// Storage is refused in some frames and private windows; the map then forgets its switches.
function remembered(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(`blastmap ${key}`, value);
    return localStorage.getItem(`blastmap ${key}`);
  } catch {
    return value;
  }
}
