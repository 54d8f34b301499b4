// The pitch, drawn in metres, and the pointer's dealings with it.

import { clamp, set, svg } from "./dom.js";

export const [HALF_LENGTH, HALF_WIDTH] = [52.5, 34];
const SURROUND = { x: HALF_LENGTH + 4.5, y: HALF_WIDTH + 3.5 };
const STRIPES = 14;
const ZOOM = 2.2;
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
 * @property {(to: Place) => void} [drag]
 * @property {(at: Place) => void} [drop]
 */

export class Pitch {
  /** @param {SVGElement[]} layers from the ground up */
  constructor(...layers) {
    const attributes = { class: "pitch", role: "group", "aria-label": "Pitch" };
    this.element = svg("svg", attributes, grass(), markings(), layers);
    this.zoomOn(null);
  }

  /** @param {Place | null} place null shows the whole pitch */
  zoomOn(place) {
    const [width, height] = [SURROUND.x, SURROUND.y].map((half) => (place ? half / ZOOM : half));
    const x = clamp(place?.x ?? 0, width - SURROUND.x, SURROUND.x - width);
    const y = clamp(place?.y ?? 0, height - SURROUND.y, SURROUND.y - height);
    set(this.element, { viewBox: `${x - width} ${y - height} ${2 * width} ${2 * height}` });
    this.element.classList.toggle("zoomed", place !== null);
  }

  /** @param {(at: Place, reach: number) => Grip} press is given the pointer's reach in metres */
  onPress(press) {
    const { element } = this;
    element.addEventListener("pointerdown", (down) => {
      const matrix = element.getScreenCTM()?.inverse();
      if (down.button !== 0 || !matrix) return;
      /** @type {(event: PointerEvent) => Place} */
      const placeOf = (event) => {
        const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
        return { x: clamp(x, -SURROUND.x, SURROUND.x), y: clamp(y, -SURROUND.y, SURROUND.y) };
      };
      const grip = press(placeOf(down), REACH * matrix.a);
      let moved = false;
      element.setPointerCapture(down.pointerId);
      element.onpointermove = (move) => {
        moved ||= distance(move, down) > CLICK_SLOP;
        if (moved) grip.drag?.(placeOf(move));
      };
      element.onpointerup = element.onpointercancel = (up) => {
        element.onpointermove = element.onpointerup = element.onpointercancel = null;
        if (up.type === "pointercancel") return;
        if (moved) grip.drop?.(placeOf(up));
        else grip.click?.();
      };
    });
  }
}
