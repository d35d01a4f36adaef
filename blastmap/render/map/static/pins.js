// Markers for strikes and tokens, which can be picked and dragged.

class Pins {
  constructor(view) {
    this.view = view;
    this.markers = { strike: [], token: [] };
  }

  show() {
    const { app } = this.view;
    const { selected, tokens } = app.scene;
    const strikes = app.strikes.map(([blast], number) => ({
      ...blast,
      category: number === selected ? "strike selected" : "strike",
    }));
    this.match("strike", strikes);
    this.match("token", tokens);
  }

  // Only the markers that differ are touched.
  match(type, pieces) {
    const { map, world } = this.view;
    const markers = this.markers[type];
    const middle = map.getCenter().lng;
    for (const marker of markers.splice(pieces.length)) marker.remove();
    pieces.forEach(({ name, category, at }, index) => {
      const latlng = toLatLng(world.nearest(at, middle));
      const marker = (markers[index] ??= this.add(type, index, latlng));
      if (!marker.isDragged && !marker.getLatLng().equals(latlng, 0)) marker.setLatLng(latlng);
      if (marker.name === name && marker.category === category) return;
      Object.assign(marker, { name, category });
      marker.getElement().firstChild.className = category;
      marker.getElement().setAttribute("aria-label", name);
      marker.setZIndexOffset(category === "strike selected" ? 2000 : type === "token" ? 3000 : 0);
    });
  }

  add(type, index, latlng) {
    const { app, map } = this.view;
    const icon = L.divIcon({ className: `pin ${type}-pin`, iconSize: [24, 24], html: element("i") });
    const marker = L.marker(latlng, { icon, draggable: app.isLive, keyboard: false });
    marker.on("dragstart", () => (marker.isDragged = true));
    marker.on("dragend", () => {
      marker.isDragged = false;
      app.send({ type: `drag-${type}`, index, at: this.view.pointAt(marker.getLatLng()) });
    });
    marker.on("click", () => {
      if (["move", "look"].includes(app.tool)) app.pick(type, index);
      else app.act(this.view, marker.getLatLng());
    });
    return marker.addTo(map);
  }
}
