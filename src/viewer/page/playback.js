// Which frame shows, and the passing of time.

import { clamp } from "./dom.js";

const FRAME_MS = 100;

export class Playback {
  /**
   * @param {number} last the last frame
   * @param {() => void} changed
   */
  constructor(last, changed) {
    this.last = last;
    this.changed = changed;
    this.index = 0;
    this.speed = 1;
    this.playing = false;
    this.request = 0;
  }

  /** @param {number} index */
  seek(index) {
    this.index = clamp(index, 0, this.last);
    this.playing &&= this.index < this.last;
    this.changed();
  }

  /** Seeks and stands still. */
  stopAt(/** @type {number} */ index) {
    this.playing = false;
    this.seek(index);
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.changed();
  }

  toggle() {
    this.playing = !this.playing;
    let [before, owed] = [performance.now(), 0];
    const tick = () => {
      if (!this.playing) return;
      const now = performance.now();
      // A tab that was hidden goes on from where it was.
      owed += (Math.min(now - before, 5 * FRAME_MS) * this.speed) / FRAME_MS;
      before = now;
      if (owed >= 1) this.seek(this.index + Math.floor(owed));
      owed %= 1;
      this.request = requestAnimationFrame(tick);
    };
    cancelAnimationFrame(this.request);
    this.seek(this.playing && this.index === this.last ? 0 : this.index);
    tick();
  }
}
