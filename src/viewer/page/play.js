// The page of `reasm play`.

import { Actors } from "./actors.js";
import { coalesced, faultOf, get, post } from "./api.js";
import { button, fill, hint, html } from "./dom.js";
import { readFrame } from "./footage.js";
import { bindKeys } from "./keys.js";
import { MindView } from "./mind.js";
import { Orders } from "./orders.js";
import { nearest, Pitch } from "./pitch.js";
import { Scoreboard } from "./scoreboard.js";
import { neighbour, ShirtPicker } from "./shirts.js";
import { Tabs } from "./tabs.js";
import { Transport } from "./transport.js";

const POLL_MS = 40;
const RETRY_MS = 2000;

/** @param {PlayStart} start */
export function openPlay(start) {
  new Play(start).open();
}

class Play {
  /** @param {PlayStart} start */
  constructor(start) {
    this.teams = start.teams;
    /** @type {Shirt | null} */
    this.player = null;
    /** @type {LiveState | null} */
    this.state = null;
    /** What was last drawn, so that a match at rest leaves the page alone. */
    this.drawn = { state: "", reloads: "" };
    this.queue = Promise.resolve();
    this.actors = new Actors();
    this.scoreboard = new Scoreboard(start.teams);
    this.picker = new ShirtPicker(start.teams, (it) => this.choose(it === this.player ? null : it));
    this.mind = new MindView();
    this.orders = new Orders(start, (control) => this.send(control));
    this.tabs = new Tabs([this.orders.tab, ...this.mind.parts]);
    this.transport = new Transport({
      toggle: () => this.send({ pause: !this.state?.paused }),
      forward: () => this.send("step"),
      setSpeed: (speed) => this.send({ speed }),
    });
    this.kickOff = button("Kick off", () => this.send("kick_off"));
    this.clock = html("span", { id: "clock" });
    this.reloads = html("div");
    this.trouble = html("div");
  }

  open() {
    const { actors, orders } = this;
    const pitch = new Pitch(actors.cones, this.mind.layer, orders.layer, actors.element);
    pitch.element.classList.add("movable");
    pitch.onPress((at, reach) => this.grip(at, reach));
    actors.onNudge((shirt, to) => this.move(shirt, to));
    const keys = bindKeys([
      ...this.transport.bindings(),
      { keys: ["."], does: "Step", act: () => this.send("step") },
      {
        keys: ["[", "]"],
        does: "Choose a player",
        act: (on) => this.choose(neighbour(this.player, on ? 1 : -1)),
      },
      { keys: ["p"], does: "Possess it, or hand it back", act: () => orders.togglePossession() },
      {
        keys: ["r", "k"],
        does: "Make a click a run, a kick",
        act: (on) => orders.setKicks(on === 1),
      },
      { keys: ["Escape"], does: "Choose nobody", act: () => this.choose(null) },
      this.tabs.binding(),
    ]);
    const header = html("header", {}, html("h1", {}, "Live"), this.scoreboard.element, keys);
    const controls = html(
      "div",
      { class: "controls" },
      this.transport.element,
      this.clock,
      this.kickOff,
    );
    const notices = html("div", { class: "notices", role: "status" }, this.reloads, this.trouble);
    const main = html("main", {}, pitch.element, controls, this.picker.element, notices);
    fill(document.body, header, main, this.tabs.element);
    document.title = `${this.teams.join(" – ")} · live`;
    this.tabs.show(null);
    this.poll();
  }

  /** @type {(at: Place, reach: number) => import("./pitch.js").Grip} */
  grip(at, reach) {
    const shirt = nearest(this.actors.things(), at, reach)?.shirt;
    if (!shirt) return { click: () => this.orders.sendTo(at) };
    let target = at;
    const move = coalesced(() => this.move(shirt, target));
    /** @type {(to: Place) => void} */
    const drag = (to) => {
      target = to;
      move();
    };
    const possess = () => {
      this.choose(shirt);
      this.send({ possess: shirt });
    };
    return { drag, drop: drag, click: shirt === "ball" ? () => this.orders.sendTo(at) : possess };
  }

  /** @type {(shirt: Shirt, to: Place) => Promise<void>} */
  move(shirt, to) {
    return this.send(shirt === "ball" ? { move_ball: to } : { move_player: [shirt, to] });
  }

  /** @param {Shirt | null} player */
  choose(player) {
    this.player = player;
    this.drawn.state = "";
  }

  /** @param {unknown} error */
  complain(error) {
    fill(this.trouble, html("p", { class: "notice bad" }, faultOf(error).message));
  }

  /** Controls reach the server in the order in which they were given. */
  send(/** @type {unknown} */ control) {
    this.queue = this.queue
      .then(() => post("control", control))
      .then(
        () => void fill(this.trouble),
        (error) => this.complain(error),
      );
    return this.queue;
  }

  async poll() {
    try {
      const { player } = this;
      /** @type {LiveState} */
      const state = await get("live", { player });
      if (!this.state) fill(this.trouble);
      if (player === this.player) this.draw(state);
      setTimeout(() => this.poll(), POLL_MS);
    } catch (error) {
      this.state = null;
      this.complain(error);
      setTimeout(() => this.poll(), RETRY_MS);
    }
  }

  /** @param {LiveState} state */
  draw(state) {
    const { mind, ...rest } = state;
    const [before, reloads] = [this.drawn, JSON.stringify(state.reloads)];
    [this.state, this.drawn] = [state, { state: JSON.stringify(rest), reloads }];
    if (this.drawn.state === before.state) return;
    const frame = readFrame(state.figures);
    for (const { shirt, flags } of frame.players)
      if (shirt in state.possessed) flags.push("possessed");
    this.transport.show(!state.paused, state.speed);
    this.actors.show(frame, this.player);
    this.scoreboard.show(state.scene);
    this.picker.show(this.player);
    this.orders.show(this.player, state.possessed, frame);
    this.kickOff.disabled = state.scene.mode !== "before_kick_off";
    fill(
      this.clock,
      `Cycle ${state.cycle}`,
      state.stoppage > 0 && html("small", {}, `+${state.stoppage}`),
    );
    if (mind) this.mind.show(mind, frame);
    else this.mind.clear(hint("Choose a player that is on the pitch."));
    if (reloads !== before.reloads) this.drawReloads(state.reloads);
  }

  /** @param {LiveState["reloads"]} reloads */
  drawReloads(reloads) {
    const notices = reloads.map(({ cycle, fault }, side) => {
      const team = this.teams[side];
      if (!fault) {
        const text = `${team} plays by its saved files since cycle ${cycle}.`;
        return cycle !== null && html("p", { class: "notice" }, text);
      }
      const place = html("code", {}, [fault.file, fault.line].filter(Boolean).join(":"));
      const text = ` ${fault.message}. ${team} plays on by its earlier files.`;
      return html("p", { class: "notice bad" }, place, text);
    });
    fill(this.reloads, notices);
  }
}
