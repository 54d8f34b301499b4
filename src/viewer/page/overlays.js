// What the truth adds to a frame: the last seconds' trails, and both offside lines.

import { fill, svg } from "./dom.js";
import { distance, HALF_WIDTH, line, polyline } from "./pitch.js";
import { sideOf } from "./shirts.js";

const TRAIL_FRAMES = 25;
/** Nothing runs or rolls so far in a step, so the referee has moved it. */
const JUMP_M = 4;

/**
 * The line beyond which a side's players are offside.
 * @type {(frame: import("./footage.js").Frame, side: Side) => number}
 */
function offsideX({ ball, players }, side) {
  const sign = side === "left" ? 1 : -1;
  const defenders = players.filter(({ shirt }) => sideOf(shirt) !== side);
  const depths = defenders.map(({ x }) => x * sign).sort((a, b) => b - a);
  return sign * Math.max(depths[1] ?? 0, (ball?.x ?? 0) * sign, 0);
}

/** @param {(Place | null | undefined)[]} places the newest first */
function unbroken(places) {
  /** @type {Place[]} */
  const kept = [];
  for (const place of places) {
    if (!place || distance(place, kept.at(-1) ?? place) > JUMP_M) break;
    kept.push(place);
  }
  return kept;
}

export class Overlays {
  /** @param {import("./footage.js").Footage} footage */
  constructor(footage) {
    this.footage = footage;
    this.layer = svg("g", { class: "overlays" });
  }

  /** @type {(index: number, shown: { trails: boolean, lines: boolean }) => void} */
  show(index, { trails, lines }) {
    const frame = this.footage.frame(index);
    /** @type {Side[]} */
    const sides = lines && frame.ball ? ["left", "right"] : [];
    const offside = sides.map((side) => {
      const x = offsideX(frame, side);
      return line({ x, y: -HALF_WIDTH }, { x, y: HALF_WIDTH }, { class: `offside-line ${side}` });
    });
    fill(this.layer, offside, trails && this.trails(index));
  }

  /** @param {number} index */
  trails(index) {
    const length = Math.min(index + 1, TRAIL_FRAMES);
    const frames = Array.from({ length }, (_, back) => this.footage.frame(index - back));
    const runs = frames[0].players.map(({ shirt }) => {
      const places = frames.map(({ players }) => players.find((it) => it.shirt === shirt));
      return polyline(unbroken(places), { class: `trail ${sideOf(shirt)}` });
    });
    return [...runs, polyline(unbroken(frames.map(({ ball }) => ball)), { class: "trail" })];
  }
}
