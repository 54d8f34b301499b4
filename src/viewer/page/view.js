// The page of `reasm view`. Its address holds the cycle, the player and the tab.

import { Actors } from "./actors.js";
import { game, getFigures, isExported } from "./api.js";
import { button, fill, html, toggle } from "./dom.js";
import { Footage } from "./footage.js";
import { Inquiry } from "./inquiry.js";
import { bindKeys } from "./keys.js";
import { legendButton } from "./legend.js";
import { ModulesView } from "./modules.js";
import { Overlays } from "./overlays.js";
import { nearest, Pitch } from "./pitch.js";
import { Playback } from "./playback.js";
import { Scoreboard } from "./scoreboard.js";
import { neighbour, SHIRTS, ShirtPicker } from "./shirts.js";
import { StatsView } from "./stats.js";
import { Tabs } from "./tabs.js";
import { Timeline } from "./timeline.js";
import { Transport } from "./transport.js";
import { whatIfTab } from "./what_if.js";

/** Browsers refuse to change the address too often. */
const LINK_DELAY_MS = 150;

/** @param {ViewStart} start */
export async function openView(start) {
  new View(start, new Footage(start.footage, await getFigures())).open();
}

export class View {
  /**
   * @param {ViewStart} start
   * @param {Footage} footage
   */
  constructor(start, footage) {
    this.start = start;
    this.footage = footage;
    /** @type {Shirt | null} */
    this.player = null;
    this.linkTimer = 0;
    const playback = new Playback(footage.last, () => this.draw());
    this.playback = playback;
    this.actors = new Actors();
    this.scoreboard = new Scoreboard(footage.data.teams);
    this.timeline = new Timeline(footage, (index, player) => this.go(index, player));
    this.picker = new ShirtPicker(footage.data.teams, (it) => this.toggle(it));
    this.inquiry = new Inquiry(this, start);
    this.stats = new StatsView(footage);
    const { cones, element } = this.actors;
    this.modules = new ModulesView(this);
    this.overlays = new Overlays(footage);
    this.pitch = new Pitch(
      this.stats.layer,
      this.modules.layer,
      cones,
      this.overlays.layer,
      this.inquiry.mind.layer,
      element,
    );
    this.transport = new Transport({
      toggle: () => playback.toggle(),
      back: () => playback.stopAt(playback.index - 1),
      forward: () => playback.stopAt(playback.index + 1),
      setSpeed: (speed) => playback.setSpeed(speed),
    });
    this.cycle = html("input", { type: "number", min: 0, id: "cycle" });
    this.stoppage = html("small");
    this.cones = toggle("Cones", true, () => this.draw());
    this.trails = toggle("Trails", false, () => this.draw());
    this.lines = toggle("Offside", false, () => this.draw());
    this.zoom = toggle("Zoom", false, () => {
      this.pitch.showWhole();
      this.draw();
    });
    this.whatIf = isExported || start.minds.length === 0 ? null : this.makeWhatIf();
    const tabs = [
      ...this.inquiry.mind.parts,
      this.stats.tab,
      ...(this.whatIf ? [this.whatIf] : []),
      ...(start.minds.length > 0 ? [this.modules.tab] : []),
    ];
    this.tabs = new Tabs(tabs, () => {
      this.stats.showMap(null);
      this.writeLink();
    });
  }

  makeWhatIf() {
    const { minds } = this.start;
    /** @type {Map<Side, () => void>} */
    const results = new Map();
    return whatIfTab(() => minds.find((it) => it[0] === this.player?.[0]) ?? minds[0], {
      tried: (side, { runs }, forget) => {
        // The server keeps the last trial only.
        results.get(side === "left" ? "right" : "left")?.();
        results.set(side, forget);
        this.timeline.showChanges(runs);
        this.inquiry.setTrial(side, true);
      },
      cycle: () => this.footage.clock(this.playback.index).cycle,
      go: ({ cycle, stoppage, player }) => {
        this.go(this.footage.indexOf(cycle, stoppage), player);
        this.tabs.choose("why");
      },
    });
  }

  open() {
    const { actors, footage, inquiry, pitch } = this;
    pitch.onPress((at, reach) => {
      const pressed = nearest(actors.frame.players, at, reach)?.shirt;
      return { click: () => pressed && this.toggle(pressed) };
    });
    this.cycle.addEventListener("change", () => {
      this.cycle.blur();
      this.go(footage.indexOf(Math.round(this.cycle.valueAsNumber) || 0));
    });
    const touches = ["‹ Touch", "Touch ›"].map((label, index) =>
      button(label, () => this.goToTouch(index), {
        title: "To a player's last touch before the ball leaves it",
      }),
    );
    const controls = html(
      "div",
      { class: "controls" },
      this.transport.element,
      html("label", { class: "group" }, "Cycle", this.cycle, this.stoppage),
      html("div", { class: "group" }, touches, this.timeline.zoomButtons, this.timeline.range),
      html(
        "div",
        { class: "group" },
        this.cones,
        this.trails,
        this.lines,
        this.zoom,
        legendButton(),
      ),
    );
    const title = html(
      "h1",
      {},
      game !== null && html("a", { href: "./" }, "‹ All games"),
      " ",
      this.start.title,
    );
    const header = html("header", {}, title, this.scoreboard.element, bindKeys(this.bindings()));
    const below = [this.timeline.element, controls, this.picker.element, inquiry.notices];
    fill(document.body, header, html("main", {}, pitch.element, below), this.tabs.element);
    document.title = `${footage.data.teams.join(" – ")} · ${this.start.title}`;
    addEventListener("hashchange", ({ newURL }) => this.readLink(newURL));
    this.readLink(location.href);
  }

  /** @returns {import("./keys.js").Binding[]} */
  bindings() {
    const { playback, actors, timeline } = this;
    /** @type {(frames: number) => (index: number) => void} */
    const step = (frames) => (index) =>
      playback.stopAt(playback.index + (index ? frames : -frames));
    const nearestToBall = () =>
      nearest(actors.frame.players, actors.frame.ball ?? { x: 0, y: 0 })?.shirt ?? this.player;
    return [
      ...this.transport.bindings(),
      { keys: ["ArrowLeft", "ArrowRight"], does: "Step", act: step(1) },
      { keys: ["Shift+ArrowLeft", "Shift+ArrowRight"], does: "Step by ten", act: step(10) },
      { keys: ["Home", "End"], does: "Go to the start, the end", act: step(Infinity) },
      { keys: ["g"], does: "Go to a cycle", act: () => this.cycle.select() },
      {
        keys: ["p", "n"],
        does: "Go to a goal, shot or foul",
        act: (on) => this.pass(timeline.marks, on),
      },
      { keys: [",", "."], does: "Go to a touch of the ball", act: (on) => this.goToTouch(on) },
      {
        keys: ["[", "]"],
        does: "Choose a player",
        act: (on) => this.choose(neighbour(this.player, on ? 1 : -1)),
      },
      {
        keys: ["b"],
        does: "Choose the nearest to the ball",
        act: () => this.choose(nearestToBall()),
      },
      { keys: ["Escape"], does: "Choose nobody", act: () => this.choose(null) },
      { keys: ["c"], does: "Show or hide the view cones", act: () => this.cones.click() },
      { keys: ["z"], does: "Zoom in on the player, or the ball", act: () => this.zoom.click() },
      { keys: ["t"], does: "Show or hide the trails", act: () => this.trails.click() },
      { keys: ["o"], does: "Show or hide the offside lines", act: () => this.lines.click() },
      {
        keys: ["<", ">"],
        does: "Zoom the timeline out, in",
        act: (index) => timeline.zoomButtons[index].click(),
      },
      this.tabs.binding(),
    ];
  }

  /** @type {(index: number, player?: Shirt | null) => void} */
  go(index, player = this.player) {
    this.follow(player);
    this.playback.stopAt(index);
  }

  /** @type {(moments: { index: number, player?: Shirt }[], forward: number) => void} */
  pass(moments, forward) {
    const now = this.playback.index;
    const moment = forward
      ? moments.find(({ index }) => index > now)
      : moments.findLast(({ index }) => index < now);
    if (moment) this.go(moment.index, moment.player);
  }

  /** @param {number} forward */
  goToTouch(forward) {
    const touches = this.footage.data.touches.map(([player, cycle, stoppage]) => ({
      index: this.footage.indexOf(cycle, stoppage),
      player,
    }));
    this.pass(touches, forward);
  }

  /** @param {Shirt} player */
  toggle(player) {
    this.choose(player === this.player ? null : player);
  }

  /** @param {Shirt | null} player */
  choose(player) {
    this.follow(player);
    this.draw();
  }

  /** @param {Shirt | null} player */
  follow(player) {
    if (player === this.player) return;
    this.player = player;
    this.inquiry.refreshBand();
    this.stats.follow(player);
    [this.whatIf, this.modules.tab].find((tab) => tab?.id === this.tabs.current)?.open?.();
  }

  draw() {
    const { index, playing, speed } = this.playback;
    const { cycle, stoppage } = this.footage.clock(index);
    this.transport.show(playing, speed);
    const frame = this.footage.frame(index);
    const middle = frame.players.find(({ shirt }) => shirt === this.player) ?? frame.ball;
    this.pitch.zoomOn(this.zoom.ariaPressed === "true" ? middle : null);
    this.actors.show(frame, this.player);
    this.actors.cones.classList.toggle("absent", this.cones.ariaPressed !== "true");
    this.overlays.show(index, {
      trails: this.trails.ariaPressed === "true",
      lines: this.lines.ariaPressed === "true",
    });
    this.scoreboard.show(this.footage.scene(index));
    this.timeline.show(index);
    this.picker.show(this.player);
    if (document.activeElement !== this.cycle) this.cycle.valueAsNumber = cycle;
    fill(this.stoppage, stoppage > 0 && `+${stoppage}`);
    this.inquiry.refresh();
    this.writeLink();
  }

  /** @param {string} address */
  readLink(address) {
    const link = new URLSearchParams(new URL(address).hash.slice(1));
    const player = link.get("player")?.toLowerCase() ?? this.start.player;
    const cycle = Number(link.get("cycle") ?? this.start.cycle) || 0;
    const stoppage = Math.max(Math.floor(Number(link.get("stoppage"))) || 0, 0);
    this.go(this.footage.indexOf(cycle, stoppage), SHIRTS.find((it) => it === player) ?? null);
    this.tabs.show(link.get("tab"));
  }

  writeLink() {
    clearTimeout(this.linkTimer);
    this.linkTimer = setTimeout(() => {
      const { cycle, stoppage } = this.footage.clock(this.playback.index);
      const link = new URLSearchParams({ cycle: String(cycle) });
      if (stoppage > 0) link.set("stoppage", String(stoppage));
      if (this.player) link.set("player", this.player);
      if (this.tabs.current !== "why") link.set("tab", this.tabs.current);
      history.replaceState(null, "", `#${link}`);
    }, LINK_DELAY_MS);
  }
}
