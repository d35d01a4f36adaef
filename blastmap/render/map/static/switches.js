// Switches that last from one visit to the next. Storage is refused in some frames and private
// windows; the map then forgets them.

/** @param {string} name */
export function isOn(name) {
  try {
    return localStorage.getItem(`blastmap ${name}`) !== "off";
  } catch {
    return true;
  }
}

/** @param {string} name @param {boolean} on */
export function remember(name, on) {
  try {
    localStorage.setItem(`blastmap ${name}`, on ? "on" : "off");
  } catch {
    // The switch still holds for this visit.
  }
}
