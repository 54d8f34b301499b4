// A player's mind in the tabs beside the pitch, and on it.

import { drawBelief, drawKicks, drawSteering } from "./belief.js";
import { fill, html, svg } from "./dom.js";
import { Graph } from "./graph.js";
import { truths } from "./truths.js";
import { why } from "./why.js";

const STEERING_RADIUS = 6;

export class MindView {
  constructor() {
    /** @type {Explanation | null} */
    this.mind = null;
    /** @type {Child[]} what shows in place of a mind */
    this.excuse = [];
    this.layer = svg("g", { class: "mind" });
    const graph = new Graph();
    const filter = html("input", { type: "search", placeholder: "Filter", "aria-label": "Filter" });
    filter.addEventListener("input", () => this.redraw());
    this.parts = [
      this.part("why", "Why", why),
      this.part("network", "Network", (mind) => graph.draw(mind, () => this.redraw())),
      this.part("truths", "τ values", (mind) => truths(mind, filter.value), filter),
    ];
  }

  /**
   * @param {string} id
   * @param {string} title
   * @param {(mind: Explanation) => Child[]} draw
   * @param {Child} [above]
   * @returns {import("./tabs.js").Tab}
   */
  part(id, title, draw, above) {
    const body = html("div");
    const open = () => fill(body, this.mind ? draw(this.mind) : this.excuse);
    return { id, title, element: html("div", {}, above, body), open };
  }

  redraw() {
    for (const part of this.parts) if (!part.element.hidden) part.open?.();
  }

  /**
   * @param {Explanation} mind
   * @param {import("./footage.js").Frame} frame the truth at that moment
   */
  show(mind, frame) {
    this.mind = mind;
    const { x, y } = mind.belief.self;
    const maps = mind.steering && drawSteering(mind.steering, STEERING_RADIUS);
    const steering = maps && svg("g", { transform: `translate(${x} ${y})` }, maps);
    fill(this.layer, steering, drawKicks(mind), drawBelief(mind, frame));
    this.layer.dataset.shows = `${mind.player} ${mind.cycle} ${mind.stoppage}`;
    this.redraw();
  }

  /** @param {Child[]} excuse */
  clear(...excuse) {
    [this.mind, this.excuse] = [null, excuse];
    fill(this.layer).dataset.shows = "";
    this.redraw();
  }
}
