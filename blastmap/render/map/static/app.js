// The page: takes scenes in, sends the GM's actions out, and keeps the parts in step.

class App {
  // A saved page is given its scene here. The live one is sent scenes by its host.
  constructor(map, saved) {
    this.isLive = !saved;
    this.streets = this.isLive && remembered("streets") !== "off";
    this.send = () => {};
    this.fetched = new Map();
    this.turn = 0;
    this.basemap = new Basemap(saved?.cells, () => this.repaintGround());
    this.toolbar = new Toolbar(this);
    this.views = [new View(this, map, false)];
    this.legend = new Legend(this);
    this.framing = new Framing(this);
    this.useTool(this.isLive ? "move" : "look");
    document.fonts.addEventListener("loadingdone", () => this.scene && this.repaintGround());
    if (!saved) return;
    document.title = saved.title;
    this.show(saved.scene, { dark: matchMedia("(prefers-color-scheme: dark)").matches });
  }

  async show(scene, { dark, byHand = false }) {
    const turn = ++this.turn;
    // A scene that is overtaken while it loads still counts towards moving the view.
    this.mayRefit ||= !byHand;
    const heavy = [scene.still, scene.footprints, scene.backdrop];
    document.body.classList.add("loading");
    const [still, footprints, backdrop] = await Promise.all(heavy.map((part) => this.resolve(part)));
    if (turn !== this.turn) return;
    document.body.classList.remove("loading");
    for (const url of this.fetched.keys()) if (!heavy.includes(url)) this.fetched.delete(url);

    const look = JSON.stringify([scene.stage, dark, scene.units, scene.split]);
    const restyled = look !== this.look || backdrop !== this.rawBackdrop;
    if (restyled) this.restyle(scene, dark, backdrop);
    Object.assign(this, { scene, look, footprints: footprints ?? [] });
    this.strikes = gather(scene.count, still, scene.live);
    if (scene.tool && scene.tool.id !== this.toolId) {
      this.toolId = scene.tool.id;
      this.useTool(scene.tool.name, scene.tool.hint);
    }
    this.redraw(restyled, !this.mayRefit);
    this.mayRefit = false;
  }

  // What is large comes by address, and is fetched once however many scenes name it.
  resolve(part) {
    if (typeof part !== "string") return part;
    if (!this.fetched.has(part)) {
      const loading = fetch(part).then((response) => response.json());
      loading.catch(() => this.fetched.delete(part));
      this.fetched.set(part, loading);
    }
    return this.fetched.get(part);
  }

  restyle(scene, dark, backdrop) {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    document.documentElement.style.setProperty("--token", SETTINGS.tokenColour);
    this.world = new World(scene.stage, scene.units);
    this.rawBackdrop = backdrop;
    this.backdrop = (backdrop ?? []).map((shape) => ({ ...shape, paths: shape.paths.map((path) => path.flat()) }));
    const url = scene.stage.picture?.url;
    if (url === this.pictureUrl) return;
    this.pictureUrl = url;
    this.picture = url && element("img", { src: url, onload: () => this.repaintGround() });
  }

  redraw(restyled, byHand) {
    this.isBusy = true;
    this.splitIf(this.scene.split);
    for (const view of this.views) view.setWorld(this.world);
    this.legend.show();
    this.framing.follow(byHand);
    if (restyled && this.views[1]) this.mirror(...this.views);
    this.isBusy = false;
    for (const view of this.views) view.draw(restyled);
  }

  repaintGround() {
    cancelAnimationFrame(this.repaint);
    this.repaint = requestAnimationFrame(() => {
      for (const view of this.views) {
        view.ground.under.repaint();
        view.labels.place();
      }
    });
  }

  splitIf(split) {
    if (split === this.views.length > 1) return;
    const [main, twin] = this.views;
    if (twin) {
      const container = twin.map.getContainer();
      main.map.off("move", this.lead);
      this.views.pop().map.remove();
      container.remove();
    } else {
      const container = element("div", { class: "folium-map" });
      main.map.getContainer().after(container);
      const map = L.map(container, { ...main.map.options });
      const added = new View(this, map, true);
      this.views.push(added);
      this.lead = () => this.mirror(main, added);
      main.map.on("move", this.lead);
      map.on("move", () => this.isBusy || this.mirror(added, main));
    }
    document.body.classList.toggle("split", split);
    for (const view of this.views) view.map.invalidateSize({ animate: false });
  }

  mirror(leader, follower) {
    if (this.isMirroring || !follower.world) return;
    this.isMirroring = true;
    follower.map.setView(leader.map.getCenter(), leader.map.getZoom(), { animate: false });
    this.isMirroring = false;
  }

  useTool(tool, hint) {
    this.tool = tool;
    this.toolbar.show(tool, hint);
    for (const view of this.views) {
      view.ruler.clear();
      view.probe.hide();
    }
  }

  act(view, latlng) {
    view.probe.hide();
    if (this.tool === "ruler") return view.ruler.click(latlng);
    if (this.tool === "look") return view.probe.show(latlng);
    this.send({ type: this.tool, at: view.pointAt(latlng) });
  }

  pick(type, index) {
    if (this.isLive) return this.send({ type: `pick-${type}`, index });
    if (type === "token") return this.views[0].probe.show(toLatLng(this.scene.tokens[index].at));
    this.scene.selected = index;
    this.scene.split = false;
    this.redraw(true, true);
  }

  showFamily(family, shown) {
    const others = this.scene.hidden.filter((each) => each !== family);
    this.scene.hidden = shown ? others : [...others, family];
    this.send({ type: "family", family, shown });
    this.redraw(false, true);
  }

  showStreets(on) {
    this.streets = on;
    remembered("streets", on ? "on" : "off");
    this.redraw(true, true);
  }
}

// Each strike's blasts. Those in the live bundle replace their older selves in the still one.
function gather(count, still, live) {
  const strikes = [];
  for (const bundle of [still, live].filter(Boolean)) {
    for (const blast of bundle.blasts) {
      if (typeof blast.weapon === "number") blast.weapon = bundle.weapons[blast.weapon];
      blast.isLive = bundle === live;
      if (blast.rival) strikes[blast.number].push(blast);
      else strikes[blast.number] = [blast];
    }
  }
  return strikes.slice(0, count);
}
