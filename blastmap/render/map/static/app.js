// The page: takes scenes in, sends the GM's actions out, and keeps the parts in step.

/** @import { PackedCell } from "./basemap.js" */
/** @import { Action, Blast, Building, Family, Look, PieceType, Place, Ring, Scene, Tool, Wall } from "./scene.js" */
import { Basemap } from "./basemap.js";
import { element } from "./dom.js";
import { Framing } from "./framing.js";
import { Legend } from "./legend.js";
import { Parts } from "./parts.js";
import { toLatLng } from "./points.js";
import { BLANK, gather } from "./scene.js";
import { SETTINGS } from "./settings.js";
import { isOn, remember } from "./switches.js";
import { setTheme } from "./theme.js";
import { Toolbar } from "./toolbar.js";
import { View } from "./view.js";
import { World } from "./world.js";

/** @type {Place[]} */
const NO_PLACES = [];

export class App {
  /** @type {(action: Action) => void} The host of the live page puts its own here. */
  send = () => {};
  /** @type {(look: Look) => void} Told where the map comes to rest. */
  onLook = () => {};
  /** How much larger than usual the labels are. */
  labelScale = 1;
  /** Across a room a faint ring is no ring, so there the past is drawn firmly, and labelled. */
  isSeenFromAfar = false;
  scene = BLANK;
  world = worldOf(BLANK);
  /** @type {Blast[][]} */
  strikes = [];
  /** @type {Ring[]} */
  footprints = [];
  places = NO_PLACES;
  /** @type {Wall[]} */
  walls = [];
  /** @type {Building} */
  building = "wall";
  /** @type {HTMLImageElement | null} */
  picture = null;
  /** @type {Tool} */
  tool = "look";
  /** @type {Promise<unknown> | null} The end of the drag that is under way. */
  drop = null;
  /** False before the first scene, and while one is being set up. */
  isReady = false;
  parts = new Parts();
  /** The ruler goes on from each click, for a route or an outline. */
  takesWaypoints = false;
  /** @type {string | undefined} The id of the token from which the ruler's route starts. */
  leader = undefined;
  turn = 0;
  groundFrame = 0;
  mayRefit = false;
  isMirroring = false;
  // What the last scene had, to tell what is new in the next.
  toolId = "";
  look = "";

  /**
   * A saved page is given its scene here. The live one is sent scenes by its host.
   * @param {L.Map} map
   * @param {{title: string, scene: Scene, cells: Record<string, PackedCell>} | null} saved
   * @param {boolean} isLive Whether it is the GM's own, and so can edit.
   */
  constructor(map, saved, isLive = !saved) {
    this.isLive = isLive;
    this.streets = !!SETTINGS.tiles && isOn("streets");
    this.basemap = new Basemap(SETTINGS, saved?.cells, () => this.repaintGround());
    this.toolbar = new Toolbar(this);
    this.views = [new View(this, map, false)];
    this.legend = new Legend(this);
    this.framing = new Framing(this);
    this.useTool(this.isLive ? "move" : "look");
    map.on("move", () => this.mirror(this.views[0], this.views[1]));
    document.fonts.addEventListener("loadingdone", () => this.isReady && this.repaintGround());
    if (!saved) return;
    document.title = saved.title;
    this.show(saved.scene, { dark: matchMedia("(prefers-color-scheme: dark)").matches });
  }

  /** The selected strike's blast, and its rival if it has one. */
  get selected() {
    return this.strikes[this.scene.selected];
  }

  /**
   * `byHand` says that the change came from this map, and so should not move the view.
   * @param {Scene} scene @param {{dark: boolean, byHand?: boolean}} options
   */
  async show(scene, { dark, byHand = false }) {
    const turn = ++this.turn;
    // A scene that is overtaken while it loads still counts towards moving the view.
    this.mayRefit ||= !byHand;
    const { parts } = this;
    document.body.classList.add("loading");
    const [still, footprints, places, walls] = await Promise.all([
      parts.get(scene.still),
      parts.get(scene.footprints),
      parts.get(scene.places),
      parts.get(scene.walls),
    ]);
    if (turn === this.turn) document.body.classList.remove("loading");
    // Another layout would take the map from under a pin that is being dragged.
    if (this.drop && layoutOf(scene) !== layoutOf(this.scene)) await this.drop;
    if (turn !== this.turn) return;
    parts.keepOnly([scene.still, scene.footprints, scene.places, scene.walls]);

    const look = JSON.stringify([scene.stage, dark, scene.units, scene.split]);
    const restyled = look !== this.look || (places ?? NO_PLACES) !== this.places;
    if (restyled) this.restyle(scene, dark);
    if (scene.tool && scene.tool.id !== this.toolId) {
      this.toolId = scene.tool.id;
      this.useTool(scene.tool.name, scene.tool.hint);
      if (scene.tool.waypoints) this.toolbar.pressNone();
      this.takesWaypoints = Boolean(scene.tool.waypoints);
      this.leader = scene.tool.leader;
    }
    this.look = look;
    this.places = places ?? NO_PLACES;
    this.scene = scene;
    this.footprints = footprints ?? [];
    if (walls || this.walls.length) this.walls = walls ?? [];
    this.toolbar.offerWalls(Boolean(scene.floor));
    this.strikes = gather(scene.count, still, scene.live);
    this.redraw(restyled, !this.mayRefit);
    this.mayRefit = false;
  }

  /** @param {Scene} scene @param {boolean} dark */
  restyle(scene, dark) {
    setTheme(dark);
    this.world = worldOf(scene);
    const url = scene.stage.picture?.url;
    if (url === this.scene.stage.picture?.url) return;
    this.picture = url ? element("img", { src: url, onload: () => this.repaintGround() }) : null;
  }

  /** @param {boolean} restyled @param {boolean} byHand */
  redraw(restyled, byHand) {
    this.isReady = false;
    this.legend.show();
    this.splitIf(this.scene.split);
    for (const view of this.views) view.project();
    if (!this.drop) this.framing.follow(byHand);
    if (restyled) this.mirror(this.views[0], this.views[1]);
    this.isReady = true;
    for (const view of this.views) view.draw(restyled);
  }

  /** @param {Promise<unknown>} drop */
  holdStillUntil(drop) {
    this.drop = drop.then(() => (this.drop = null));
  }

  repaintGround() {
    cancelAnimationFrame(this.groundFrame);
    this.groundFrame = requestAnimationFrame(() => {
      for (const view of this.views) {
        view.ground.under.repaint();
        view.labels.place();
      }
    });
  }

  /** @param {boolean} split */
  splitIf(split) {
    const [main, twin] = this.views;
    if (split === Boolean(twin)) return;
    if (twin) {
      this.views.pop();
      twin.map.remove().getContainer().remove();
    } else {
      const container = element("div", { class: "folium-map" });
      main.map.getContainer().after(container);
      const added = new View(this, L.map(container, { ...main.map.options }), true);
      this.views.push(added);
      added.map.on("move", () => this.isReady && this.mirror(added, main));
    }
    document.body.classList.toggle("split", split);
    for (const view of this.views) view.map.invalidateSize({ animate: false });
  }

  /** @param {View} leader @param {View | undefined} follower */
  mirror(leader, follower) {
    if (this.isMirroring || !follower) return;
    this.isMirroring = true;
    follower.map.setView(leader.map.getCenter(), leader.map.getZoom(), { animate: false });
    this.isMirroring = false;
  }

  /** @param {Tool} tool @param {string} [hint] */
  useTool(tool, hint) {
    this.takesWaypoints = false;
    this.leader = undefined;
    this.tool = tool;
    this.toolbar.show(tool, hint);
    for (const view of this.views) {
      view.ruler.clear();
      view.mason.clear();
      view.walls.show(this.walls.length > 0);
      view.probe.hide();
    }
  }

  /** Use the tool at a spot. @param {View} view @param {L.LatLng} latlng @param {string} [onto] A token's id. */
  act(view, latlng, onto) {
    if (!this.isReady) return;
    if (this.tool === "ruler") view.ruler.click(latlng);
    else if (this.tool === "walls") view.mason.click(latlng);
    else if (this.tool === "token") this.send({ type: "place-token", at: view.mason.seat(latlng), onto });
    else this.send({ type: this.tool === "move" ? "move-strike" : "add-strike", at: view.pointAt(latlng) });
  }

  /** A saved page has nobody to tell, so it answers for itself. @param {PieceType} type @param {string} id */
  pick(type, id) {
    if (this.isLive) {
      this.send({ type: `pick-${type}`, value: id });
    } else if (type === "token") {
      const token = this.scene.tokens.find((each) => each.id === id);
      if (token) this.views[0].probe.show(toLatLng(token.at), this.views[0].isTouched ? "finger" : "mouse");
    } else {
      const selected = this.strikes.findIndex(([blast]) => blast.id === id);
      this.scene = { ...this.scene, selected, split: false };
      this.redraw(true, true);
    }
  }

  /** @param {Family} family @param {boolean} shown */
  showFamily(family, shown) {
    const others = this.scene.hidden.filter((each) => each !== family);
    this.scene = { ...this.scene, hidden: shown ? others : [...others, family] };
    this.send({ type: "show-family", family, shown });
    this.redraw(false, true);
  }

  /** @param {boolean} on */
  showStreets(on) {
    this.streets = on;
    remember("streets", on);
    this.redraw(true, true);
  }
}

/** @param {Scene} scene */
function worldOf({ stage, units }) {
  return new World(stage, SETTINGS.lengthUnits[units]);
}

/** @param {Scene} scene */
function layoutOf({ stage, split }) {
  return `${stage.projection} ${split}`;
}
