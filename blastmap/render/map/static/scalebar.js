// A scale bar that is true on any world, from west to east across the middle of the view.

const LONGEST_BAR = 200;

class ScaleBar {
  constructor(view) {
    this.view = view;
    this.bar = element("div", { class: "scale-bar" });
    view.map.getContainer().append(this.bar);
  }

  show() {
    const { map, world } = this.view;
    const [x, y] = toPoint(map.getCenter());
    const pixel = 1 / pixelsAUnit(map);
    const metresAPixel = world.metresBetween([x, y], [x + pixel, y]);
    const [, size] = world.unitFor(metresAPixel * LONGEST_BAR);
    const most = (metresAPixel * LONGEST_BAR) / size;
    const power = 10 ** Math.floor(Math.log10(most));
    const metres = [5, 2, 1].map((step) => step * power).find((length) => length <= most) * size;
    this.bar.hidden = !metres;
    this.bar.style.width = `${metres / metresAPixel}px`;
    // Over a wide view the scale varies too much to leave unsaid where it holds.
    const varies = world.wraps && pixel * map.getSize().y > 20;
    const where = varies ? ` at ${Math.round(Math.min(90, Math.abs(y)))}°${y < 0 ? "S" : "N"}` : "";
    this.bar.textContent = world.show(metres) + where;
  }
}
