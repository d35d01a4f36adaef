// Runs in every frame of every page, and times them all alike: from the click or the Enter key
// to the first frame drawn after new rings are put on a map.
const now = () => performance.timeOrigin + performance.now();
for (const type of ["click", "keydown"]) {
  addEventListener(type, () => Object.assign(top, { actedAt: now(), paintedAt: null }), true);
}
const addsRings = ({ type, target, addedNodes }) =>
  type === "attributes"
    ? target.dataset.revision !== "0"
    : [...addedNodes].some((node) => node.tagName === "path" && node.closest(".leaflet-overlay-pane"));
const observer = new MutationObserver((changes) => {
  if (changes.some(addsRings)) requestAnimationFrame(() => setTimeout(() => (top.paintedAt ??= now())));
});
addEventListener("DOMContentLoaded", () =>
  observer.observe(document, { subtree: true, childList: true, attributeFilter: ["data-revision"] }),
);
