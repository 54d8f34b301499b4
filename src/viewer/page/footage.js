// The frames of a match, read from the numbers that footage.rs packs.

import { SHIRTS } from "./shirts.js";

const [PER_BALL, PER_PLAYER] = [2, 7];
const PER_FRAME = PER_BALL + PER_PLAYER * SHIRTS.length;
const [PER_METRE, FULL_STAMINA] = [100, 10_000];
const FLAGS = ["playing", "goalie", "kicking", "tackling", "booked"];

/**
 * @typedef {Place & { shirt: Shirt, body: number, face: number, view: number, stamina: number,
 *   flags: string[] }} Figure
 * @typedef {{ ball: Place | null, players: Figure[] }} Frame
 */

/**
 * @param {ArrayLike<number>} numbers
 * @param {number} index
 * @returns {Frame}
 */
export function readFrame(numbers, index = 0) {
  const start = index * PER_FRAME;
  /** @type {(at: number) => Place} */
  const place = (at) => ({ x: numbers[at] / PER_METRE, y: numbers[at + 1] / PER_METRE });
  const players = [];
  for (const [seat, shirt] of SHIRTS.entries()) {
    const at = start + PER_BALL + seat * PER_PLAYER;
    const flags = FLAGS.filter((_, bit) => numbers[at + 6] & (1 << bit));
    if (!flags.includes("playing")) continue;
    const { x, y } = place(at);
    const [body, neck, view] = [numbers[at + 2], numbers[at + 3], numbers[at + 4]];
    const stamina = numbers[at + 5] / FULL_STAMINA;
    players.push({ shirt, x, y, body, face: body + neck, view, stamina, flags });
  }
  return { ball: players.length > 0 ? place(start) : null, players };
}

export class Footage {
  /**
   * @param {FootageData} data
   * @param {Int16Array} numbers
   */
  constructor(data, numbers) {
    this.data = data;
    this.numbers = numbers;
    this.last = data.cycles.length - 1;
    /** @type {Map<number, number[]>} */
    this.framesOfCycle = new Map();
    for (const [index, cycle] of data.cycles.entries()) {
      if (!this.framesOfCycle.get(cycle)?.push(index)) this.framesOfCycle.set(cycle, [index]);
    }
  }

  /** @param {number} index */
  frame(index) {
    return readFrame(this.numbers, index);
  }

  /** @type {(index: number) => Clock} */
  clock(index) {
    return { cycle: this.data.cycles[index], stoppage: this.data.stoppages[index] };
  }

  /** @param {number} index */
  scene(index) {
    return this.data.scenes.findLast((scene) => scene.frame <= index) ?? this.data.scenes[0];
  }

  /** The frame of a moment, or the next that there is. */
  indexOf(/** @type {number} */ cycle, stoppage = 0) {
    const frames = this.framesOfCycle.get(cycle);
    if (frames) return frames[Math.min(stoppage, frames.length - 1)];
    const later = this.data.cycles.findIndex((other) => other > cycle);
    return later < 0 ? this.last : later;
  }

  /** The frames in which the ball is in play. */
  *inPlay() {
    const { scenes } = this.data;
    for (const [place, scene] of scenes.entries()) {
      const end = scene.mode === "play_on" ? (scenes[place + 1]?.frame ?? this.last + 1) : 0;
      for (let index = scene.frame; index < end; index += 1) yield this.frame(index);
    }
  }
}
