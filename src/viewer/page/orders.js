// Possessing a player of a live match, and giving it orders.

import { button, choice, fill, hint, html, section, set, svg, words } from "./dom.js";
import { circle, line } from "./pitch.js";
import { badge, numberOf, SHIRTS, sideOf } from "./shirts.js";

/** How long an ordered behavior runs, in cycles. */
const BEHAVIOR_CYCLES = 30;

export class Orders {
  /**
   * @param {PlayStart} start
   * @param {(control: unknown) => void} send
   */
  constructor(start, send) {
    this.start = start;
    this.send = send;
    /** @type {Shirt | null} */
    this.player = null;
    this.isPossessed = false;
    this.kicks = false;
    this.layer = svg("g", { class: "route" });
    this.queue = html("ol");
    this.body = html("div", { class: "orders" });
    /** @type {import("./tabs.js").Tab} */
    this.tab = { id: "orders", title: "Orders", element: html("div", {}, this.body) };
    this.tools = ["Run there", "Kick there"].map((label, index) =>
      button(label, () => this.setKicks(index === 1)),
    );
    this.setKicks(false);
    this.build();
  }

  /** @param {boolean} kicks */
  setKicks(kicks) {
    this.kicks = kicks;
    for (const [index, tool] of this.tools.entries()) {
      set(tool, { "aria-pressed": String(index === Number(kicks)) });
    }
  }

  /** @param {unknown} order */
  give(order) {
    if (this.isPossessed) this.send({ queue: [this.player, order] });
  }

  /** @param {Place} place */
  sendTo({ x, y }) {
    const speed = this.start.top_speed;
    this.give(this.kicks ? { kick: { toward: [x, y], speed } } : { go_to: [x, y] });
  }

  togglePossession() {
    if (this.player) this.send({ [this.isPossessed ? "hand_back" : "possess"]: this.player });
  }

  build() {
    const { player } = this;
    if (!player) {
      fill(
        this.body,
        html("p", { class: "sentence" }, "Click a player to possess it."),
        hint(
          "Drag the ball or a player to move it. A number under the pitch shows a player's mind.",
        ),
        hint("Save one of the teams' files, and they play by it at once."),
      );
      return;
    }
    const state = this.isPossessed ? "is yours, and waits for orders." : "plays by itself.";
    const label = this.isPossessed ? "Hand back" : "Possess";
    fill(
      this.body,
      html("p", { class: "sentence" }, badge(player), state),
      button(label, () => this.togglePossession(), { class: "primary" }),
      this.isPossessed && this.forms(player),
    );
  }

  /** @param {Shirt} player */
  forms(player) {
    const mates = SHIRTS.filter((it) => it !== player && sideOf(it) === sideOf(player));
    const passes = mates.map((mate) =>
      button(numberOf(mate), () => this.give({ pass_to: Number(numberOf(mate)) }), {
        "aria-label": `Pass to ${numberOf(mate)}`,
      }),
    );
    const names = this.start.behaviors[sideOf(player) === "left" ? 0 : 1];
    const options = names.map((name) => /** @type {Pair<string>} */ ([name, words(name)]));
    const behavior = choice("Behavior", options, () => behavior.blur());
    const run = () => this.give({ behavior: { name: behavior.value, cycles: BEHAVIOR_CYCLES } });
    const [x, y] = ["x", "y"].map((name) =>
      html("input", { type: "number", value: 0, class: "short", "aria-label": name }),
    );
    const typed = button("Queue place", () =>
      this.sendTo({ x: Number(x.value), y: Number(y.value) }),
    );
    const clear = button("Clear", () => this.send({ clear: player }));
    /** @type {(...items: Child[]) => HTMLElement} */
    const group = (...items) => html("p", { class: "group" }, items);
    return [
      section("A click on the pitch, or a typed place", group(...this.tools), group(x, y, typed)),
      section("Pass to", group(...passes)),
      section(
        `A behavior, for ${BEHAVIOR_CYCLES} cycles`,
        group(behavior, button("Queue behavior", run)),
      ),
      section("Queue", this.queue, clear),
    ];
  }

  /**
   * @param {Shirt | null} player
   * @param {LiveState["possessed"]} possessed
   * @param {import("./footage.js").Frame} frame
   */
  show(player, possessed, frame) {
    const isPossessed = player !== null && player in possessed;
    if (player !== this.player || isPossessed !== this.isPossessed) {
      [this.player, this.isPossessed] = [player, isPossessed];
      this.build();
    }
    const orders = possessed[player ?? ""] ?? [];
    const items = orders.map(({ name }) => html("li", {}, name));
    fill(this.queue, items);
    const routes = frame.players.flatMap((figure) => {
      const stops = (possessed[figure.shirt] ?? []).flatMap(({ to }) => to ?? []);
      return stops.flatMap((to, index) => [line(stops[index - 1] ?? figure, to), circle(to, 0.7)]);
    });
    fill(this.layer, routes);
  }
}
