// The pitch, drawn in metres, and the pointer's dealings with it.

import { clamp, set, svg } from "./dom.js";

export const [HALF_LENGTH, HALF_WIDTH] = [52.5, 34];
const SURROUND = { x: HALF_LENGTH + 4.5, y: HALF_WIDTH + 3.5 };
const STRIPES = 14;
const [ZOOM, MOST_ZOOM] = [2.2, 10];
const WHEEL_PER_DOUBLING = 400;
/** A press that moves less than this many pixels is a click. */
const CLICK_SLOP = 4;
/** How near a press must be to what it means, in pixels. */
const REACH = 18;

/** @type {(a: Place, b: Place) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(length: number, degrees: number) => Place} */
export const polar = (length, degrees) => ({
  x: length * Math.cos((degrees * Math.PI) / 180),
  y: length * Math.sin((degrees * Math.PI) / 180),
});

/** @type {(from: Place, to: Place, attributes?: import("./dom.js").Attributes) => SVGElement} */
export const line = (from, to, attributes = {}) =>
  svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, ...attributes });

/** @type {(at: Place, r: number, attributes?: import("./dom.js").Attributes) => SVGElement} */
export const circle = (at, r, attributes = {}) =>
  svg("circle", { cx: at.x, cy: at.y, r, ...attributes });

/** @type {(places: Place[], attributes?: import("./dom.js").Attributes) => SVGElement} */
export const polyline = (places, attributes = {}) =>
  svg("polyline", { points: places.map(({ x, y }) => `${x},${y}`).join(" "), ...attributes });

/** The outline of a view cone that starts at the origin. */
export function sector(/** @type {number} */ radius, face = 0, width = 0) {
  const [from, to] = [polar(radius, face - width / 2), polar(radius, face + width / 2)];
  return `M0 0L${from.x} ${from.y}A${radius} ${radius} 0 ${Number(width > 180)} 1 ${to.x} ${to.y}Z`;
}

/**
 * @template {Place} T
 * @param {T[]} things
 * @param {Place} at
 */
export function nearest(things, at, within = Infinity) {
  const near = things.filter((thing) => distance(thing, at) <= within);
  return near.sort((a, b) => distance(a, at) - distance(b, at)).at(0);
}

function markings() {
  const end =
    "M52.5 -20.16H36V20.16H52.5M52.5 -9.16H47V9.16H52.5M36 -7.31A9.15 9.15 0 0 0 36 7.31" +
    "M52.5 -7.01h2.44V7.01H52.5M41.4 0h.2";
  return svg(
    "g",
    { class: "markings" },
    svg("path", { d: "M-52.5 -34H52.5V34H-52.5ZM0 -34V34" }),
    svg("circle", { r: 9.15 }),
    svg("path", { d: end }),
    svg("path", { d: end, transform: "scale(-1 1)" }),
  );
}

function grass() {
  const width = (2 * HALF_LENGTH) / STRIPES;
  const stripe = { class: "stripe", y: -HALF_WIDTH, width, height: 2 * HALF_WIDTH };
  return Array.from({ length: STRIPES / 2 }, (_, index) =>
    svg("rect", { ...stripe, x: 2 * index * width - HALF_LENGTH }),
  );
}

/**
 * @typedef {object} Grip what a press has taken hold of
 * @property {() => void} [click]
 * @property {(to: Place) => void} [drag] without one, a drag moves the view
 * @property {(at: Place) => void} [drop]
 */

export class Pitch {
  /** @param {SVGElement[]} layers from the ground up */
  constructor(...layers) {
    const attributes = { class: "pitch", role: "group", "aria-label": "Pitch" };
    this.element = svg("svg", attributes, grass(), markings(), layers);
    this.scale = 1;
    this.middle = { x: 0, y: 0 };
    /** @type {Place | null} */
    this.followed = null;
    this.element.addEventListener("wheel", (event) => this.turnWheel(event), { passive: false });
    this.frame();
  }

  /** @param {Place | null} place null goes back to the user's own view */
  zoomOn(place) {
    this.followed = place;
    this.frame();
  }

  showWhole() {
    this.scale = 1;
    this.frame();
  }

  /** The place under the pointer stays there. */
  turnWheel(/** @type {WheelEvent} */ event) {
    event.preventDefault();
    const [at, before] = [this.placeOf(event), this.scale];
    this.scale = clamp(before * 2 ** (-event.deltaY / WHEEL_PER_DOUBLING), 1, MOST_ZOOM);
    const kept = before / this.scale;
    this.middle = {
      x: at.x + (this.middle.x - at.x) * kept,
      y: at.y + (this.middle.y - at.y) * kept,
    };
    this.frame();
  }

  frame() {
    const scale = this.followed ? Math.max(this.scale, ZOOM) : this.scale;
    const [width, height] = [SURROUND.x / scale, SURROUND.y / scale];
    const x = clamp((this.followed ?? this.middle).x, width - SURROUND.x, SURROUND.x - width);
    const y = clamp((this.followed ?? this.middle).y, height - SURROUND.y, SURROUND.y - height);
    if (!this.followed) this.middle = { x, y };
    set(this.element, { viewBox: `${x - width} ${y - height} ${2 * width} ${2 * height}` });
    this.element.classList.toggle("zoomed", scale >= ZOOM);
  }

  /** @param {MouseEvent} event */
  placeOf({ clientX, clientY }) {
    const matrix = this.element.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix);
    return { x: clamp(x, -SURROUND.x, SURROUND.x), y: clamp(y, -SURROUND.y, SURROUND.y) };
  }

  /** Moves the view so that what was at `from` comes under the pointer at `to`. */
  pan(/** @type {Place} */ from, /** @type {Place} */ to) {
    this.middle = { x: this.middle.x + from.x - to.x, y: this.middle.y + from.y - to.y };
    this.frame();
  }

  /** @param {(at: Place, reach: number, shifted: boolean) => Grip} press is given the pointer's reach in metres */
  onPress(press) {
    const { element } = this;
    element.addEventListener("pointerdown", (down) => {
      const matrix = element.getScreenCTM()?.inverse();
      if (down.button !== 0 || !matrix) return;
      const start = this.placeOf(down);
      const grip = press(start, REACH * matrix.a, down.shiftKey);
      /** @type {(to: Place) => void} */
      const drag = grip.drag ?? ((to) => this.pan(start, to));
      let moved = false;
      element.setPointerCapture(down.pointerId);
      element.onpointermove = (move) => {
        moved ||= distance(move, down) > CLICK_SLOP;
        if (moved) drag(this.placeOf(move));
      };
      element.onpointerup = element.onpointercancel = (up) => {
        element.onpointermove = element.onpointerup = element.onpointercancel = null;
        if (up.type === "pointercancel") return;
        if (moved) grip.drop?.(this.placeOf(up));
        else grip.click?.();
      };
    });
  }
}
