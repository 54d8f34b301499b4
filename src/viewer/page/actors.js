// The players and the ball on the pitch.

import { set, svg } from "./dom.js";
import { polar, sector } from "./pitch.js";
import { numberOf, SHIRTS, sideOf } from "./shirts.js";

const RADIUS = 1.25;
/** How far a view cone is drawn, in metres: the chosen player's, and the others'. */
const [LONG_SIGHT, SHORT_SIGHT] = [30, 5];
const STAMINA_BAR = { x: -RADIUS, y: RADIUS + 0.35, height: 0.36, rx: 0.18 };
const TIRED = 0.35;
/** @type {Record<string, Pair<number>>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(element: SVGElement, at: Place) => void} */
function put(element, at) {
  element.style.translate = `${at.x}px ${at.y}px`;
}

class Actor {
  /** @param {Shirt} shirt */
  constructor(shirt) {
    this.shirt = shirt;
    this.cone = svg("path");
    this.nose = svg("circle", { class: "nose", r: 0.38 });
    this.stamina = svg("rect", STAMINA_BAR);
    const parts = [
      svg("circle", { class: "halo", r: RADIUS + 0.75 }),
      this.nose,
      svg("circle", { class: "body", r: RADIUS }),
      svg("text", {}, numberOf(shirt)),
      svg("rect", { ...STAMINA_BAR, class: "spent", width: 2 * RADIUS }),
      this.stamina,
    ];
    this.element = svg("g", { "data-shirt": shirt }, svg("g", { class: "sized" }, parts));
  }

  /**
   * @param {import("./footage.js").Figure | undefined} figure
   * @param {boolean} chosen
   */
  show(figure, chosen) {
    const marks = figure
      ? [sideOf(this.shirt), ...figure.flags, chosen ? "chosen" : ""]
      : ["absent"];
    set(this.element, { class: `actor ${marks.join(" ")}` });
    set(this.cone, { class: `cone ${marks.join(" ")}` });
    if (!figure) return;
    const nose = polar(RADIUS + 0.1, figure.body);
    put(this.element, figure);
    put(this.cone, figure);
    set(this.cone, { d: sector(chosen ? LONG_SIGHT : SHORT_SIGHT, figure.face, figure.view) });
    set(this.nose, { cx: nose.x, cy: nose.y });
    const width = 2 * RADIUS * Math.max(figure.stamina, 0);
    set(this.stamina, { width, class: figure.stamina < TIRED ? "stamina tired" : "stamina" });
  }
}

export class Actors {
  constructor() {
    this.actors = SHIRTS.map((shirt) => new Actor(shirt));
    this.ball = svg("g", { class: "ball" }, svg("circle", { class: "sized", r: 0.6 }));
    const [cones, bodies] = [this.actors.map((it) => it.cone), this.actors.map((it) => it.element)];
    this.cones = svg("g", { class: "cones" }, cones);
    this.element = svg("g", { class: "actors" }, bodies, this.ball);
    /** @type {import("./footage.js").Frame} */
    this.frame = { ball: null, players: [] };
  }

  /**
   * @param {import("./footage.js").Frame} frame
   * @param {Shirt | null} chosen
   */
  show(frame, chosen) {
    this.frame = frame;
    for (const actor of this.actors) {
      const figure = frame.players.find((player) => player.shirt === actor.shirt);
      actor.show(figure, actor.shirt === chosen);
    }
    this.ball.classList.toggle("absent", !frame.ball);
    if (frame.ball) put(this.ball, frame.ball);
  }

  /** The ball, as `ball`, and the players. */
  things() {
    const { ball, players } = this.frame;
    return [...(ball ? [{ ...ball, shirt: "ball" }] : []), ...players];
  }

  /**
   * Lets the keyboard do what dragging does: Tab goes to a thing, and the arrows move it.
   * @param {(shirt: Shirt, to: Place) => void} move
   */
  onNudge(move) {
    for (const { shirt, element } of [{ shirt: "ball", element: this.ball }, ...this.actors]) {
      set(element, { tabindex: 0, role: "img", "aria-label": `${shirt}: the arrow keys move it` });
      element.addEventListener("keydown", (event) => {
        const [arrow, from] = [ARROWS[event.key], this.things().find((it) => it.shirt === shirt)];
        if (!arrow || !from) return;
        event.preventDefault();
        const metres = event.shiftKey ? 5 : 0.5;
        move(shirt, { x: from.x + arrow[0] * metres, y: from.y + arrow[1] * metres });
      });
    }
  }
}
